import { CORE } from '../../core/scene/nodes/symbols.ts'
import type { SceneTree } from '../../core/scene/tree/scene-tree.ts'
import { HEARS_BODIES, SOLID_HITBOX_KIND } from '../../generated/world/collision/abi.ts'
import { hitboxesKernel } from '../../generated/world/hitboxes/part.ts'
import { TileColliders } from '../collision/tile-colliders.ts'
import { reportContacts } from './contacts.ts'

/** Pushes a tree's solid hitboxes apart, unless time stands still, and then reports what touches. */
export function stepHitboxes(tree: SceneTree, dt: number): void {
  const core = tree[CORE]
  const kinds = hitboxesKernel().kindsInWorld(core.id)
  if (kinds & (SOLID_HITBOX_KIND | HEARS_BODIES)) TileColliders.of(core).flush()
  if (kinds & SOLID_HITBOX_KIND && dt > 0) hitboxesKernel().separateHitboxes(core.id, core.passes.runBit)
  reportContacts(tree)
}
