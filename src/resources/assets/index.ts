import type { Assets } from './assets.ts'

export { Asset, type Loadable } from './asset.ts'
export type { AssetGroup, Assets } from './assets.ts'
export { type AssetFile, type AssetFormat, AssetFormats } from './format.ts'
export { json } from './json-asset.ts'
export { tex, type TextureAsset } from './texture-asset.ts'

declare module '../../core/scene/tree/services.ts' {
  interface TreeServices {
    assets: Assets
  }
}
