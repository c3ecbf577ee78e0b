import { BLEND_NORMAL, PROCESS, views } from '../../core/kernel/index.ts'
import { boundsAfter } from '../../core/math/bounds.ts'
import { checkVector } from '../../core/math/check-vector.ts'
import { Rect2, Vector2, type Vector2Like } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty, type UniformVector } from '../../core/properties/values.ts'
import { setInternalProcess } from '../../core/scene/frame/process-settings.ts'
import { spaceUnder } from '../../core/scene/nodes/global-space.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { ON_NOTIFICATION, ON_PROCESS, ON_REDRAW, RECORD, SLOT } from '../../core/scene/nodes/symbols.ts'
import { type Viewport, viewportOf } from '../../core/scene/view/viewport.ts'
import { loadedFrame } from '../../resources/textures/loaded-frame.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import type { Texture } from '../../resources/textures/texture.ts'
import { redrawEachFrame } from '../draw-lists/each-frame.ts'
import { parallaxShift } from '../layers/parallax-shift.ts'
import { writeTiling } from '../rects/tiling.ts'
import { drawRepeats } from './repeats.ts'

/** The axes along which a picture repeats. */
export type RepeatAxes = 'both' | 'x' | 'y' | 'none'

/** Screen pixels covered beyond each edge, since a pixel-art view shifts by a fraction of one as it is drawn. */
const OVERSCAN = 2

/**
 * Scrolls its children, and a texture that repeats without end, slower or faster than the world. It sets its own
 * `position` before each frame is drawn: place it with `scrollOffset`.
 */
export class Parallax2D extends Node2D {
  static {
    declareBuiltIn(this, {
      scrollScale: { kind: 'vector', uniform: true },
      scrollOffset: 'vector',
      autoscroll: 'vector',
      texture: 'resource',
      repeat: { kind: 'string', choices: ['both', 'x', 'y', 'none'] },
      repeatSize: 'vector',
    })
  }

  #scrollScale = Vector2.ONE
  #scrollOffset = Vector2.ZERO
  #autoscroll = Vector2.ZERO
  #texture: Texture | null = null
  #frame: TextureFrame | null = null
  #repeat: RepeatAxes = 'both'
  #repeatSize = Vector2.ZERO
  #isTiled = false
  #removeHook: (() => void) | null = null

  constructor(options?: Options<Parallax2D>) {
    super()
    setInternalProcess(this[RECORD], PROCESS)
    applyOptions<Parallax2D>(this, options)
  }

  /** How far it moves with the camera: 0 not at all, below 1 as if far away. Takes a number too. Default (1, 1). */
  get scrollScale(): UniformVector {
    return this.#scrollScale
  }
  set scrollScale(scale: number | Vector2Like) {
    this.#scrollScale = checkProperty(this, 'scrollScale', scale)
  }

  /** Its position while the view's centre is where it would be with no camera. Default (0, 0). */
  get scrollOffset(): Vector2 {
    return this.#scrollOffset
  }
  set scrollOffset(offset: Vector2Like) {
    this.#scrollOffset = checkVector('scrollOffset', offset)
  }

  /** Pixels a second added to `scrollOffset` while the node runs: for clouds. Default (0, 0). */
  get autoscroll(): Vector2 {
    return this.#autoscroll
  }
  set autoscroll(velocity: Vector2Like) {
    this.#autoscroll = checkVector('autoscroll', velocity)
  }

  /** Drawn behind the children, with a top left corner at the node's origin. Default null: nothing. */
  get texture(): Texture | null {
    return this.#texture
  }
  set texture(texture: Texture | null) {
    this.#frame = loadedFrame('texture', texture, this)
    this.#texture = texture
  }

  /** The axes along which `texture` repeats to fill the view. Default `'both'`. */
  get repeat(): RepeatAxes {
    return this.#repeat
  }
  set repeat(axes: RepeatAxes) {
    this.#repeat = checkProperty(this, 'repeat', axes)
  }

  /** The distance between copies of its upright `Sprite2D` children, in pixels. 0 makes none along an axis. Default (0, 0). */
  get repeatSize(): Vector2 {
    return this.#repeatSize
  }
  set repeatSize(size: Vector2Like) {
    this.#repeatSize = checkVector('repeatSize', size)
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.ENTER_TREE) this.#removeHook = redrawEachFrame(this)
    else if (what === NOTIFICATION.EXIT_TREE) this.#removeHook!()
  }

  override [ON_PROCESS](dt: number): void {
    this.#scrollOffset = this.#scrollOffset.add(this.#autoscroll.mul(dt))
  }

  override [ON_REDRAW](): void {
    if (!Number.isFinite(1 / this.globalTransform.determinant)) return
    const viewport = viewportOf(this)
    const shift = parallaxShift(viewport.canvasTransform, viewport.size, this.#scrollScale)
    this.position = spaceUnder(this[RECORD].parent, this).inverse().applyBasis(shift).add(this.#scrollOffset)
    // With no texture, tiling would take the copies' quads away, and the layer would be sorted anew in each frame.
    if (this.#frame || this.#isTiled) this.#drawTexture(viewport)
    drawRepeats(this, this.#repeatSize, viewport.canvasTransform, this.#isTiled ? 1 : 0)
  }

  #drawTexture(viewport: Viewport): void {
    const tile = new Rect2(0, 0, this.#frame?.width, this.#frame?.height)
    let box = this.#boxToFill(viewport, tile)
    if (this.childCount === 0 && tile.width * tile.height > 0) {
      // The GPU's floats are coarse far from the origin, so with no children to carry it keeps up by whole tiles.
      const jump = box.position.div(tile.size).floor().mul(tile.size)
      this.position = this.transform.apply(jump)
      box = new Rect2(box.x - jump.x, box.y - jump.y, box.width, box.height)
    }
    writeTiling(this[RECORD], this.#frame, box, tile, BLEND_NORMAL)
    this.#isTiled = views.quadCount[this[SLOT]] > 0
  }

  #boxToFill({ canvasTransform, visibleRect }: Viewport, tile: Rect2): Rect2 {
    const toOwn = canvasTransform.mul(this.globalTransform).inverse()
    const view = boundsAfter(visibleRect.grow(OVERSCAN), (corner) => toOwn.apply(corner))
    const across = this.#repeat === 'both' || this.#repeat === 'x' ? view : tile
    const down = this.#repeat === 'both' || this.#repeat === 'y' ? view : tile
    return new Rect2(across.x, down.y, across.width, down.height)
  }
}
