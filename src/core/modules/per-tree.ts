import type { TreeCore } from '../scene/tree/tree-core.ts'

/** A getter for what each tree has one of. It is made on first use, so a game that never asks pays nothing. */
export function perTree<T extends object>(make: (core: TreeCore) => T): (core: TreeCore) => T {
  const made = new WeakMap<TreeCore, T>()
  return (core) => made.get(core) ?? made.set(core, make(core)).get(core)!
}
