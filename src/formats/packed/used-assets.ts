import { argumentsOf, resourceDeclarationOf } from '../../core/properties/resources.ts'
import { prototypeOf } from '../../core/properties/table.ts'
import type { SceneSource } from '../../core/scene/nodes/scene.ts'
import { ASSET, type Asset, assetOfValue } from '../../resources/assets/asset.ts'
import { collectAssets, isLoadable } from '../../resources/assets/collect.ts'
import { STATE } from './state.ts'
import { isMath, isObject, isTypedArray } from './values/stored-values.ts'

function partsOf(value: object): readonly unknown[] {
  if (STATE in value) return (value as object as SceneSource).assets
  if (resourceDeclarationOf(prototypeOf(value))) return argumentsOf(value)
  return value instanceof Map || value instanceof Set ? [...value] : Object.values(value)
}

/** The assets that some values are, came from or hold. */
export function assetsUsedBy(values: readonly unknown[]): Asset[] {
  const assets = new Set<Asset>()
  const reached = new Set(values)
  for (const value of reached) {
    if (typeof value === 'function') for (const asset of collectAssets(value)) assets.add(asset)
    if (!isObject(value) || isMath(value) || isTypedArray(value)) continue
    const asset = isLoadable(value) ? value[ASSET] : assetOfValue.get(value)
    if (asset) assets.add(asset)
    else for (const part of partsOf(value)) reached.add(part)
  }
  return [...assets]
}
