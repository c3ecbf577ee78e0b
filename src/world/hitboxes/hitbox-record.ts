import { checkBits } from '../../core/checks.ts'
import { viewOf } from '../../core/kernel/index.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import { SLOT } from '../../core/scene/nodes/symbols.ts'
import type { Signal } from '../../core/scene/scripts/signal.ts'
import { settingUp } from '../../core/scene/tree/lifecycle.ts'
import { scripts } from '../../core/scene/tree/slot-table.ts'
import { hitboxesKernel } from '../../generated/world/hitboxes/part.ts'
import type { Hitbox } from './hitbox.ts'

/** A node's newest hitbox. Only its node holds a hitbox, so neither needs a clean-up when the node is freed. */
const NEWEST: unique symbol = Symbol('hitbox')
type Carrier = Node & { [NEWEST]?: HitboxRecord }

/** The engine's side of a hitbox. */
export class HitboxRecord {
  readonly hitbox: Hitbox
  readonly node: Node
  /** The node's, until it is freed. */
  readonly slot: number
  /** The kernel's name for it, until the node is freed. */
  readonly id: number
  readonly nextOnNode: HitboxRecord | undefined
  /** Whether an `enterTree` or `ready` made it for a node in the tree, as a packed copy's would again. */
  readonly isFromSetUp: boolean
  layer = 1
  mask = 1
  enabled = true
  entered: Signal<[other: Hitbox]> | null = null
  exited: Signal<[other: Hitbox]> | null = null
  /** The kernel's serial for it in the overlaps that it has reported and not yet ended. */
  serial = 0

  constructor(hitbox: Hitbox, node: Carrier) {
    this.hitbox = hitbox
    this.node = node
    this.slot = node[SLOT]
    this.id = hitboxesKernel().createHitbox(this.slot)
    this.isFromSetUp = settingUp !== null && node.isInsideTree
    this.nextOnNode = node[NEWEST]
    node[NEWEST] = this
  }

  writeFilter(): void {
    hitboxesKernel().filterHitbox(
      this.id,
      this.layer,
      this.entered || this.exited ? this.mask : 0,
      Number(this.enabled),
    )
  }
}

/** Oldest first. */
export function hitboxesOf(node: Carrier): HitboxRecord[] {
  const records: HitboxRecord[] = []
  for (let record = node[NEWEST]; record; record = record.nextOnNode) records.push(record)
  return records.reverse()
}

/** Signed, as the kernel takes them. */
export function checkLayers(what: string, bits: number): number {
  return checkBits(what, bits) | 0
}

/** Undefined for id 0, and for a node that has been added but has not been reached by the walk that enters it. */
export function hitboxOn(slot: number, id: number): HitboxRecord | undefined {
  let record = (scripts[slot] as Carrier | undefined)?.[NEWEST]
  while (record && record.id !== id) record = record.nextOnNode
  return record
}

/** The result of the kernel query that has just returned this count. */
export function foundHitboxes(count: number): Hitbox[] {
  const hitboxes: Hitbox[] = []
  if (count === 0) return hitboxes
  const ids = viewOf(Int32Array, hitboxesKernel().foundHitboxes())
  for (let i = 0; i < count; i++) {
    const record = hitboxOn(hitboxesKernel().nodeOfHitbox(ids[i]), ids[i])
    if (record) hitboxes.push(record.hitbox)
  }
  return hitboxes
}
