import { checkInteger, checkPositive } from '../checks.ts'
import { Transform2D, Vector2, type Vector2Like } from '../math/index.ts'
import { Node2D } from './node2d.ts'
import { NOTIFICATION } from './notifications.ts'
import { applyOptions, type Options } from './options.ts'
import { ON_NOTIFICATION } from './symbols.ts'
import { CAMERAS, VIEW_TRANSFORM, viewportOf } from './viewport.ts'

/** Centres the view on itself. The first to enter a viewport is current, and when it leaves the next takes over. */
export class Camera2D extends Node2D {
  #zoom = Vector2.ONE
  #visibilityMask = -1

  constructor(options?: Omit<Options<Camera2D>, 'zoom'> & { zoom?: number | Vector2Like }) {
    super()
    applyOptions<Camera2D>(this, options as Options<Camera2D>)
  }

  /** Screen pixels per world pixel, above 0: 2 shows things twice as large. Takes a number too. Default (1, 1). */
  get zoom(): Vector2 {
    return this.#zoom
  }
  set zoom(zoom: number | Vector2Like) {
    const { x, y } = typeof zoom === 'number' ? { x: zoom, y: zoom } : zoom
    this.#zoom = new Vector2(checkPositive('zoom', x), checkPositive('zoom', y))
  }

  /** The camera shows the nodes whose `visibilityLayers` share a bit with this. Default: all 32 bits. */
  get visibilityMask(): number {
    return this.#visibilityMask >>> 0
  }
  set visibilityMask(bits: number) {
    this.#visibilityMask = checkInteger('visibilityMask', bits, -0x80000000, 0xffffffff)
  }

  /** Whether this is the camera that its viewport shows. */
  get isCurrent(): boolean {
    return this.isInsideTree && viewportOf(this).camera === this
  }

  /** Makes this the camera that its viewport shows. Throws outside a tree. */
  makeCurrent(): void {
    this.#withdraw()
    viewportOf(this)[CAMERAS].unshift(this)
  }

  // The view turns with the camera's own rotation only, so that a camera on a spinning or mirrored hero stays upright.
  [VIEW_TRANSFORM](size: Vector2): Transform2D {
    const unzoomed = new Vector2(1 / this.#zoom.x, 1 / this.#zoom.y)
    const fromWorld = Transform2D.compose(this.globalPosition, this.rotation, unzoomed).inverse()
    return new Transform2D(1, 0, 0, 1, size.x / 2, size.y / 2).mul(fromWorld)
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.ENTER_TREE) viewportOf(this)[CAMERAS].push(this)
    else if (what === NOTIFICATION.EXIT_TREE) this.#withdraw()
  }

  #withdraw(): void {
    const cameras = viewportOf(this)[CAMERAS]
    if (cameras.includes(this)) cameras.splice(cameras.indexOf(this), 1)
  }
}
