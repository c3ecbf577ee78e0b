// Only an image element decodes SVG, and only from a URL. A strict content security policy refuses the `data:` and
// `blob:` URLs that could carry the bytes in hand, so the element is sent to the file itself, which the browser has.
import { EngineError } from '../../../core/errors.ts'
import { checkImageSize } from '../../../resources/textures/texture-page.ts'
import { memoryCanvas } from '../../render/reduce-image.ts'

/** By URL, the checksum of what the file held when this page first drew it. */
const firstVersions = /* @__PURE__ */ new Map<string, number>()

/** A page never loads an image's URL again, so a file that has changed needs another. */
function urlOfVersion(url: URL, bytes: Uint8Array): string {
  const version = bytes.reduce((sum, byte) => (Math.imul(sum, 16777619) ^ byte) >>> 0, 1)
  if (!firstVersions.has(url.href)) firstVersions.set(url.href, version)
  const versioned = new URL(url)
  if (version !== firstVersions.get(url.href)) versioned.searchParams.set('version', `${version}`)
  return versioned.href
}

async function loadImage(src: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src })
  await image.decode()
  return image
}

/** The view box's size, if the picture states no other: an element would give that one a size of its own choosing. */
function viewBoxSize(text: string): number[] | undefined {
  // A DOMParser would report each of the picture's styles as a breach of the page's policy.
  const root = /<svg\s[^>]*/.exec(text.replace(/<!--.*?-->/gs, ''))?.[0] ?? ''
  if (/\s(width|height)\s*=\s*["'][^"'%]*["']/.test(root)) return undefined
  const viewBox = /\sviewBox\s*=\s*["']\s*([^"']*)/.exec(root)?.[1].split(/[\s,]+/)
  return viewBox?.slice(2, 4).map((side) => Math.round(Number(side)))
}

/** Draws the SVG file that has been read from `url`, at its own size. */
export async function drawSvg(bytes: Uint8Array, url: URL): Promise<OffscreenCanvas> {
  const text = new TextDecoder().decode(bytes)
  const image = await loadImage(url.protocol === 'data:' ? url.href : urlOfVersion(url, bytes))
    // Some servers send SVG as plain bytes, which an element refuses.
    .catch(() => loadImage(`data:image/svg+xml,${encodeURIComponent(text)}`))
    .catch((cause: unknown) => {
      const message =
        "It is not a whole SVG image, or the server must send it as image/svg+xml to suit the page's policy."
      throw new EngineError('ASSET_LOAD_FAILED', message, { cause })
    })
  const [width, height] = viewBoxSize(text) ?? [image.width, image.height]
  checkImageSize({ width, height })
  const context = memoryCanvas(width, height)
  context.drawImage(image, 0, 0, width, height)
  return context.canvas
}
