import type { Module } from '../../../core/modules/module.ts'
import { assetsModule } from '../../../resources/assets/module.ts'
import { asFolder, resolvePath } from '../../../resources/assets/paths.ts'
import type { ImageLike } from '../../../resources/textures/texture-page.ts'
import type { GameOptions } from '../../game/options.ts'
import { drawSvg } from './draw-svg.ts'
import { readAhead } from './read-ahead.ts'

export function browserAssets({ assetRoot, main, autoloads = [] }: GameOptions): Module[] {
  const root = asFolder(resolvePath(String(assetRoot || '.'), new URL(document.baseURI)))
  const [earlyReads, read] = readAhead(root, [main ?? [], autoloads])
  return [assetsModule({ root, read, decodeImage }), earlyReads]
}

async function decodeImage(bytes: Uint8Array<ArrayBuffer>, url: URL, isData: boolean): Promise<ImageLike> {
  const isSvg = /^image\/svg|\.svg$/i.test(url.pathname)
  return createImageBitmap(
    isSvg ? await drawSvg(bytes, url) : new Blob([bytes]),
    isData ? { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } : { premultiplyAlpha: 'premultiply' },
  )
}
