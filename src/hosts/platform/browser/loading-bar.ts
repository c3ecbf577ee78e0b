import type { LoadingScreen } from '../../../resources/scene-switching/loading-screen.ts'

/** A load that is over sooner shows nothing, where a bar would only flash. */
const DELAY_MS = 200

/** The default loading screen: a bar over the middle of the canvas. */
export function loadingBar(canvas: HTMLCanvasElement): LoadingScreen {
  const bar = document.createElement('progress')
  bar.className = 'ironbark-loading'
  bar.ariaLabel = 'Loading'
  bar.style.cssText = 'position:fixed;translate:-50% -50%;pointer-events:none;z-index:1'
  return {
    show(fraction) {
      const { x, y, width, height } = canvas.getBoundingClientRect()
      Object.assign(bar.style, { left: `${x + width / 2}px`, top: `${y + height / 2}px`, width: `${width / 3}px` })
      bar.value = fraction
      if (bar.isConnected || !canvas.isConnected) return
      document.body.append(bar)
      bar.animate({ opacity: [0, 1] }, { delay: DELAY_MS, duration: DELAY_MS, fill: 'backwards' })
    },
    hide: () => bar.remove(),
  }
}
