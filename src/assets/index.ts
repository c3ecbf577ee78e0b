export { Asset, type Loadable } from './asset.ts'
export { type AssetFile, type AssetFormat, AssetFormats } from './format.ts'
export { tex, type TextureAsset } from './texture-asset.ts'
