import { type Mover, posesOf, scatter, seededRandom, shuffle, type Spawn } from '../../stages/movers.ts'
import { VIEW } from '../../stages/view.ts'

/** How many of a population are replaced in each frame. */
export const replacedOf = (count: number): number => Math.ceil(count / 40)

/** A population in which a random few are replaced each frame, wherever they stand among their siblings. */
export class Population<Sprite extends Mover> {
  readonly members: Sprite[]
  readonly #random = seededRandom()
  readonly #places: number[]
  readonly #replaced: number
  #doomed: number[] = []
  #spawns: Spawn[] = []

  constructor(count: number, create: (spawn: Spawn) => Sprite) {
    this.#places = Array.from({ length: count }, (_, place) => place)
    this.#replaced = replacedOf(count)
    this.members = scatter(count, VIEW, this.#random).map(create)
  }

  /** Draws the next frame's lots, so that no contender is timed on random numbers. */
  readonly prepare = (): void => {
    this.#doomed = shuffle(this.#places, this.#random, this.#replaced)
    this.#spawns = scatter(this.#replaced, VIEW, this.#random)
  }

  readonly state = (): number[] => posesOf(this.members)

  /** Swaps each doomed member for what `replace` returns. */
  turnOver(replace: (doomed: Sprite, spawn: Spawn) => Sprite): void {
    for (let i = 0; i < this.#replaced; i++) {
      const place = this.#doomed[i]
      this.members[place] = replace(this.members[place], this.#spawns[i])
    }
  }
}
