// Godot's parallax nodes, which repeat their children where ours repeats a texture.
import { packColor } from '../../core/math/color.ts'
import { Transform2D, Vector2 } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { ON_NOTIFICATION, ON_REDRAW, SLOT } from '../../core/scene/nodes/symbols.ts'
import { viewportOf } from '../../core/scene/view/viewport.ts'
import { redrawEachFrame } from '../../graphics/draw-lists/each-frame.ts'
import { BLEND_MODES, setQuadCount, writeQuad } from '../../graphics/draw-lists/quads.ts'
import { CanvasLayer } from '../../graphics/layers/index.ts'
import { Parallax2D } from '../../graphics/parallax/index.ts'
import { Sprite2D } from '../../graphics/sprites/index.ts'
import { PICTURE } from '../../graphics/sprites/picture.ts'

const MOST_COPIES_ALONG = 64

/** The multiples of `period` that bring a span into a view. */
function shifts(period: number, [start, end]: number[], [viewStart, viewEnd]: number[]): number[] {
  if (!(period > 0)) return [0]
  const first = Math.ceil((Math.min(viewStart, viewEnd) - Math.max(start, end)) / period)
  const last = Math.floor((Math.max(viewStart, viewEnd) - Math.min(start, end)) / period)
  return Array.from({ length: Math.min(last - first + 1, MOST_COPIES_ALONG) }, (_, i) => (first + i) * period)
}

/** Has a node draw copies of its sprites, `period` apart, across the view. */
function drawRepeats(node: Node2D, period: Vector2, toScreen = viewportOf(node).canvasTransform): void {
  const slot = node[SLOT]
  const placed = toScreen.mul(node.globalTransform)
  if (period.equals(Vector2.ZERO) || !Number.isFinite(1 / placed.determinant)) return setQuadCount(slot, 0)
  const [near, far] = [placed.applyInverse(Vector2.ZERO), placed.applyInverse(viewportOf(node).size)]
  const copies = node.children.flatMap((sprite) => {
    if (!(sprite instanceof Sprite2D) || !sprite.visible || sprite.rotation !== 0) return []
    const { frame, flipH, flipV } = sprite[PICTURE]
    if (!frame) return []
    const { x, y, right, bottom } = sprite.getRect()
    const from = sprite.transform.apply({ x: flipH ? right : x, y: flipV ? bottom : y })
    const to = sprite.transform.apply({ x: flipH ? x : right, y: flipV ? y : bottom })
    const shade = sprite.modulate.mul(sprite.selfModulate)
    const [tint, blend] = [packColor(shade.withAlpha(shade.a * sprite.alpha)), BLEND_MODES.indexOf(sprite.blendMode)]
    return shifts(period.y, [from.y, to.y], [near.y, far.y]).flatMap((down) =>
      shifts(period.x, [from.x, to.x], [near.x, far.x])
        .filter((across) => across !== 0 || down !== 0)
        .map((across) => [frame, from.x + across, from.y + down, to.x - from.x, to.y - from.y, tint, blend] as const),
    )
  })
  setQuadCount(slot, copies.length)
  copies.forEach((copy, index) => writeQuad(slot, index, ...copy))
}

/** What Godot's `Parallax2D` becomes. It repeats its sprites, and not `texture`. */
export class RepeatingParallax2D extends Parallax2D {
  static {
    declareBuiltIn(this, { repeatSize: 'vector' })
  }

  /** The distance between copies of its `Sprite2D` children, in pixels. 0 makes none along an axis. Default (0, 0). */
  repeatSize: Vector2 = Vector2.ZERO

  constructor(options?: Options<RepeatingParallax2D>) {
    super()
    applyOptions<RepeatingParallax2D>(this, options)
  }

  override [ON_REDRAW](): void {
    super[ON_REDRAW]()
    if (!this.texture) drawRepeats(this, this.repeatSize)
  }
}

/** A layer behind the world, whose `ParallaxLayer` children scroll with the camera. */
export class ParallaxBackground extends CanvasLayer {
  static {
    declareBuiltIn(this, {
      scrollOffset: 'vector',
      scrollBaseOffset: 'vector',
      scrollBaseScale: 'vector',
      scrollIgnoreCameraZoom: 'boolean',
    })
  }

  /** How far it has scrolled while there is no camera, in pixels. Default (0, 0). */
  scrollOffset: Vector2 = Vector2.ZERO
  /** Added to the scroll, in pixels. Default (0, 0). */
  scrollBaseOffset: Vector2 = Vector2.ZERO
  /** Multiplies the scroll of every layer. Default (1, 1). */
  scrollBaseScale: Vector2 = Vector2.ONE
  /** Whether the layers keep their size as the camera zooms. Default false. */
  scrollIgnoreCameraZoom = false

  constructor(options?: Options<ParallaxBackground>) {
    super({ layer: -100 })
    applyOptions<ParallaxBackground>(this, options)
  }
}

/** A child of a `ParallaxBackground`. It sets its own position and scale, from those that it enters the tree with. */
export class ParallaxLayer extends Node2D {
  static {
    declareBuiltIn(this, {
      motionScale: 'vector',
      motionOffset: 'vector',
      motionMirroring: 'vector',
      'parallax:home': {
        get: (layer) => (layer.isInsideTree ? layer.#home : undefined),
        set(layer, home?: { position: Vector2; scale: Vector2 }) {
          if (!home) return
          layer.position = home.position
          layer.scale = home.scale
        },
      },
    })
  }

  /** Multiplies the background's scroll. Default (1, 1). */
  motionScale: Vector2 = Vector2.ONE
  /** Added to its position, in pixels. Default (0, 0). */
  motionOffset: Vector2 = Vector2.ZERO
  /** The distance between copies of its `Sprite2D` children, in pixels. 0 makes none along an axis. Default (0, 0). */
  motionMirroring: Vector2 = Vector2.ZERO
  #home = { position: Vector2.ZERO, scale: Vector2.ONE }
  #removeHook: (() => void) | null = null

  constructor(options?: Options<ParallaxLayer>) {
    super()
    applyOptions<ParallaxLayer>(this, options)
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.ENTER_TREE) {
      this.#home = { position: this.position, scale: this.scale }
      this.#removeHook = redrawEachFrame(this)
    } else if (what === NOTIFICATION.EXIT_TREE) {
      this.#removeHook!()
      Object.assign(this, this.#home)
    }
  }

  override [ON_REDRAW](): void {
    const background = this.parent
    if (!(background instanceof ParallaxBackground)) return
    const { camera, canvasTransform } = viewportOf(this)
    const scroll = camera ? new Vector2(canvasTransform.tx, canvasTransform.ty) : background.scrollOffset
    const zoom = camera && !background.scrollIgnoreCameraZoom ? (camera.zoom.x + camera.zoom.y) / 2 : 1
    const shift = scroll.mul(background.scrollBaseScale).add(background.scrollBaseOffset).mul(this.motionScale)
    this.position = this.#home.position.add(this.motionOffset).mul(zoom).add(shift)
    this.scale = this.#home.scale.mul(zoom)
    const { offset, scale } = background
    const layer = new Transform2D(scale.x, 0, 0, scale.y, offset.x, offset.y)
    drawRepeats(this, this.motionMirroring, background.followViewport ? canvasTransform.mul(layer) : layer)
  }
}
