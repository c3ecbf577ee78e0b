import { rect } from '../../core/math/index.ts'
import { fitScreen } from '../../core/scene/view/screen-fit.ts'
import { FIT, type Viewport } from '../../core/scene/view/viewport.ts'
import type { Screen } from './recording.ts'

export function readScreen(viewport: Viewport): Screen {
  const { canvasSize, pixelRatio, safeRect } = viewport[FIT]
  const { x, y, width, height } = safeRect
  return { width: canvasSize.x, height: canvasSize.y, pixelRatio, safeRect: [x, y, width, height] }
}

export function showScreen(viewport: Viewport, { safeRect, ...metrics }: Screen): void {
  const fit = fitScreen(viewport.designSize, viewport.scaleMode, Infinity, metrics)!
  viewport[FIT] = { ...fit, safeRect: rect(...safeRect) }
  viewport.resized.emit()
}
