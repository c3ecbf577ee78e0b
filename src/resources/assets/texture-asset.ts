import { checkKeys } from '../../core/checks.ts'
import type { Rect2 } from '../../core/math/index.ts'
import { type TextureFrame, wholePage } from '../textures/texture-frame.ts'
import { TexturePage } from '../textures/texture-page.ts'
import { checkTextureOptions, FRAME, Texture, type TextureOptions } from '../textures/texture.ts'
import { ASSET, Asset, type Loadable } from './asset.ts'
import type { AssetFile, AssetFormat } from './format.ts'

/** A page of colours has a filter, or leaves it to the viewport. One of `'data'` is linear, and holds the file's numbers. */
export const PAGE_KINDS = [undefined, 'linear', 'nearest', 'data'] as const
type PageKind = (typeof PAGE_KINDS)[number]

const pageFormat: AssetFormat<TexturePage, PageKind> = {
  async load(file, kind) {
    const isData = kind === 'data'
    const page = new TexturePage(await file.image(undefined, { isData }), isData ? 'linear' : kind)
    page.isData = isData
    return page
  },
  // The image stays, so that a sprite which still holds the page goes on drawing it.
  unload: (page) => page.evict(),
}

/** The page of an image that `file` names, shared with every other asset that uses the image in the same way. */
export function loadPage(file: AssetFile, path: string, kind?: PageKind): Promise<TexturePage> {
  return file.load(new Asset(pageFormat, file.resolve(path), kind))
}

const textureFormat: AssetFormat<Texture, TextureOptions> = {
  async load(file, { filter, resolution }) {
    return textureOf(wholePage(await loadPage(file, file.url.href, filter), resolution))
  },
}

export function textureOf(frame: TextureFrame): Texture {
  return new Texture(() => frame)
}

/** Marks a texture as a part of an asset, so that listing the part in `static assets` loads the whole. */
export function partOf(whole: Loadable, part: Texture): Texture {
  return Object.assign(part, { [ASSET]: whole[ASSET] })
}

/** A texture that comes from a file. Once it is loaded, use it as any other. */
export class TextureAsset extends Texture implements Loadable<Texture> {
  readonly [ASSET]: Asset<Texture>

  /** Use `tex()`. */
  constructor(asset: Asset<Texture>) {
    super(() => asset.value[FRAME]())
    this[ASSET] = asset
  }

  override region(region: Rect2): Texture {
    return partOf(this, super.region(region))
  }
}

/** An image file: PNG, JPEG, WebP, AVIF, GIF or SVG. */
export function tex(path: string | URL, options: TextureOptions = {}): TextureAsset {
  checkTextureOptions(checkKeys('tex', options, ['filter', 'resolution']))
  return new TextureAsset(
    new Asset(textureFormat, path, { filter: options.filter, resolution: options.resolution ?? 1 }),
  )
}
