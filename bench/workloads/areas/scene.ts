import { scatter, seededRandom, type Spawn } from '../../stages/movers.ts'
import { type Size, VIEW } from '../../stages/view.ts'

export const RADIUS = 6
/** In frames. */
export const LIFETIME = 50

export type Variant = 'plain' | 'nested' | 'mixed'

/** Targets and as many shots, in a field of nine screens for 3,000 of each, and as crowded at any other size. */
export class Range {
  readonly field: Size
  readonly targets: Spawn[]
  readonly shots: Spawn[]
  readonly #random = seededRandom()
  #oldest = 0

  constructor(count: number) {
    const screens = 3 * Math.sqrt(count / 3000)
    this.field = { width: VIEW.width * screens, height: VIEW.height * screens }
    this.targets = scatter(count, this.field, this.#random)
    this.shots = scatter(count, this.field, this.#random)
  }

  /** Replaces a frame's share of the shots, oldest first. */
  turnOver<Shot>(shots: Shot[], replace: (old: Shot, spawn: Spawn) => Shot): void {
    for (const spawn of scatter(Math.ceil(shots.length / LIFETIME), this.field, this.#random)) {
      shots[this.#oldest] = replace(shots[this.#oldest], spawn)
      this.#oldest = (this.#oldest + 1) % shots.length
    }
  }
}
