import { checkNumber, invalid } from '../checks.ts'
import { clamp, wrap } from '../math/index.ts'
import { declareBuiltIn } from '../properties/table.ts'
import { Node2D } from '../scene/nodes/node2d.ts'
import { NOTIFICATION } from '../scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../scene/nodes/options.ts'
import { alive } from '../scene/nodes/record.ts'
import { ON_NOTIFICATION, RECORD } from '../scene/nodes/symbols.ts'
import { Curve2D } from './curve2d.ts'

const FOLLOW: unique symbol = Symbol('follow')

/** Holds a curve for its `PathFollow2D` children to move along. It draws nothing. */
export class Path2D extends Node2D {
  static {
    declareBuiltIn(this, { curve: 'resource' })
  }

  #curve: Curve2D | null = null

  constructor(options?: Options<Path2D>) {
    super()
    applyOptions<Path2D>(this, options)
  }

  /** The path, in this node's space. Setting another moves the followers at once. Default null. */
  get curve(): Curve2D | null {
    return this.#curve
  }
  set curve(curve: Curve2D | null) {
    alive(this[RECORD])
    if (curve !== null && !(curve instanceof Curve2D)) throw invalid('curve', 'a Curve2D or null', curve)
    this.#curve = curve
    for (const child of this.children) if (child instanceof PathFollow2D) child[FOLLOW]()
  }
}

/** Places itself, and so its children, at a distance along the curve of its parent `Path2D`. */
export class PathFollow2D extends Node2D {
  static {
    declareBuiltIn(this, {
      progress: 'number',
      progressRatio: 'number',
      hOffset: 'number',
      vOffset: 'number',
      rotates: 'boolean',
      loop: 'boolean',
    })
  }

  #progress = 0
  /** A ratio that was set while there was no curve to measure it against. */
  #pendingRatio: number | null = null
  #hOffset = 0
  #vOffset = 0
  #rotates = true
  #loop = true

  constructor(options?: Options<PathFollow2D>) {
    super()
    applyOptions<PathFollow2D>(this, options)
  }

  /** Pixels along the curve. It wraps if `loop` is on, and otherwise stops at the ends. Default 0. */
  get progress(): number {
    return this.#progress
  }
  set progress(pixels: number) {
    this.#progress = checkNumber('progress', pixels)
    this.#pendingRatio = null
    this[FOLLOW]()
  }

  /** `progress` as a fraction of the curve's length. */
  get progressRatio(): number {
    const length = this.#curve?.length
    return this.#pendingRatio ?? (length ? this.#progress / length : 0)
  }
  set progressRatio(ratio: number) {
    this.#pendingRatio = checkNumber('progressRatio', ratio)
    this[FOLLOW]()
  }

  /** Pixels ahead of the place on the curve, or to the right if `rotates` is off. Default 0. */
  get hOffset(): number {
    return this.#hOffset
  }
  set hOffset(pixels: number) {
    this.#hOffset = checkNumber('hOffset', pixels)
    this[FOLLOW]()
  }

  /** Pixels to the right of the direction of travel, or down if `rotates` is off. Default 0. */
  get vOffset(): number {
    return this.#vOffset
  }
  set vOffset(pixels: number) {
    this.#vOffset = checkNumber('vOffset', pixels)
    this[FOLLOW]()
  }

  /** Whether the node's x axis turns to the direction of travel. Default true. */
  get rotates(): boolean {
    return this.#rotates
  }
  set rotates(rotates: boolean) {
    this.#rotates = rotates
    this[FOLLOW]()
  }

  /** Whether passing one end of the curve comes round to the other. Default true. */
  get loop(): boolean {
    return this.#loop
  }
  set loop(loop: boolean) {
    this.#loop = loop
    this[FOLLOW]()
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.PARENTED || what === NOTIFICATION.ENTER_TREE) this[FOLLOW]()
  }

  [FOLLOW](): void {
    alive(this[RECORD])
    const curve = this.#curve
    if (!curve) return
    const { length } = curve
    const wanted = this.#pendingRatio === null ? this.#progress : this.#pendingRatio * length
    // A whole number of laps stands at the end, so that a ratio of 1 reads back as 1.
    const wraps = this.#loop && length > 0 && wanted !== 0
    this.#progress = wraps ? wrap(wanted, 0, length) || length : clamp(wanted, 0, length)
    this.#pendingRatio = null

    const point = curve.sampleBaked(this.#progress)
    const ahead = this.#rotates ? curve.sampleDirection(this.#progress) : null
    const { x, y } = ahead ?? { x: 1, y: 0 }
    this.x = point.x + x * this.#hOffset - y * this.#vOffset
    this.y = point.y + y * this.#hOffset + x * this.#vOffset
    if (ahead) this.rotation = ahead.angle()
  }

  get #curve(): Curve2D | null {
    return this.parent instanceof Path2D ? this.parent.curve : null
  }
}
