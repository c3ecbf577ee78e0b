// Destroying a renderer gives its GL context up, since a page may hold only a few. A canvas never gets a second one,
// so the next game on that canvas has to bring the first back.
import { EngineError } from '../../core/errors.ts'

/** For each canvas that has had a game: how to revive its context, or null while the game runs. */
const revivals = /* @__PURE__ */ new WeakMap<HTMLCanvasElement, (() => Promise<unknown>) | null>()

/** Browsers ignore a request to restore a context that they took away themselves. */
const MOST_MS_TO_RESTORE = 3000

export function isCanvasClaimed(canvas: HTMLCanvasElement): boolean {
  return revivals.get(canvas) === null
}

/** Reserves a canvas for one renderer, and resolves when its context can be used. */
export async function claimCanvas(canvas: HTMLCanvasElement): Promise<void> {
  const revive = revivals.get(canvas)
  if (isCanvasClaimed(canvas)) {
    throw new EngineError('INVALID_ARGUMENT', 'Another game draws on this canvas. Destroy that, or make a new canvas.')
  }
  revivals.set(canvas, null)
  await revive?.()
}

/** Ends the reservation. Pass the context, if there is one, just before it is given up. */
export function releaseCanvas(canvas: HTMLCanvasElement, gl?: WebGLRenderingContext): void {
  const control = gl?.getExtension('WEBGL_lose_context')
  if (!control) return void revivals.delete(canvas)
  const lost = new Promise((resolve) => {
    const allowRestoring = (event: Event): void => {
      event.preventDefault()
      // The browser looks at the event only once every listener, and its promises, has run.
      setTimeout(resolve)
    }
    canvas.addEventListener('webglcontextlost', allowRestoring, { once: true })
  })
  revivals.set(canvas, async () => {
    await lost
    await new Promise((resolve) => {
      canvas.addEventListener('webglcontextrestored', resolve, { once: true })
      setTimeout(resolve, MOST_MS_TO_RESTORE)
      control.restoreContext()
    })
  })
}
