import { kernel } from '../../kernel/index.ts'
import { EXITING } from '../nodes/record.ts'
import { RECORD } from '../nodes/symbols.ts'
import { liveGames } from '../scripts/script-scope.ts'
import { flushDeleteQueue, freeBranch } from './freeing.ts'
import { enterBranch, exitBranch, readyBranch } from './lifecycle.ts'
import { handOverWork } from './own-game.ts'
import { childRecords } from './slot-table.ts'
import type { TreeCore } from './tree-core.ts'

// Call each of these only inside `contain`.

export function startTree(core: TreeCore): void {
  const root = core.tree.root[RECORD]
  liveGames.push(core)
  enterBranch(root, core)
  readyBranch(root)
}

/** Frees all but the root, last first, while the modules still run. */
export function emptyTree(core: TreeCore): void {
  const root = core.tree.root[RECORD]
  // What an exit callback adds to the root from here on does not enter.
  root.state |= EXITING
  for (const child of childRecords(root).reverse()) if (child.parent === root) freeBranch(child)
  handOverWork()
  flushDeleteQueue(core)
}

export function endTree(core: TreeCore): void {
  const root = core.tree.root[RECORD]
  core.destroyed = true
  liveGames.splice(liveGames.indexOf(core), 1)
  exitBranch(root, [])
  flushDeleteQueue(core)
  kernel.destroyTree(root.slot)
  freeBranch(root)
}
