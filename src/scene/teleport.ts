import { kernel } from '../kernel/index.ts'
import type { Camera2D } from './camera2d.ts'
import type { Node } from './node.ts'
import { INSIDE, isAncestor, type NodeRecord } from './record.ts'
import { RECORD, SLOT } from './symbols.ts'

export const camerasInTrees = /* @__PURE__ */ new Set<Camera2D>()

/** Has a branch drawn where it is, and the cameras that it carries or leads cut to it. */
export function resetInterpolation(top: NodeRecord): void {
  if (!(top.state & INSIDE)) return
  kernel.resetInterpolation(top.slot)
  const isInBranch = (node: Node | null): boolean => !!node && (node[RECORD] === top || isAncestor(top, node[RECORD]))
  for (const camera of camerasInTrees) {
    if (!isInBranch(camera) && !isInBranch(camera.followTarget)) continue
    kernel.resetInterpolation(camera[SLOT])
    camera.resetSmoothing()
  }
}
