import { checkBits, checkNumber, invalid } from '../../checks.ts'
import { kernel, views } from '../../kernel/index.ts'
import { checkVector } from '../../math/check-vector.ts'
import { clamp, Rect2, Transform2D, Vector2, type Vector2Like } from '../../math/index.ts'
import { cos, exp, sin } from '../../math/portable.ts'
import { NOT_NEGATIVE } from '../../properties/declaration.ts'
import { declareBuiltIn } from '../../properties/table.ts'
import { checkProperty, type UniformVector } from '../../properties/values.ts'
import { Node2D } from '../nodes/node2d.ts'
import { NOTIFICATION } from '../nodes/notifications.ts'
import { applyOptions, type Options } from '../nodes/options.ts'
import { CORE, ON_NOTIFICATION, RECORD, SLOT } from '../nodes/symbols.ts'
import { CAMERAS, VIEW_TRANSFORM, viewportOf } from './viewport.ts'

/** Keeps a span of `half` on each side of `center` within a range, or in its middle if it does not fit. */
function confine(center: number, half: number, start: number, length: number): number {
  return length < half * 2 ? start + length / 2 : clamp(center, start + half, start + length - half)
}

/** The middle of a camera's dead zone, and the view's centre on its way there. */
interface Trail {
  readonly anchor: Vector2
  readonly center: Vector2
}

/** Centres the view on itself. The first to enter a viewport is current, and when it leaves the next takes over. */
export class Camera2D extends Node2D {
  static {
    declareBuiltIn(this, {
      zoom: { kind: 'vector', above: 0, uniform: true },
      enabled: 'boolean',
      followTarget: 'node',
      offset: 'vector',
      limits: 'data',
      deadZone: { kind: 'vector', min: 0 },
      smoothing: NOT_NEGATIVE,
      visibilityMask: 'integer',
      'camera:current': {
        // The only camera is current anyway.
        get: (camera) => (camera.isCurrent && viewportOf(camera)[CAMERAS].length > 1) || undefined,
        set(camera, isCurrent?: true) {
          if (isCurrent && camera.isInsideTree) camera.makeCurrent()
        },
        afterReady: true,
      },
    })
  }

  #zoom = Vector2.ONE
  #visibilityMask = -1
  #enabled = true
  #followTarget: Node2D | null = null
  #offset = Vector2.ZERO
  #limits: Rect2 | null = null
  #deadZone = Vector2.ZERO
  #smoothing = 0
  /** Null while the camera follows rigidly. */
  #trail: Trail | null = null
  /** Whether the trail has yet to move for this frame, whose input has been read against the view that was drawn. */
  #isTrailDue = false
  /** The clock's `stepLead` in the last frame that was drawn. */
  #drawnLead = 0
  #removeHooks: (() => void)[] = []

  constructor(options?: Options<Camera2D>) {
    super()
    applyOptions<Camera2D>(this, options)
  }

  /** Screen pixels per world pixel, above 0: 2 shows things twice as large. Takes a number too. Default (1, 1). */
  get zoom(): UniformVector {
    return this.#zoom
  }
  set zoom(zoom: number | Vector2Like) {
    this.#zoom = checkProperty(this, 'zoom', zoom)
  }

  /** Whether the camera can be current. Switching it off hands the view to the next one. Default true. */
  get enabled(): boolean {
    return this.#enabled
  }
  set enabled(enabled: boolean) {
    if (enabled === this.#enabled) return
    this.#enabled = enabled
    if (this.isInsideTree) this.#enlist(enabled)
  }

  /** A node to follow: the camera moves to it each frame, and stays put while it is out of the tree. Default null. */
  get followTarget(): Node2D | null {
    return this.#followTarget?.isFreed ? null : this.#followTarget
  }
  set followTarget(node: Node2D | null) {
    if (node !== null && !(node instanceof Node2D)) throw invalid('followTarget', 'a Node2D or null', node)
    this.#followTarget = node
  }

  /** Shifts the view, in world pixels, after smoothing and limits: for a shake. Default (0, 0). */
  get offset(): Vector2 {
    return this.#offset
  }
  set offset(offset: Vector2Like) {
    this.#offset = checkVector('offset', offset)
  }

  /** The part of the world that the view stays within. A larger view is centred on it. Default null: none. */
  get limits(): Rect2 | null {
    return this.#limits
  }
  set limits(limits: Rect2 | null) {
    if (limits !== null) {
      if (!(limits instanceof Rect2)) throw invalid('limits', 'a Rect2 or null', limits)
      checkNumber('The corner of limits', limits.x + limits.y)
      checkNumber('The size of limits', Math.min(limits.width, limits.height), 0)
    }
    this.#limits = limits
  }

  /** The size, in world pixels, of a box in which the camera can move without moving the view. Default (0, 0). */
  get deadZone(): Vector2 {
    return this.#deadZone
  }
  set deadZone(size: Vector2Like) {
    this.#deadZone = checkProperty(this, 'deadZone', size)
  }

  /** The seconds by which the view trails the camera. It makes up 63% of a jump in that time. Default 0. */
  get smoothing(): number {
    return this.#smoothing
  }
  set smoothing(seconds: number) {
    this.#smoothing = checkProperty(this, 'smoothing', seconds)
  }

  /** The point of the world in the middle of the view: in `process`, as this frame is drawn if nothing else moves. */
  get viewCenter(): Vector2 {
    const center = this.#withinLimits(this.#currentTrail()?.center ?? this.#aim(this.#lead()))
    return this.#offset === Vector2.ZERO ? center : center.add(this.#offset)
  }

  /** Centres the view on the camera at once, whatever the smoothing and dead zone: for a teleport. */
  resetSmoothing(): void {
    this.#trail = null
  }

  /** The camera shows the nodes whose `visibilityLayers` share a bit with this. Default: all 32 bits. */
  get visibilityMask(): number {
    return this.#visibilityMask >>> 0
  }
  set visibilityMask(bits: number) {
    this.#visibilityMask = checkBits('visibilityMask', bits)
  }

  /** Whether this is the camera that its viewport shows. */
  get isCurrent(): boolean {
    return this.isInsideTree && viewportOf(this).camera === this
  }

  /** Enables the camera, and makes it the one that its viewport shows. Throws outside a tree. */
  makeCurrent(): void {
    const cameras = this.#enlist(false)
    this.#enabled = true
    cameras.unshift(this)
  }

  // The view turns with the camera's own rotation only, so that a camera on a spinning or mirrored hero stays upright.
  [VIEW_TRANSFORM](size: Vector2): Transform2D {
    const { x, y } = this.viewCenter
    const cosine = cos(this.#viewRotation())
    const sine = sin(this.#viewRotation())
    const a = cosine * this.#zoom.x
    const b = 0 - sine * this.#zoom.y
    const c = sine * this.#zoom.x
    const d = cosine * this.#zoom.y
    return new Transform2D(a, b, c, d, size.x / 2 - a * x - c * y, size.y / 2 - b * x - d * y)
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.ENTER_TREE) {
      this.#enlist(this.#enabled)
      this.tree[CORE].cameras.add(this)
      // A jump since the last frame is taken in first. The view then moves after everything that can move the camera.
      const { hooks, clock } = this.tree[CORE]
      this.#removeHooks = [
        hooks.add('poll', () => this.#trail && this.#follow(0)),
        hooks.add('input', () => (this.#isTrailDue = true)),
        hooks.add('afterPhysics', () => this.#moveToTarget()),
        hooks.add('beforeDraw', (dt) => {
          this.#isTrailDue = false
          this.#drawnLead = clock.stepLead
          this.#follow(dt)
        }),
      ]
    } else if (what === NOTIFICATION.EXIT_TREE) {
      this.#enlist(false)
      this.tree[CORE].cameras.delete(this)
      for (const remove of this.#removeHooks) remove()
      this.#isTrailDue = false
      this.resetSmoothing()
    }
  }

  /** Puts the camera last among its viewport's, or takes it out. */
  #enlist(isListed: boolean): Camera2D[] {
    const cameras = viewportOf(this)[CAMERAS]
    if (cameras.includes(this)) cameras.splice(cameras.indexOf(this), 1)
    if (isListed) cameras.push(this)
    return cameras
  }

  /** Only drawing sees the view between two steps: what scripts and pointers get must not depend on the display. */
  #lead(): number {
    const clock = this[RECORD].core?.clock
    return clock?.isDrawing ? clock.stepLead : 0
  }

  #viewRotation(): number {
    const lead = this.#lead()
    return lead === 0 ? this.rotation : kernel.computeDrawnGlobal(this[SLOT], lead)
  }

  /** Where the node that the view centres on was, this part of a step before the last one's end. */
  #aim(lead: number): Vector2 {
    const node = this.#followTarget?.isInsideTree && this.canProcess ? this.#followTarget : this
    if (lead === 0) return node.globalPosition
    kernel.computeDrawnGlobal(node[SLOT], lead)
    return new Vector2(views.matrix[4], views.matrix[5])
  }

  #moveToTarget(): void {
    if (this.#followTarget?.isInsideTree && this.canProcess) this.globalPosition = this.#aim(0)
  }

  #follow(treeDt: number): void {
    if (!this.canProcess) return
    this.#moveToTarget()
    this.#trail = this.#trailAfter(treeDt, this.#drawnLead)
  }

  #currentTrail(): Trail | null {
    if (!this.#trail || !this.#isTrailDue || !this.canProcess) return this.#trail
    const { clock } = this.tree[CORE]
    return this.#trailAfter(clock.frameLength * clock.timeScale, clock.inPhysicsStep ? 0 : clock.stepLead)
  }

  /** Where the trail gets to in a frame of this length. */
  #trailAfter(treeDt: number, lead: number): Trail | null {
    if (this.#smoothing === 0 && this.#deadZone.equals(Vector2.ZERO)) return null
    const aim = this.#aim(lead)
    const { anchor, center } = this.#trail ?? { anchor: aim, center: this.#withinLimits(aim) }
    const from = this.#withinLimits(anchor)
    const half = this.#deadZone.div(2)
    const to = this.#withinLimits(from.clamp(aim.sub(half), aim.add(half)))
    if (this.#smoothing === 0) return { anchor: to, center: to }
    const elapsed = (treeDt * views.timeScale[this[SLOT]]) / this.#smoothing
    if (elapsed === 0) return { anchor: to, center }
    // The exact path behind a point that moves evenly during the frame, so the lag is the same at any frame rate.
    const lag = to.sub(from).div(elapsed)
    return { anchor: to, center: to.sub(lag).add(center.sub(from).add(lag).mul(exp(-elapsed))) }
  }

  #withinLimits(center: Vector2): Vector2 {
    const limits = this.#limits
    if (!limits || !this.isInsideTree) return center
    const { x, y } = viewportOf(this).size.div(this.#zoom).div(2)
    const cosine = Math.abs(cos(this.#viewRotation()))
    const sine = Math.abs(sin(this.#viewRotation()))
    return new Vector2(
      confine(center.x, x * cosine + y * sine, limits.x, limits.width),
      confine(center.y, x * sine + y * cosine, limits.y, limits.height),
    )
  }
}
