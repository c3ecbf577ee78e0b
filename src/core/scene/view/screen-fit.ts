// How a design resolution is laid on a screen.
import { checkKeys, checkNumber, checkPositive } from '../../checks.ts'
import { Rect2, Vector2 } from '../../math/index.ts'

/**
 * How the design size fills the canvas. `'keep'` shows exactly the design size, between bars. `'expand'` shows more
 * to the right or below in place of bars. `'integer'` is `'keep'` at a whole number of pixels per design pixel.
 * `'resize'` scales nothing: a design pixel is a CSS pixel, so text is as large on a phone as on a desktop.
 */
export type ScaleMode = 'keep' | 'expand' | 'integer' | 'resize'

/** The canvas that a viewport is shown on. Lengths are in CSS pixels. */
export interface ScreenMetrics {
  width: number
  height: number
  /** Device pixels per CSS pixel. Default 1. */
  pixelRatio?: number
  /** How far notches and system bars reach in from each edge. Default 0. */
  insets?: { left?: number; top?: number; right?: number; bottom?: number }
}

export interface ScreenFit {
  /** What is shown, in design pixels. */
  readonly size: Vector2
  readonly safeRect: Rect2
  readonly canvasSize: Vector2
  /** The size of the canvas's backing store. */
  readonly pixelSize: Vector2
  /** The backing pixels that are drawn on. The rest are bars. */
  readonly frame: Rect2
  readonly pixelRatio: number
  readonly pixelScale: number
}

/** More backing pixels than this would cost memory and show nothing, whatever the GPU allows. */
export const LARGEST_SIDE = 8192
/** Keeps rounding from costing an exact fit a whole step of scale. */
const SLACK = 1e-9

/** Null for a screen with no area. */
export function fitScreen(design: Vector2, mode: ScaleMode, maxRatio: number, screen: ScreenMetrics): ScreenFit | null {
  checkKeys('resize', screen, ['width', 'height', 'pixelRatio', 'insets'])
  const { width, height, pixelRatio: deviceRatio = 1, insets = {} } = screen
  const { left = 0, top = 0, right = 0, bottom = 0 } = checkKeys('insets', insets, ['left', 'top', 'right', 'bottom'])
  for (const length of [width, height, left, top, right, bottom]) checkNumber("A screen's size or inset", length, 0)
  checkPositive('pixelRatio', deviceRatio)
  if (width === 0 || height === 0) return null

  const { min, max, floor } = Math
  const pixelRatio = min(deviceRatio, maxRatio, LARGEST_SIDE / max(width, height))
  const canvasSize = new Vector2(width, height)
  const pixelSize = wholePixels(canvasSize.mul(pixelRatio))
  const least = mode === 'resize' ? canvasSize : design
  let pixelScale = min(pixelSize.x / least.x, pixelSize.y / least.y)
  if (mode === 'integer' && pixelScale >= 1) pixelScale = floor(pixelScale + SLACK)

  const expands = mode === 'expand'
  // From the CSS size, so that the pixel ratio has no say in what the game sees.
  const size = expands
    ? new Vector2(max(design.x, (design.y * width) / height), max(design.y, (design.x * height) / width))
    : least
  const drawn = expands || mode === 'resize' ? pixelSize : wholePixels(design.mul(pixelScale))
  const bar = pixelSize.sub(drawn).div(2).floor()
  const frame = new Rect2(bar.x, bar.y, drawn.x, drawn.y)

  const fit = { size, canvasSize, pixelSize, frame, pixelRatio, pixelScale }
  const start = left || top ? canvasToScreen(fit, left, top).clamp(Vector2.ZERO, size) : Vector2.ZERO
  const end = right || bottom ? canvasToScreen(fit, width - right, height - bottom).clamp(start, size) : size
  return { ...fit, safeRect: new Rect2(start.x, start.y, end.x - start.x, end.y - start.y) }
}

export function canvasToScreen(fit: Omit<ScreenFit, 'safeRect'>, x: number, y: number): Vector2 {
  const { size, canvasSize, pixelSize, frame } = fit
  return new Vector2(x, y).mul(pixelSize).div(canvasSize).sub(frame).mul(size).div(frame.size)
}

function wholePixels({ x, y }: Vector2): Vector2 {
  return new Vector2(Math.max(1, Math.round(x)), Math.max(1, Math.round(y)))
}
