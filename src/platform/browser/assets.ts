import { assetsModule } from '../../assets/module.ts'
import { asFolder, resolvePath } from '../../assets/paths.ts'
import type { ImageLike } from '../../canvas/texture-page.ts'
import type { GameOptions } from '../../game/options.ts'
import type { Module } from '../../modules/module.ts'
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
