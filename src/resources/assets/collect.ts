import { invalid } from '../../core/checks.ts'
import { MAKE_SCENE, type SceneSource } from '../../core/scene/nodes/scene.ts'
import { ASSET, type Asset, type Loadable } from './asset.ts'

export function isLoadable(value: unknown): value is Loadable {
  return typeof value === 'object' && value !== null && ASSET in value
}

function isCollection(value: object): boolean {
  return Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value) as object)
}

/** The assets in objects and arrays, at any depth, and in the `static assets` of classes and their ancestors. */
export function collectAssets(group: unknown): Asset[] {
  const assets = new Set<Asset>()
  const seen = new Set<object>()
  function visit(value: unknown, where: string): void {
    if (Object(value) !== value) throw invalid(where, "an asset, such as tex('hero.png')", value)
    const holder = value as object
    if (seen.has(holder)) return
    seen.add(holder)
    if (isLoadable(holder)) {
      assets.add(holder[ASSET])
    } else if (typeof holder === 'function') {
      if (!('assets' in holder)) return
      visit(Object.getPrototypeOf(holder), where)
      visit(holder.assets, `${holder.name}.assets`)
    } else if (MAKE_SCENE in holder) {
      visit((holder as SceneSource).assets, where)
    } else if (isCollection(holder)) {
      for (const [key, member] of Object.entries(holder)) visit(member, `${where}.${key}`)
    }
  }
  visit(group, 'assets')
  return [...assets]
}
