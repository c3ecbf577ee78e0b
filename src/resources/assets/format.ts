import { Registry } from '../../core/modules/registry.ts'
import type { AssetFormat } from './asset.ts'

export type { AssetFile, AssetFormat } from './asset.ts'

/** Formats that assets refer to by name, so that a module can supply them. */
export const AssetFormats: Registry<AssetFormat<unknown, never>> = /* @__PURE__ */ new Registry('asset format', 'core')
