import { Asset } from '../../resources/assets/asset.ts'
import type { AssetFormat } from '../../resources/assets/format.ts'
import { TEXT_BACKEND } from './backend.ts'
import { Font } from './font.ts'

const SIGNATURES = ['wOF2', 'wOFF', 'OTTO', '\0\x01\0\0', 'true', 'ttcf']

const removers = /* @__PURE__ */ new WeakMap<Font, () => void>()
let families = 0

const webFontFormat: AssetFormat<Font> = {
  async load(file) {
    const bytes = await file.bytes()
    if (!SIGNATURES.includes(String.fromCharCode(...bytes.subarray(0, 4)))) {
      throw new Error('It is not a WOFF2, WOFF, TrueType or OpenType font. For a .fnt file, use bitmapFont().')
    }
    // A name of our own cannot clash with the page's fonts, or with another game's.
    const family = `ironbark-font-${++families}`
    const font = new Font(family)
    const remove = await file.tree.get(TEXT_BACKEND)?.addFont(family, bytes)
    if (remove) removers.set(font, remove)
    return font
  },
  unload: (font) => removers.get(font)?.(),
}

/** A WOFF2, WOFF, TrueType or OpenType file, for a label's `font`. */
export function webFont(path: string | URL): Asset<Font> {
  return new Asset(webFontFormat, path)
}
