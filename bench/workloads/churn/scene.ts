import { type Mover, posesOf, scatter, seededRandom, shuffle, type Spawn } from '../../stages/movers.ts'
import { VIEW } from '../../stages/view.ts'

const COUNT = 20_000
const REPLACED = 500

/** A population in which a random few are replaced each frame, wherever they stand among their siblings. */
export class Population<Sprite extends Mover> {
  readonly members: Sprite[]
  readonly #random = seededRandom()
  readonly #places = Array.from({ length: COUNT }, (_, place) => place)
  #doomed: number[] = []
  #spawns: Spawn[] = []

  constructor(create: (spawn: Spawn) => Sprite) {
    this.members = scatter(COUNT, VIEW, this.#random).map(create)
  }

  /** Draws the next frame's lots, so that no contender is timed on random numbers. */
  readonly prepare = (): void => {
    this.#doomed = shuffle(this.#places, this.#random, REPLACED)
    this.#spawns = scatter(REPLACED, VIEW, this.#random)
  }

  readonly state = (): number[] => posesOf(this.members)

  /** Swaps each doomed member for what `replace` returns. */
  turnOver(replace: (doomed: Sprite, spawn: Spawn) => Sprite): void {
    for (let i = 0; i < REPLACED; i++) {
      const place = this.#doomed[i]
      this.members[place] = replace(this.members[place], this.#spawns[i])
    }
  }
}
