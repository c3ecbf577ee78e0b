import { checkChoice, checkKeys, checkPositive } from '../../checks.ts'
import { Color, type ColorLike, Rect2, Transform2D, Vector2, type Vector2Like } from '../../math/index.ts'
import { declareBuiltIn } from '../../properties/table.ts'
import { Node } from '../nodes/node.ts'
import type { NodeRecord } from '../nodes/record.ts'
import { RECORD } from '../nodes/symbols.ts'
import { Signal } from '../scripts/signal.ts'
import type { Camera2D } from './camera2d.ts'
import { canvasToScreen, fitScreen, type ScaleMode, type ScreenFit, type ScreenMetrics } from './screen-fit.ts'

/** The enabled cameras in a viewport. The first is current. */
export const CAMERAS: unique symbol = Symbol('cameras')
/** A camera's transform from the world to a viewport of a given size. */
export const VIEW_TRANSFORM: unique symbol = Symbol('viewTransform')
/** How a viewport lies on its canvas. Replaced, never edited. */
export const FIT: unique symbol = Symbol('fit')
/** Keeps a viewport's backing store within the longest side that the device allows. */
export const LIMIT_SIDE: unique symbol = Symbol('limitSide')

export type { ScaleMode, ScreenMetrics }

/** The game's screen. */
export interface ViewportOptions {
  /** The design width, in the game's pixels. Default 1280. */
  width?: number
  /** The design height. Default 720. */
  height?: number
  /** How the design size fills the canvas. Default `'keep'`. */
  scaleMode?: ScaleMode
  /** Whether textures are drawn with hard edges, and the view moves by whole pixels of the canvas. Default false. */
  pixelArt?: boolean
  /** The most backing pixels per CSS pixel. 2 spares the GPU on dense phone screens. Default: no limit. */
  maxPixelRatio?: number
  /** The colour behind everything. Default black. */
  background?: ColorLike
}

/** A screen that nodes are drawn on. Screen coordinates are in design pixels, from its top left corner. */
export class Viewport extends Node {
  static {
    declareBuiltIn(this, {
      background: 'color',
      designSize: { stored: false, hidden: true },
      scaleMode: { stored: false, hidden: true },
      pixelArt: { stored: false, hidden: true },
    })
  }

  readonly [CAMERAS]: Camera2D[] = [];
  [FIT]: ScreenFit
  /** The size that the game was designed for. */
  readonly designSize: Vector2
  /** How the design size fills the canvas. */
  readonly scaleMode: ScaleMode
  /** Whether textures are drawn with hard edges, and the view moves by whole pixels of the canvas. */
  readonly pixelArt: boolean
  /** After `size`, `safeRect` or `pixelScale` changes. In a page it comes before the frame's scripts run. */
  readonly resized: Signal = new Signal(this)
  /** On the root, when the GPU is back after a loss, which has wiped whatever was drawn on it only once. */
  readonly contextRestored: Signal = new Signal(this)
  readonly #maxPixelRatio: number
  #largestSide = Infinity
  #background: Color

  constructor(options: ViewportOptions = {}) {
    checkKeys('viewport', options, ['width', 'height', 'scaleMode', 'pixelArt', 'maxPixelRatio', 'background'])
    const { width = 1280, height = 720, scaleMode = 'keep', pixelArt = false } = options
    const { maxPixelRatio = Infinity, background = 0 } = options
    super()
    this.designSize = new Vector2(checkPositive('viewport.width', width), checkPositive('viewport.height', height))
    this.scaleMode = checkChoice('viewport.scaleMode', scaleMode, ['keep', 'expand', 'integer', 'resize'])
    this.pixelArt = pixelArt
    if (maxPixelRatio !== Infinity) checkPositive('viewport.maxPixelRatio', maxPixelRatio)
    this.#maxPixelRatio = maxPixelRatio
    this.#background = Color.from(background)
    this[FIT] = fitScreen(this.designSize, scaleMode, maxPixelRatio, { width, height })!
  }

  /** The size of what is shown, in design pixels. Only `'expand'` and `'resize'` make it differ from `designSize`. */
  get size(): Vector2 {
    return this[FIT].size
  }

  /** What is shown, in screen coordinates. */
  get visibleRect(): Rect2 {
    return new Rect2(0, 0, this.size.x, this.size.y)
  }

  /** The part of `visibleRect` that no notch or system bar covers. */
  get safeRect(): Rect2 {
    return this[FIT].safeRect
  }

  /** Backing pixels per CSS pixel: the device's ratio, up to `maxPixelRatio`. */
  get pixelRatio(): number {
    return this[FIT].pixelRatio
  }

  /** Backing pixels per design pixel. */
  get pixelScale(): number {
    return this[FIT].pixelScale
  }

  /** Fits the viewport to a canvas. A page calls this itself; a headless test may too. A size of zero is ignored. */
  resize(screen: ScreenMetrics): void {
    const fit = this.#fitTo(screen)
    if (fit) this.#setFit(fit)
  }

  [LIMIT_SIDE](side: number): void {
    this.#largestSide = side
    const { canvasSize, pixelSize, pixelRatio, safeRect } = this[FIT]
    if (Math.max(pixelSize.x, pixelSize.y) <= side) return
    this.#setFit({ ...this.#fitTo({ width: canvasSize.x, height: canvasSize.y, pixelRatio })!, safeRect })
  }

  #fitTo(screen: ScreenMetrics): ScreenFit | null {
    const maxRatio = Math.min(this.#maxPixelRatio, this.#largestSide / Math.max(screen?.width, screen?.height))
    return fitScreen(this.designSize, this.scaleMode, maxRatio, screen)
  }

  #setFit(fit: ScreenFit): void {
    const old = this[FIT]
    this[FIT] = fit
    const isSame = fit.size.equals(old.size) && fit.safeRect.equals(old.safeRect) && fit.pixelScale === old.pixelScale
    if (!isSame) this.resized.emit()
  }

  /** From CSS pixels, relative to the canvas's content box, to screen coordinates. Bars lie outside `visibleRect`. */
  canvasToScreen(point: Vector2Like): Vector2 {
    return canvasToScreen(this[FIT], point.x, point.y)
  }

  /** The reverse of `canvasToScreen`, for laying HTML over the game. */
  screenToCanvas(point: Vector2Like): Vector2 {
    const { size, canvasSize, pixelSize, frame } = this[FIT]
    return frame.size.mul(point).div(size).add(frame).mul(canvasSize).div(pixelSize)
  }

  /** The colour behind everything. */
  get background(): Color {
    return this.#background
  }
  set background(color: ColorLike) {
    this.#background = Color.from(color)
  }

  /** The current camera. With none, world and screen coordinates are the same. */
  get camera(): Camera2D | null {
    return this[CAMERAS][0] ?? null
  }

  /** From world to screen coordinates. */
  get canvasTransform(): Transform2D {
    return this.camera?.[VIEW_TRANSFORM](this.size) ?? Transform2D.IDENTITY
  }

  /** The point of the world that is shown at a point of the screen. */
  screenToWorld(point: Vector2Like): Vector2 {
    return this.canvasTransform.applyInverse(point)
  }

  /** Where a point of the world is shown. */
  worldToScreen(point: Vector2Like): Vector2 {
    return this.canvasTransform.apply(point)
  }
}

/** The nearest viewport above a node that is inside a tree, or the root itself. */
export function viewportOf(node: Node): Viewport {
  let at: NodeRecord | null = node[RECORD].parent
  while (at && !(at.node instanceof Viewport)) at = at.parent
  return (at?.node as Viewport | undefined) ?? node.tree.root
}
