// A node's side of the named layers: it keeps a name, which each tree that it enters turns into a kernel layer.
import { invalid, show } from '../checks.ts'
import { markDirty, REORDERED, RESTYLED, setBits, views, Z_ABSOLUTE } from '../kernel/index.ts'
import { INSIDE, nodeError, type NodeRecord, OWN_Z_ABSOLUTE } from './record.ts'
import { RECORD } from './symbols.ts'
import type { TreeCore } from './tree-core.ts'

declare module '../errors.ts' {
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

/** Until some node names a layer, adding nodes need cost these games nothing more. */
let unwatched: Set<TreeCore> | null = /* @__PURE__ */ new Set()

function findLayer(record: NodeRecord, name: string): number {
  const find = layerFinders.get(record.core!)
  if (find) return find(name, record)
  throw nodeError(record, 'UNKNOWN_LAYER', `cannot draw in ${show(name)}. Give the game a layers option.`)
}

export function setDrawLayer(record: NodeRecord, name: string | null): void {
  if (name === record.drawLayer) return
  if (name !== null && typeof name !== 'string') throw invalid('drawLayer', "a layer's name or null", name)
  views.ownLayer[record.slot] = name !== null && record.state & INSIDE ? findLayer(record, name) : 0
  record.drawLayer = name
  writeOrder(record)
  unwatched?.forEach(watchEntries)
  unwatched = null
}

/** Looks up the layer of each node that enters a tree, which may not be the one that it was last in. */
function watchEntries({ tree }: TreeCore): void {
  tree.nodeAdded.connect(
    ({ [RECORD]: record }) => {
      if (record.drawLayer === null || record.slot === 0) return
      views.ownLayer[record.slot] = 0
      writeOrder(record)
      views.ownLayer[record.slot] = findLayer(record, record.drawLayer)
    },
    { owner: null },
  )
}

/** Lets a game's nodes name their layers. Returns a function that forgets the game. */
export function serveLayerNames(core: TreeCore): () => void {
  if (unwatched) unwatched.add(core)
  else watchEntries(core)
  return () => unwatched?.delete(core)
}

export function setZAbsolute(record: NodeRecord, on: boolean): void {
  if (on === ((record.state & OWN_Z_ABSOLUTE) !== 0)) return
  record.state = on ? record.state | OWN_Z_ABSOLUTE : record.state & ~OWN_Z_ABSOLUTE
  writeOrder(record)
}

function writeOrder({ slot, state, drawLayer }: NodeRecord): void {
  setBits(views.look, slot, Z_ABSOLUTE, drawLayer !== null || (state & OWN_Z_ABSOLUTE) !== 0)
  markDirty(slot, RESTYLED | REORDERED)
}
