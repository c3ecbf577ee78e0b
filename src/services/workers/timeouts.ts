import { perTree } from '../../core/modules/per-tree.ts'

/**
 * A timeout is all that a worker's speed can change in a game, so a recording holds it. It names the job by one of its
 * groups: that group's number among those in the tree, in the order in which they came.
 */
interface JobTimeouts {
  /** Set by a recorder. */
  note?(group: number): void
  /** Set once the game has had a worker group. Has the job time out, and returns false if there is no such group. */
  repeat?(group: number): boolean
}

export const jobTimeoutsOf = /* @__PURE__ */ perTree((): JobTimeouts => ({}))
