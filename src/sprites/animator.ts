import { CLOCK_WORDS, REEL_SLOT, REEL_WORDS } from '../generated/animation/abi.ts'
import { ints, reals } from '../kernel/arena.ts'
import { animationKernel } from '../generated/animation/part.ts'
import { kernel, viewOf } from '../kernel/index.ts'
import { perTree } from '../modules/per-tree.ts'
import { callScript } from '../scene/script-calls.ts'
import type { TreeCore } from '../scene/tree-core.ts'
import type { Playback } from './playback.ts'
import { clipEdits } from './sprite-frames.ts'

const FIRST_CAPACITY = 64

export const animatorOf = /* @__PURE__ */ perTree((core) => new Animator(core))

/**
 * Keeps a row in the kernel for each of one tree's playing sprites, in the order in which they started. The kernel
 * moves them on, and hands back only those that have signals to emit. The first animated sprite in the tree makes it.
 */
export class Animator {
  #clocks = 0
  #reels = 0
  #capacity = 0
  /** By row. A sprite that stops leaves a gap until the next frame. */
  readonly #playing: (Playback | null)[] = []
  #gaps = 0
  readonly #held: Playback[] = []
  readonly #due: Playback[] = []
  readonly #core: TreeCore
  #clipEditsSeen = clipEdits

  constructor(core: TreeCore) {
    this.#core = core
    core.hooks.add('poll', () => this.#releaseHeld())
    core.hooks.add('timers', (dt) => this.#advance(dt))
  }

  /** A row's address in `reals`. */
  clockAt(row: number): number {
    return this.#clocks + row * CLOCK_WORDS
  }

  /** A row's address in `ints`. */
  reelAt(row: number): number {
    return this.#reels + row * REEL_WORDS
  }

  /** Gives a sprite a row, which it must then fill in. */
  add(playback: Playback): void {
    if (this.#playing.length === this.#capacity) this.#resize(Math.max(FIRST_CAPACITY, this.#capacity * 2))
    playback.row = this.#playing.push(playback) - 1
    this.#setSlot(playback.row, playback.record.slot)
  }

  remove(playback: Playback): void {
    this.#playing[playback.row] = null
    this.#setSlot(playback.row, 0)
    playback.row = -1
    if (++this.#gaps < this.#playing.length) return
    this.#playing.length = this.#gaps = 0
    this.#resize(0)
  }

  /** Has a sprite that starts or jumps first move in the next frame, so that its picture lasts its whole duration. */
  holdForThisFrame(playback: Playback): void {
    if (!this.#isMoving(playback)) return
    this.#setSlot(playback.row, 0)
    this.#held.push(playback)
  }

  #isMoving({ animator, row }: Playback): boolean {
    return animator === this && row >= 0 && ints.words[this.reelAt(row) + REEL_SLOT] !== 0
  }

  #setSlot(row: number, slot: number): void {
    ints.words[this.reelAt(row) + REEL_SLOT] = slot
  }

  #releaseHeld(): void {
    for (const { animator, row, record } of this.#held) {
      if (animator === this && row >= 0) this.#setSlot(row, record.slot)
    }
    this.#held.length = 0
  }

  #advance(dt: number): void {
    const playing = this.#playing
    if (playing.length === 0) return
    if (this.#gaps > 0) this.#closeGaps()
    if (this.#clipEditsSeen !== clipEdits) {
      for (const playback of playing) callScript(playback!.catchUp, playback!, undefined)
    }
    this.#clipEditsSeen = clipEdits

    animationKernel().advanceReels(this.#clocks, this.#reels, playing.length, dt, this.#core.passes.runBit)
    const count = kernel.batchLength()
    if (count === 0) return
    const due = this.#due
    const rows = viewOf(Int32Array, kernel.batchSlots())
    for (let i = 0; i < count; i++) due.push(playing[rows[i]]!)
    // A listener may stop or restart any of them.
    for (const playback of due) if (this.#isMoving(playback)) playback.turn()
    due.length = 0
  }

  #closeGaps(): void {
    const playing = this.#playing
    const [clocks, reels] = [reals.words, ints.words]
    let kept = playing.indexOf(null)
    for (let row = kept + 1; row < playing.length; row++) {
      const playback = playing[row]
      if (!playback) continue
      for (let word = 0; word < CLOCK_WORDS; word++) {
        clocks[this.clockAt(kept) + word] = clocks[this.clockAt(row) + word]
      }
      for (let word = 0; word < REEL_WORDS; word++) reels[this.reelAt(kept) + word] = reels[this.reelAt(row) + word]
      playing[kept] = playback
      playback.row = kept++
    }
    playing.length = kept
    this.#gaps = 0
  }

  #resize(capacity: number): void {
    this.#clocks = reals.move(this.#clocks, this.#capacity * CLOCK_WORDS, capacity * CLOCK_WORDS)
    this.#reels = ints.move(this.#reels, this.#capacity * REEL_WORDS, capacity * REEL_WORDS)
    this.#capacity = capacity
  }
}
