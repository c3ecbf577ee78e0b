import { markDirty, MOVED, RESTYLED, TURNED, views } from '../kernel/index.ts'
import type { Easing, Vector2 } from '../math/index.ts'
import { SLACK } from '../scene/clock.ts'
import { ROTATION, SCALE_X } from '../scene/item-rows.ts'
import { Node2D } from '../scene/node2d.ts'
import type { NodeRecord } from '../scene/record.ts'
import { RECORD } from '../scene/symbols.ts'
import { mix, sum, type Tweenable } from './tween-values.ts'

/** When a track plays, in seconds from the start of its step, and along which curve. */
export interface Timing {
  readonly start: number
  readonly end: number
  /** Null is linear. */
  readonly ease: Easing | null
}

/** What a track moves, and between which values. */
export interface Motion {
  readonly target: object
  readonly key: string
  /** Default: the property's value when the track begins. */
  readonly from?: Tweenable
  readonly to: Tweenable
  readonly relative?: boolean
}

/** Where `Node2D`'s own setter puts a property: its marks tell the column. */
type Cell = readonly [marks: number, stride: number, offset: number]

function cellOf(target: object, key: string): Cell | undefined {
  let holder: object | null = target
  while (holder && !Object.hasOwn(holder, key)) holder = Object.getPrototypeOf(holder) as object | null
  if (holder !== Node2D.prototype) return undefined
  if (key === 'x' || key === 'y' || key === 'position') return [MOVED, 2, key === 'y' ? 1 : 0]
  if (key === 'rotation' || key === 'scale') return [MOVED | TURNED, 4, key === 'scale' ? SCALE_X : ROTATION]
  return key === 'alpha' ? [RESTYLED, 1, 0] : undefined
}

const WAITING = 0
const PLAYING = 1
const DONE = 2

/**
 * Moves one property within one step of a tween. The common properties of a `Node2D` go straight to the kernel's rows,
 * so that playing them touches no script object, unless a subclass has its own accessor.
 */
export class Track {
  // `declare` keeps the fields from starting as undefined, so that JS engines store them as numbers.
  declare readonly start: number
  declare readonly end: number
  readonly #ease: Easing | null
  readonly #motion: Motion
  readonly #record: NodeRecord | undefined
  #state = WAITING
  #from: Tweenable = 0
  #to: Tweenable = 0
  /** 0 where the property is set by name. */
  readonly #marks: number = 0
  readonly #stride: number = 0
  readonly #offset: number = 0

  constructor({ start, end, ease }: Timing, motion: Motion) {
    this.start = start
    this.end = end
    this.#ease = ease
    this.#motion = motion
    this.#record = (motion.target as { [RECORD]?: NodeRecord })[RECORD]
    const cell = cellOf(motion.target, motion.key)
    if (cell) [this.#marks, this.#stride, this.#offset] = cell
  }

  get isTargetFreed(): boolean {
    return this.#record?.slot === 0
  }

  rewind(): void {
    this.#state = WAITING
  }

  /** Shows the value for this many seconds into the step. */
  seek({ elapsed }: { readonly elapsed: number }): void {
    if (this.#state === DONE || this.isTargetFreed) return
    const isLast = elapsed >= this.end - SLACK
    if (this.#state === WAITING) {
      if (!isLast && elapsed <= this.start + SLACK) return
      this.#begin()
    }
    if (isLast) {
      this.#state = DONE
      return this.#assign(this.#to)
    }
    let weight = (elapsed - this.start) / (this.end - this.start)
    if (this.#ease) weight = this.#ease(weight)
    const marks = this.#marks
    const from = this.#from
    const slot = marks && this.#record!.slot
    // The setter refuses what a faulty easing gives.
    if (slot === 0 || !Number.isFinite(weight)) return this.#assign(mix(from, this.#to, weight))

    const column = marks === MOVED ? views.position : marks === RESTYLED ? views.alpha : views.pose
    const at = slot * this.#stride + this.#offset
    if (typeof from === 'number') {
      column[at] = from + ((this.#to as number) - from) * weight
    } else {
      const { x, y } = from as Vector2
      column[at] = x + ((this.#to as Vector2).x - x) * weight
      column[at + 1] = y + ((this.#to as Vector2).y - y) * weight
    }
    markDirty(slot, marks)
  }

  #begin(): void {
    const { target, key, from, to, relative } = this.#motion
    this.#state = PLAYING
    this.#from = from ?? (target as Record<string, Tweenable>)[key]
    this.#to = relative ? sum(this.#from, to) : to
  }

  #assign(value: Tweenable): void {
    const { target, key } = this.#motion
    ;(target as Record<string, Tweenable>)[key] = value
  }
}
