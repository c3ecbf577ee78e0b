import { BLOCK_SHIFT, SHIFTED } from '../../abi'
import * as columns from '../../core/columns'
import { ABOVE_COLLIDERS, NEW_PLACE, noteMove, SEEN_BLOCK } from '../../core/following'
import { HAS_MOVED } from './abi'
import { firstOnNode } from './colliders'
import { fileMoved, noteChange, tellSolver } from './filing'
import { setOut, spaceAbove } from './placement'
import { Collider, World } from './records'

/** Moves a collider and its node by a global offset, as motion and not as a jump. Call after `catchUp`. */
export function travel(world: World, collider: Collider, x: f64, y: f64): void {
  const slot = collider.slot
  const space = spaceAbove(slot)
  const position = columns.position
  const factor = 1.0 / (space.a * space.d - space.b * space.c)
  const localX = position[slot * 2] + (space.d * x - space.c * y) * factor
  const localY = position[slot * 2 + 1] + (space.a * y - space.b * x) * factor
  if (!(Math.abs(localX) + Math.abs(localY) < Infinity)) return
  position[slot * 2] = localX
  position[slot * 2 + 1] = localY
  // Propagation must see this move, and the world already has.
  columns.dirty[slot] |= SHIFTED
  if (columns.dirtyBlocks[slot >> BLOCK_SHIFT] === 0) columns.dirtyBlocks[slot >> BLOCK_SHIFT] = SEEN_BLOCK
  const isAlone = collider.nextOnNode === null && firstOnNode[slot] === collider.id
  if (!isAlone || columns.following[slot] & ABOVE_COLLIDERS) noteMove(slot, NEW_PLACE)

  setOut(world, collider)
  collider.x = space.globalX(slot)
  collider.y = space.globalY(slot)
  noteChange(world, collider)
  tellSolver(world, collider, HAS_MOVED)
  fileMoved(world, collider)
}
