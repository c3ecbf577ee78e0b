import { ints, reals } from '../../core/kernel/arena.ts'
import { kernel, viewOf } from '../../core/kernel/index.ts'
import { perTree } from '../../core/modules/per-tree.ts'
import type { NodeRecord } from '../../core/scene/nodes/record.ts'
import { callScript } from '../../core/scene/scripts/script-calls.ts'
import type { TreeCore } from '../../core/scene/tree/tree-core.ts'
import { CLOCK_WORDS, PLAYHEAD_SLOT, PLAYHEAD_WORDS } from '../../generated/animation/keyframes/abi.ts'
import { keyframesKernel } from '../../generated/animation/keyframes/part.ts'
import { clipEdits } from './sprite-frames.ts'

const FIRST_CAPACITY = 64

/** What an animator needs of a sprite's `Playback`. */
interface PlayingSprite {
  readonly record: NodeRecord
  readonly animator: Animator | null
  row: number
  catchUp(): void
  turn(): void
}

export const animatorOf = /* @__PURE__ */ perTree((core) => new Animator(core))

/**
 * Keeps a row in the kernel for each of one tree's playing sprites, in the order in which they started. The kernel
 * moves them on, and hands back only those that have signals to emit. The first animated sprite in the tree makes it.
 */
export class Animator {
  #clocks = 0
  #playheads = 0
  #capacity = 0
  /** By row. A sprite that stops leaves a gap until the next frame. */
  readonly #playing: (PlayingSprite | null)[] = []
  #gaps = 0
  readonly #held: PlayingSprite[] = []
  readonly #due: PlayingSprite[] = []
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
  playheadAt(row: number): number {
    return this.#playheads + row * PLAYHEAD_WORDS
  }

  /** Gives a sprite a row, which it must then fill in. */
  add(sprite: PlayingSprite): void {
    if (this.#playing.length === this.#capacity) this.#resize(Math.max(FIRST_CAPACITY, this.#capacity * 2))
    sprite.row = this.#playing.push(sprite) - 1
    this.#setSlot(sprite.row, sprite.record.slot)
  }

  remove(sprite: PlayingSprite): void {
    this.#playing[sprite.row] = null
    this.#setSlot(sprite.row, 0)
    sprite.row = -1
    if (++this.#gaps < this.#playing.length) return
    this.#playing.length = this.#gaps = 0
    this.#resize(0)
  }

  /** Has a sprite that starts or jumps first move in the next frame, so that its picture lasts its whole duration. */
  holdForThisFrame(sprite: PlayingSprite): void {
    if (!this.#isMoving(sprite)) return
    this.#setSlot(sprite.row, 0)
    this.#held.push(sprite)
  }

  #isMoving({ animator, row }: PlayingSprite): boolean {
    return animator === this && row >= 0 && ints.words[this.playheadAt(row) + PLAYHEAD_SLOT] !== 0
  }

  #setSlot(row: number, slot: number): void {
    ints.words[this.playheadAt(row) + PLAYHEAD_SLOT] = slot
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
      for (const sprite of playing) callScript(sprite!.catchUp, sprite!, undefined)
    }
    this.#clipEditsSeen = clipEdits

    keyframesKernel().advanceSprites(this.#clocks, this.#playheads, playing.length, dt, this.#core.passes.runBit)
    const count = kernel.batchLength()
    if (count === 0) return
    const due = this.#due
    const rows = viewOf(Int32Array, kernel.batchSlots())
    for (let i = 0; i < count; i++) due.push(playing[rows[i]]!)
    // A listener may stop or restart any of them.
    for (const sprite of due) if (this.#isMoving(sprite)) sprite.turn()
    due.length = 0
  }

  #closeGaps(): void {
    const playing = this.#playing
    const [clocks, playheads] = [reals.words, ints.words]
    let kept = playing.indexOf(null)
    for (let row = kept + 1; row < playing.length; row++) {
      const sprite = playing[row]
      if (!sprite) continue
      for (let word = 0; word < CLOCK_WORDS; word++) {
        clocks[this.clockAt(kept) + word] = clocks[this.clockAt(row) + word]
      }
      for (let word = 0; word < PLAYHEAD_WORDS; word++)
        playheads[this.playheadAt(kept) + word] = playheads[this.playheadAt(row) + word]
      playing[kept] = sprite
      sprite.row = kept++
    }
    playing.length = kept
    this.#gaps = 0
  }

  #resize(capacity: number): void {
    this.#clocks = reals.move(this.#clocks, this.#capacity * CLOCK_WORDS, capacity * CLOCK_WORDS)
    this.#playheads = ints.move(this.#playheads, this.#capacity * PLAYHEAD_WORDS, capacity * PLAYHEAD_WORDS)
    this.#capacity = capacity
  }
}
