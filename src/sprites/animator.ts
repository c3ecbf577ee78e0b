import { views } from '../kernel/index.ts'
import { reportError } from '../scene/script-calls.ts'
import type { TreeCore } from '../scene/tree-core.ts'
import type { Playback } from './playback.ts'
import { speedEdits } from './sprite-frames.ts'

// A playing sprite's row. Times are in ticks of its animation's `fps`.
/** How far into its frame it is. */
export const ELAPSED = 0
export const DURATION = 1
/** Ticks a second. Negative plays backwards. */
export const SPEED = 2
export const ROW = 3

/** Keeps rounding from holding back a frame that is exactly due. */
export const SLACK = 1e-9

const FIRST_CAPACITY = 64

const animators = /* @__PURE__ */ new WeakMap<TreeCore, Animator>()

/**
 * Moves one tree's playing sprites on, in the order in which they started. It reads packed rows, and touches a sprite's
 * objects only when its picture is due to change. The first animated sprite to enter the tree makes it.
 */
export class Animator {
  rows = new Float64Array(FIRST_CAPACITY * ROW)
  /** Each row's kernel slot, or 0 to pass it over: a gap, or a sprite that started in this frame. */
  #slots = new Int32Array(FIRST_CAPACITY)
  #due = new Int32Array(FIRST_CAPACITY)
  /** A sprite that stops leaves a gap until the next frame, so listeners may start and stop any. */
  readonly #playing: (Playback | null)[] = []
  readonly #held: Playback[] = []
  readonly #core: TreeCore
  #hasGaps = false
  #speedEditsSeen = speedEdits

  private constructor(core: TreeCore) {
    this.#core = core
    core.hooks.add('poll', () => this.#releaseHeld())
    core.hooks.add('timers', (dt) => this.#advance(dt))
  }

  static of(core: TreeCore): Animator {
    let animator = animators.get(core)
    if (!animator) animators.set(core, (animator = new Animator(core)))
    return animator
  }

  add(playback: Playback): void {
    playback.place = this.#playing.push(playback) - 1
    if (playback.place === this.#slots.length) this.#grow()
    this.#slots[playback.place] = playback.record.slot
  }

  remove(playback: Playback): void {
    if (playback.place < 0) return
    this.#playing[playback.place] = null
    this.#slots[playback.place] = 0
    this.#hasGaps = true
    playback.place = -1
  }

  /** Has a sprite that starts or jumps first move in the next frame, so that its picture lasts its whole duration. */
  holdForThisFrame(playback: Playback): void {
    if (playback.place < 0 || this.#slots[playback.place] === 0) return
    this.#slots[playback.place] = 0
    this.#held.push(playback)
  }

  #releaseHeld(): void {
    for (const { animator, place, record } of this.#held)
      if (animator === this && place >= 0) this.#slots[place] = record.slot
    this.#held.length = 0
  }

  #advance(dt: number): void {
    if (this.#hasGaps) this.#closeGaps()
    if (this.#speedEditsSeen !== speedEdits) for (const playback of this.#playing) playback!.writeSpeed()
    this.#speedEditsSeen = speedEdits

    const dueCount = this.#addTime(dt)
    const due = this.#due
    for (let i = 0; i < dueCount; i++) {
      // A listener may have stopped or restarted it.
      const slot = this.#slots[due[i]]
      try {
        if (slot !== 0) this.#playing[due[i]]!.turn(this, slot)
      } catch (error) {
        reportError(error)
      }
    }
  }

  /** Adds the frame's time to each row, lists those that have reached an end of their frame, and counts them. */
  #addTime(dt: number): number {
    const { rows } = this
    const slots = this.#slots
    const due = this.#due
    const { flags, timeScale } = views
    const { runBit } = this.#core.passes
    let dueCount = 0
    for (let i = 0, count = this.#playing.length; i < count; i++) {
      const slot = slots[i]
      const at = i * ROW
      const step = dt * timeScale[slot] * rows[at + SPEED]
      if (slot === 0 || !(flags[slot] & runBit) || step === 0) continue
      const elapsed = rows[at + ELAPSED] + step
      rows[at + ELAPSED] = elapsed
      if (elapsed >= rows[at + DURATION] - SLACK || elapsed <= SLACK) due[dueCount++] = i
    }
    return dueCount
  }

  #closeGaps(): void {
    const playing = this.#playing
    let kept = playing.indexOf(null)
    for (let i = kept + 1; i < playing.length; i++) {
      const playback = playing[i]
      if (!playback) continue
      for (let field = 0; field < ROW; field++) this.rows[kept * ROW + field] = this.rows[i * ROW + field]
      this.#slots[kept] = this.#slots[i]
      playing[kept] = playback
      playback.place = kept++
    }
    playing.length = kept
    this.#hasGaps = false
  }

  #grow(): void {
    const [rows, slots] = [this.rows, this.#slots]
    this.rows = new Float64Array(rows.length * 2)
    this.rows.set(rows)
    this.#slots = new Int32Array(slots.length * 2)
    this.#slots.set(slots)
    this.#due = new Int32Array(this.#slots.length)
  }
}
