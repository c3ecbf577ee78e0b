// A node's side of the named layers: it keeps a name, which each tree that it enters turns into a kernel layer.
import { invalid, show } from '../../checks.ts'
import { markDirty, REORDERED, RESTYLED, views } from '../../kernel/index.ts'
import type { TreeCore } from '../tree/tree-core.ts'
import { extrasOf, INSIDE, nodeError, type NodeRecord } from './record.ts'

declare module '../../errors.ts' {
  interface ErrorCodes {
    /** The game's table of layers has no layer of that name. */
    UNKNOWN_LAYER: true
  }
}

/**
 * The game's layer names, as keys. Merge into it to have them checked:
 * `declare module 'ironbark' { interface LayerRegistry extends LayerNames<typeof layers> {} }`.
 */
export interface LayerRegistry {}

/** A name in `LayerRegistry`, or any string while that is empty. */
export type LayerName = [keyof LayerRegistry] extends [never] ? string : keyof LayerRegistry

/** For each game that has a table: the kernel layer for a name that a node asks for. It throws if there is none. */
export const layerFinders: WeakMap<TreeCore, (name: string, record: NodeRecord) => number> =
  /* @__PURE__ */ new WeakMap()

function findLayer(record: NodeRecord, name: string): number {
  const find = layerFinders.get(record.core!)
  if (find) return find(name, record)
  throw nodeError(record, 'UNKNOWN_LAYER', `cannot draw in ${show(name)}. Give the game a layers option.`)
}

export function setDrawLayer(record: NodeRecord, name: string | null): void {
  if (name === (record.extras?.drawLayer ?? null)) return
  if (name !== null && typeof name !== 'string') throw invalid('drawLayer', "a layer's name or null", name)
  views.ownLayer[record.slot] = name !== null && record.state & INSIDE ? findLayer(record, name) : 0
  extrasOf(record).drawLayer = name
  markDirty(record.slot, RESTYLED | REORDERED)
}

/** Looks up the layer of a node that is entering a tree, which may not be the one that it was last in. */
export function resolveDrawLayer(record: NodeRecord): void {
  views.ownLayer[record.slot] = 0
  views.ownLayer[record.slot] = findLayer(record, record.extras!.drawLayer!)
}
