/** What the limit needs of a voice that is not music. */
export interface Effect {
  readonly isPlaying: boolean
  /** Whether it would be heard now, given room. */
  readonly isAudible: boolean
  readonly loudness: number
  readonly loops: boolean
  readonly priority: number
  /** Whether it is a loop that plays on in silence for want of room. */
  isCrowdedOut: boolean
  /** A loop is crowded out, and any other effect ends. */
  giveWay(): void
}

/** Whether `effect` gives way before one that took its place earlier. */
function isWeaker(effect: Effect, earlier: Effect): boolean {
  if (effect.priority !== earlier.priority) return effect.priority < earlier.priority
  if (effect.loops && earlier.loops) return effect.loudness <= earlier.loudness
  return earlier.loops || (effect.loudness === 0 && earlier.loudness > 0)
}

/** Decides which effects are heard. Those that cannot be heard anyway take no room from those that can. */
export class VoiceLimit {
  readonly #most: number
  readonly #heard = new Set<Effect>()
  /** Silent effects that do not loop. They are limited apart, as they would pile up behind a pause. */
  readonly #unheard = new Set<Effect>()

  constructor(most: number) {
    this.#most = most
  }

  /** Call whenever an effect may have started, ended, or become audible or silent. */
  review(effect: Effect): void {
    const pool = this.#poolFor(effect)
    if (pool?.has(effect)) return
    this.#heard.delete(effect)
    this.#unheard.delete(effect)
    if (pool) this.#admit(effect, pool)
  }

  #poolFor(effect: Effect): Set<Effect> | null {
    if (effect.isAudible) return this.#heard
    return effect.isPlaying && !effect.loops ? this.#unheard : null
  }

  #admit(newcomer: Effect, pool: Set<Effect>): void {
    const weakest = pool.add(newcomer).size > this.#most ? this.#surplusOf(pool) : null
    if (weakest) pool.delete(weakest)
    if (weakest !== newcomer) newcomer.isCrowdedOut = false
    weakest?.giveWay()
  }

  #surplusOf(pool: Set<Effect>): Effect | null {
    let loops = 0
    for (const effect of pool) {
      if (this.#poolFor(effect) !== pool) pool.delete(effect)
      else if (effect.loops) loops++
    }
    if (pool.size <= this.#most) return null
    // Loops never end to make room, so without a share of their own they would shut out all else.
    const loopsGiveWay = loops > Math.ceil(this.#most / 2)
    let weakest: Effect | null = null
    for (const effect of pool) {
      if ((effect.loops || !loopsGiveWay) && (!weakest || isWeaker(effect, weakest))) weakest = effect
    }
    return weakest
  }
}
