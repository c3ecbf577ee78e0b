// What a player sees in place of a game that could not start. It is in every download, since the network may be why.
import { reasonOf } from '../../../core/errors.ts'

/** For each place that shows a message, how to take it away. The place is a canvas, or null for the window. */
const shown = /* @__PURE__ */ new Map<HTMLCanvasElement | null, () => void>()

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  style: string,
  ...content: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag)
  made.style.cssText = style
  made.append(...content)
  return made
}

function panelFor(error: unknown): HTMLElement {
  const retry = element('button', 'font:inherit;padding:.75em 1.5em', 'Try again')
  retry.type = 'button'
  retry.onclick = () => location.reload()
  const heading = element('strong', 'font-size:1.25em', 'The game could not start')
  const content = element('div', 'margin:auto;max-width:36em', heading, element('p', '', reasonOf(error)), retry)
  const panel = element(
    'div',
    'position:fixed;inset:0;z-index:1;display:flex;box-sizing:border-box;padding:1em;overflow:auto;' +
      'overflow-wrap:anywhere;user-select:text;background:#1b1b1f;color:#fff;font:1rem/1.5 system-ui,sans-serif',
    content,
  )
  // A phone shrinks a page that has no viewport tag.
  panel.style.fontSize = `max(1rem, ${16 / Math.min(1, visualViewport?.scale || 1)}px)`
  return Object.assign(panel, { className: 'ironbark-error', role: 'alert', lang: 'en', dir: 'ltr' })
}

/** Lays a panel over its sibling, wherever their offsets start from. */
function cover(panel: HTMLElement, canvas: HTMLCanvasElement): void {
  const { style } = panel
  Object.assign(style, { position: 'absolute', inset: '0 auto auto 0' })
  const [origin, { x, y, width, height }] = [panel.getBoundingClientRect(), canvas.getBoundingClientRect()]
  Object.assign(style, { left: `${x - origin.x}px`, top: `${y - origin.y}px` })
  Object.assign(style, { width: `${width}px`, height: `${height}px`, visibility: width > 0 ? '' : 'hidden' })
}

/** Shows why a start failed, over a canvas for as long as that is in the page, or with null over the whole window. */
export function showStartError(error: unknown, canvas: HTMLCanvasElement | null): void {
  hideStartError(canvas)
  if (canvas && !canvas.isConnected) return
  const panel = panelFor(error)
  const observer = new ResizeObserver(() => (canvas!.isConnected ? cover(panel, canvas!) : hideStartError(canvas)))
  shown.set(canvas, () => {
    observer.disconnect()
    panel.remove()
  })
  // A script in the head may run before there is a body, which is itself a reason to fail.
  if (!canvas) return (document.body ?? document.documentElement).append(panel)
  canvas.after(panel)
  cover(panel, canvas)
  // The page's own size stands for whatever may move the canvas.
  for (const target of [canvas, document.documentElement]) observer.observe(target)
}

export function hideStartError(canvas: HTMLCanvasElement | null): void {
  shown.get(canvas)?.()
  shown.delete(canvas)
}
