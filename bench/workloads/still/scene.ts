import { type Body, launched, type Mover, posesOf, scatter } from '../../stages/movers.ts'

/** How many sprites there are of each kind. */
export interface Cast {
  still: number
  movers: number
}

/** About forty screens. */
export const WORLD = { width: 8_000, height: 4_500 }

/**
 * Makes the sprites, in draw order. That order says nothing about their places, and the movers are spread evenly
 * through it.
 */
export function populate<Still extends Body, Moving extends Mover>(
  cast: Cast,
  createStill: (x: number, y: number) => Still,
  createMover: () => Moving,
) {
  const total = cast.still + cast.movers
  const movers: Moving[] = []
  const all = scatter(total, WORLD).map((spawn, i) => {
    if (movers.length * total >= (i + 1) * cast.movers) return createStill(spawn.x, spawn.y)
    const mover = launched(createMover(), spawn)
    movers.push(mover)
    return mover
  })
  return { all, movers }
}

/** The centre of the view, which circles the world at 300 pixels a second. */
export class Pan {
  x = 0
  y = 0
  #angle = 0

  advance(dt: number): void {
    this.#angle += 0.2 * dt
    this.x = WORLD.width / 2 + 1_500 * Math.cos(this.#angle)
    this.y = WORLD.height / 2 + 1_500 * Math.sin(this.#angle)
  }
}

export function stateOf(centreX: number, centreY: number, sprites: Body[]): number[] {
  return [centreX, centreY].concat(posesOf(sprites))
}
