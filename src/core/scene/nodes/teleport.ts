import { kernel } from '../../kernel/index.ts'
import type { Node } from './node.ts'
import { INSIDE, isAncestor, type NodeRecord } from './record.ts'
import { RECORD, SLOT } from './symbols.ts'

/** A camera, as a teleport sees it. */
export interface Follower extends Node {
  readonly followTarget: Node | null
  resetSmoothing(): void
}

/** Has a branch drawn where it is, and the cameras that it carries or leads cut to it. */
export function resetInterpolation(top: NodeRecord): void {
  if (!(top.state & INSIDE)) return
  kernel.resetInterpolation(top.slot)
  const isInBranch = (node: Node | null): boolean => !!node && (node[RECORD] === top || isAncestor(top, node[RECORD]))
  for (const camera of top.core!.cameras) {
    if (!isInBranch(camera) && !isInBranch(camera.followTarget)) continue
    kernel.resetInterpolation(camera[SLOT])
    camera.resetSmoothing()
  }
}
