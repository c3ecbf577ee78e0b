import { assetsModule } from '../../assets/module.ts'
import { asFolder, resolvePath } from '../../assets/paths.ts'
import type { ImageLike } from '../../canvas/texture-page.ts'
import type { GameOptions } from '../../game/options.ts'
import type { Module } from '../../modules/module.ts'
import { LOADING_SCREEN } from '../../scenes/loading-screen.ts'
import { fetchFile } from '../fetch-file.ts'
import { drawSvg } from './draw-svg.ts'
import { loadingBar } from './loading-bar.ts'

export function browserAssets({ assetRoot }: GameOptions, canvas: HTMLCanvasElement): Module {
  const root = asFolder(resolvePath(String(assetRoot || '.'), new URL(document.baseURI)))
  const assets = assetsModule({ root, read: fetchFile, decodeImage })
  return {
    ...assets,
    start: {
      ...assets.start,
      servers(context) {
        if (!context.tree.has(LOADING_SCREEN)) context.provide(LOADING_SCREEN, loadingBar(canvas))
        return assets.start?.servers?.(context)
      },
    },
  }
}

async function decodeImage(bytes: Uint8Array<ArrayBuffer>, url: URL): Promise<ImageLike> {
  const isSvg = /^image\/svg|\.svg$/i.test(url.pathname)
  return createImageBitmap(isSvg ? await drawSvg(bytes, url) : new Blob([bytes]), { premultiplyAlpha: 'premultiply' })
}
