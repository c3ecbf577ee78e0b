import type { Rect2 } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { isShown } from '../../core/scene/nodes/item-rows.ts'
import { requestRedraw } from '../../core/scene/nodes/node-events.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { BEFORE_ADOPTING, CORE, ON_NOTIFICATION, ON_REDRAW, RECORD } from '../../core/scene/nodes/symbols.ts'
import { CustomNode2D } from './custom-node2d.ts'
import { ON_VIEW } from './hooks.ts'
import { seenAreas } from './seen-areas.ts'
import { StripBranch, type Strips } from './strips.ts'

/**
 * The base of a node that is too large to draw whole, such as a map. It keeps strips of quads for what cameras see, and
 * each strip sorts on its own among the node's children. Without `ySort` or a `zIndex`, the children draw in front.
 */
export abstract class StripNode2D extends CustomNode2D {
  static {
    declareBuiltIn(this)
  }

  /** These two are set while the node is in a tree. */
  #branch: StripBranch | null = null
  #removeHook: (() => void) | null = null
  #isFrameDue = false;

  /** Opens, edits and closes strips. `areas` has a rectangle of the node's space for each camera. */
  abstract [ON_VIEW](strips: Strips, areas: readonly Rect2[]): void

  // The kernel counts the branch as a last child. It steps aside for an edit, and is back before the next draw.

  override get children(): readonly Node[] {
    return this.#branch?.isLinked ? Object.freeze(super.children.slice(0, -1)) : super.children
  }

  override get childCount(): number {
    return super.childCount - Number(this.#branch?.isLinked ?? false)
  }

  override add<T extends Node>(child: T, options?: { readableName?: boolean }): T {
    this.#makeWayForChildren()
    return super.add(child, options)
  }

  override moveChild(child: Node, index: number): void {
    this.#makeWayForChildren()
    super.moveChild(child, index)
  }

  [BEFORE_ADOPTING](): void {
    this.#makeWayForChildren()
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.CHILD_ORDER_CHANGED) this.#makeWayForChildren()
    else if (what === NOTIFICATION.ENTER_TREE) this.#start()
    super[ON_NOTIFICATION](what)
    if (what === NOTIFICATION.EXIT_TREE) this.#stop()
  }

  /** Asking anew from here puts the view after every node that moves in its own redraw, as parallax does. */
  override [ON_REDRAW](): void {
    if (this.#branch) requestRedraw(this.#branch[RECORD])
  }

  #start(): void {
    this.#branch = new StripBranch(this[RECORD], () => this.#show())
    this.#removeHook = this.tree[CORE].hooks.add('beforeDraw', () => {
      if (!this.#branch) return
      this.#isFrameDue = true
      requestRedraw(this[RECORD])
    })
  }

  #stop(): void {
    this.#removeHook?.()
    this.#branch?.dispose()
    this.#branch = this.#removeHook = null
  }

  #show(): void {
    const branch = this.#branch!
    branch.setLinked(true)
    if (!this.#isFrameDue) return
    this.#isFrameDue = false
    if (!isShown(this[RECORD])) return
    branch.takeTint()
    if (branch.ySort !== this.ySort) branch.ySort = this.ySort
    this[ON_VIEW](branch, seenAreas(this[RECORD]))
  }

  #makeWayForChildren(): void {
    if (!this.#branch?.isLinked) return
    this.#branch.setLinked(false)
    requestRedraw(this[RECORD])
  }
}
