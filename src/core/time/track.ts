import { ALPHA_CELL, POSE_CELL } from '../../generated/animation/keyframes/abi.ts'
import { markDirty, MOVED, RESTYLED, TURNED, views } from '../kernel/index.ts'
import { easedValue, easeInPlace, type NamedCurve } from '../math/easing.ts'
import type { Easing, Vector2 } from '../math/index.ts'
import type { Property } from '../properties/table.ts'
import { writeAnimated } from '../properties/values.ts'
import { SLACK } from '../scene/frame/clock.ts'
import type { NodeRecord } from '../scene/nodes/record.ts'
import { RECORD } from '../scene/nodes/symbols.ts'
import { mix, sum, type Tweenable } from './tween-values.ts'

/** Null is linear. */
export type Curve = NamedCurve | Easing | null

/** When a track plays, in seconds from the start of its step, and along which curve. */
export interface Timing {
  readonly start: number
  readonly end: number
  readonly ease: Curve
}

/** Between which values a property moves. */
export interface Motion {
  readonly key: string
  /** What the target's class says about it, if anything. */
  readonly property?: Property
  /** Default: the property's value when the track begins. */
  readonly from?: Tweenable
  readonly to: Tweenable
  readonly relative?: boolean
}

/** A motion, with the values between which it is now moving. */
interface Span {
  readonly motion: Motion
  readonly cell: number
  from: Tweenable
  to: Tweenable
}

const NO_CELL = -1
// Never exported, so that the loop over cells compares with constants.
const POSE = POSE_CELL
const ALPHA = ALPHA_CELL

function marksOf(cell: number): number {
  return cell < POSE ? MOVED : cell < ALPHA ? MOVED | TURNED : RESTYLED
}

const WAITING = 0
const PLAYING = 1
const DONE = 2

/** How many seconds into its step the tween that is being played is. As an argument, it would be allocated. */
export const playhead: Float64Array = /* @__PURE__ */ new Float64Array(1)

/**
 * Moves one target's properties within one step of a tween. Those that `Node2D` keeps in the kernel's rows are written
 * straight there, from one packed array: with thousands of tweens, the cost is the number of objects touched.
 */
export class TweenTrack {
  /** The next track of the same step. */
  next: TweenTrack | null = null
  #state = WAITING
  /** The start and end times, and then for each cell its number, its first value and its change. */
  readonly #numbers: number[]
  readonly #ease: Curve
  readonly #record: NodeRecord | undefined
  /** What writing the cells marks dirty. It is 0 unless each of the properties has a cell. */
  readonly #marks: number
  readonly #spans: readonly Span[]
  readonly #target: Record<string, Tweenable>

  constructor({ start, end, ease }: Timing, target: object, motions: readonly Motion[]) {
    this.#numbers = [start, end]
    this.#ease = ease
    this.#record = (target as { [RECORD]?: NodeRecord })[RECORD]
    this.#target = target as Record<string, Tweenable>
    this.#spans = motions.map((motion) => ({ motion, cell: motion.property?.cell ?? NO_CELL, from: 0, to: 0 }))
    const allInCells = this.#spans.every(({ cell }) => cell !== NO_CELL)
    this.#marks = allInCells ? this.#spans.reduce((marks, { cell }) => marks | marksOf(cell), 0) : 0
  }

  /** Seconds from the start of the step. */
  get end(): number {
    return this.#numbers[1]
  }

  get isTargetFreed(): boolean {
    return this.#record?.slot === 0
  }

  rewind(): void {
    this.#state = WAITING
  }

  /** Shows the values at the playhead. */
  seek(): void {
    if (this.#state === DONE || this.isTargetFreed) return
    const elapsed = playhead[0]
    const isLast = elapsed >= this.end - SLACK
    if (this.#state === WAITING) {
      if (!isLast && elapsed <= this.#numbers[0] + SLACK) return
      this.#begin()
    }
    if (isLast) {
      this.#state = DONE
      this.#assign(1)
    } else if (!this.glide()) {
      easePlayhead(this.#numbers, this.#ease)
      this.#assign(easedValue[0])
    }
  }

  /** The usual frame of `seek`, which writes cells and no more. It returns false, with nothing done, for any other. */
  glide(): boolean {
    const numbers = this.#numbers
    const marks = this.#marks
    if (marks === 0 || this.#state !== PLAYING || playhead[0] >= numbers[1] - SLACK) return false
    easePlayhead(numbers, this.#ease)
    const weight = easedValue[0]
    const { slot } = this.#record!
    // What a faulty easing gives is left for the setters to refuse.
    if (slot === 0 || !Number.isFinite(weight)) return false
    const { position, pose, alpha } = views
    for (let i = 2; i < numbers.length; i += 3) {
      const cell = numbers[i] | 0
      const value = numbers[i + 1] + numbers[i + 2] * weight
      if (cell < POSE) position[slot * 2 + cell] = value
      else if (cell < ALPHA) pose[slot * 4 + cell - POSE] = value
      else alpha[slot] = value
    }
    markDirty(slot, marks)
    return true
  }

  #begin(): void {
    let at = 2
    const pack = (cell: number, from: number, to: number): void => {
      this.#numbers[at++] = cell
      this.#numbers[at++] = from
      this.#numbers[at++] = to - from
    }
    this.#state = PLAYING
    for (const span of this.#spans) {
      const { motion, cell } = span
      const from = (span.from = motion.from ?? this.#target[motion.key])
      const to = (span.to = motion.relative ? sum(from, motion.to) : motion.to)
      if (this.#marks === 0) continue
      if (typeof from === 'number') {
        pack(cell, from, to as number)
      } else {
        pack(cell, (from as Vector2).x, (to as Vector2).x)
        pack(cell + 1, (from as Vector2).y, (to as Vector2).y)
      }
    }
  }

  #assign(weight: number): void {
    for (const { motion, from, to } of this.#spans) {
      if (this.isTargetFreed) return
      writeAnimated(this.#target, motion.key, motion.property, weight === 1 ? to : mix(from, to, weight))
    }
  }
}

function easePlayhead(times: readonly number[], ease: Curve): void {
  easedValue[0] = (playhead[0] - times[0]) / (times[1] - times[0])
  if (typeof ease === 'function') easedValue[0] = ease(easedValue[0])
  else if (ease) easeInPlace(ease)
}
