import { clamp } from '../../../core/math/index.ts'
import { CORE } from '../../../core/scene/nodes/symbols.ts'
import type { ScreenMetrics, Viewport } from '../../../core/scene/view/viewport.ts'

const SIDES = ['top', 'right', 'bottom', 'left'] as const

/** Keeps a viewport fitted to its canvas, from now on, and returns a function that stops doing so. */
export function fitToCanvas(viewport: Viewport, canvas: HTMLCanvasElement): () => void {
  const { x: width, y: height } = viewport.designSize
  const { style } = canvas
  const { contain, containIntrinsicSize, aspectRatio } = style
  // Layout takes the design size for the canvas's own, so a new backing store never changes its CSS size.
  style.contain = 'size'
  style.containIntrinsicSize = `${width}px ${height}px`
  if (!/^\d/.test(getComputedStyle(canvas).aspectRatio)) style.aspectRatio ||= `auto ${width}/${height}`

  // Only CSS can read the safe area. This covers the window, with the insets as its padding.
  const probe = document.documentElement.appendChild(document.createElement('div'))
  const padding = SIDES.map((side) => `env(safe-area-inset-${side})`).join(' ')
  probe.style.cssText = `position:fixed;inset:0;visibility:hidden;padding:${padding}`

  let ratio = devicePixelRatio
  const refit = (): void => {
    ratio = devicePixelRatio
    if (canvas.clientWidth > 0) viewport.resize(measure(canvas, probe))
  }
  const observer = new ResizeObserver(refit)
  observer.observe(canvas)
  observer.observe(probe)
  // Turning a phone upside down moves its notch and resizes nothing.
  addEventListener('orientationchange', refit)
  // Reading the ratio needs no layout, and a media query on it does not always fire inside a frame.
  const stopPolling = viewport.tree[CORE].hooks.add('poll', () => ratio === devicePixelRatio || refit())
  viewport.resize({ width, height, pixelRatio: ratio })
  refit()

  return () => {
    observer.disconnect()
    removeEventListener('orientationchange', refit)
    stopPolling()
    probe.remove()
    Object.assign(style, { contain, containIntrinsicSize, aspectRatio })
  }
}

function measure(canvas: HTMLCanvasElement, probe: HTMLElement): ScreenMetrics {
  const style = getComputedStyle(canvas)
  const pixels = (property: string, of = style): number => parseFloat(of.getPropertyValue(property)) || 0
  const edge = (side: string): number => pixels(`padding-${side}`) + pixels(`border-${side}-width`)
  const contentLength = (property: string, start: string, end: string): number =>
    Math.max(0, pixels(property) - (style.boxSizing === 'border-box' ? edge(start) + edge(end) : 0))

  const box = canvas.getBoundingClientRect()
  const windowBox = probe.getBoundingClientRect()
  const insets: ScreenMetrics['insets'] = {}
  for (const side of SIDES) {
    const inset = pixels(`padding-${side}`, getComputedStyle(probe))
    const gap = (box[side] - windowBox[side]) * (side === 'top' || side === 'left' ? 1 : -1) + edge(side)
    insets[side] = clamp(inset - gap, 0, inset)
  }
  return {
    width: contentLength('width', 'left', 'right'),
    height: contentLength('height', 'top', 'bottom'),
    pixelRatio: devicePixelRatio,
    insets,
  }
}
