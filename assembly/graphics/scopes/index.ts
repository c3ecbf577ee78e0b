import { itemParent, layerOf, scopeOf } from '../../core/columns'

export { scopeOf } from '../../core/columns'

/** The scope that a scope lies in, or 0. Call after `propagate`. */
export function outerScope(scope: i32): i32 {
  const above = itemParent[scope]
  return layerOf[above] === layerOf[scope] ? scopeOf[above] : 0
}
