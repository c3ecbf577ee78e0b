import { checkBits } from '../../core/checks.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import { SLOT } from '../../core/scene/nodes/symbols.ts'
import type { Signal } from '../../core/scene/scripts/signal.ts'
import { settingUp } from '../../core/scene/tree/lifecycle.ts'
import { scripts } from '../../core/scene/tree/slot-table.ts'
import { HEARS_BODIES, HEARS_HITBOXES, HITBOX_KIND } from '../../generated/world/collision/abi.ts'
import { NEVER_TRAVELS, SOLID_HITBOX_KIND } from '../../generated/world/collision/abi.ts'
import { collisionKernel } from '../../generated/world/collision/part.ts'
import { readBatch } from '../collision/pieces.ts'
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
  solid = false
  entered: Signal<[other: Hitbox]> | null = null
  exited: Signal<[other: Hitbox]> | null = null
  bodyEntered: Signal<[body: Node2D]> | null = null
  bodyExited: Signal<[body: Node2D]> | null = null
  /** The kernel's serial for it in the overlaps that it has reported and not yet ended. */
  serial = 0

  constructor(hitbox: Hitbox, node: Carrier) {
    this.hitbox = hitbox
    this.node = node
    this.slot = node[SLOT]
    this.id = collisionKernel().createCollider(this.slot)
    this.isFromSetUp = settingUp !== null && node.isInsideTree
    this.nextOnNode = node[NEWEST]
    node[NEWEST] = this
  }

  writeFilter(): void {
    const hears =
      (this.entered || this.exited ? HEARS_HITBOXES : 0) | (this.bodyEntered || this.bodyExited ? HEARS_BODIES : 0)
    const kind = HITBOX_KIND | (this.solid ? SOLID_HITBOX_KIND : 0) | hears
    collisionKernel().filterCollider(this.id, kind, this.layer, this.mask, 0, NEVER_TRAVELS)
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

/** Undefined for a node that has been added but has not been reached by the walk that enters it. */
export function hitboxOn(slot: number, id: number): HitboxRecord | undefined {
  let record = (scripts[slot] as Carrier | undefined)?.[NEWEST]
  while (record && record.id !== id) record = record.nextOnNode
  return record
}

/** What the last query has found, each as `read` gives it for a slot and an id. */
export function readFound<T>(read: (slot: number, id: number) => T | undefined): T[] {
  const words = readBatch()
  const found: T[] = []
  for (let at = 0; at < words.length; at += 2) {
    const each = read(words[at], words[at + 1])
    if (each) found.push(each)
  }
  return found
}

export const foundHitboxes = (): Hitbox[] => readFound((slot, id) => hitboxOn(slot, id)?.hitbox)
