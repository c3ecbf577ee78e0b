// Which controls are menus. Directions lead into an open menu even when nothing has the focus, and never into a HUD.
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import { childRecords } from '../../core/scene/tree/slot-table.ts'
import { boxOf } from '../layout/layout-box.ts'
import { BOX } from '../symbols.ts'
import { controlOf, type InteractiveControl, selfAndAncestors } from './interactive-control.ts'

const CLOSED = 0

export interface Menu {
  /** Rises each time that a menu comes to the front. */
  rank: number
  /** Where the focus was last, and that control's index among all controls, for when it has gone. */
  last: { readonly control: InteractiveControl; readonly index: number } | null
}

/** The dialog that a control is in. */
export const trapOf = (control: InteractiveControl): InteractiveControl | undefined =>
  selfAndAncestors(control).find((at) => at.trapsFocus)

/** Controls that were placed one by one make a menu if they appeared together. */
function companionsOf(control: InteractiveControl): InteractiveControl[] {
  const { shownInFrame } = control[BOX]
  return childRecords(control[RECORD].parent!)
    .flatMap((sibling) => boxOf(sibling) ?? [])
    .map(controlOf)
    .filter((at) => at.focusMode !== 'none' && at.visible === control.visible && at[BOX].shownInFrame === shownInFrame)
}

/** A menu outlasts being hidden, paused or moved: it is open whenever one of its controls can take the focus. */
export class Menus {
  /** By the control at the top of each. */
  readonly #menus = new WeakMap<InteractiveControl, Menu>()
  #topRank = CLOSED

  /** The menu that a control is in, unless that has been closed. */
  of(control: InteractiveControl): Menu | undefined {
    if (this.#topRank === CLOSED) return undefined
    const top = selfAndAncestors(control).find((at) => this.#menus.has(at) || at.trapsFocus)
    const menu = top && this.#menus.get(top)
    return menu?.rank === CLOSED ? undefined : menu
  }

  /** The foremost of the menus that these controls are in. */
  front(controls: readonly InteractiveControl[]): Menu | undefined {
    let front: Menu | undefined
    for (const control of controls) {
      const menu = this.of(control)
      if (menu && menu.rank > (front?.rank ?? CLOSED)) front = menu
    }
    return front
  }

  /** Makes a menu of the dialog that a control is in, or else of the outermost list or panel. */
  open(control: InteractiveControl): Menu {
    const line = selfAndAncestors(control)
    const group = trapOf(control) ?? [...line].reverse().find((at) => at[BOX].groupsMenu)
    const menu = this.#menus.get(group ?? control) ?? { rank: CLOSED, last: null }
    if (group) for (const inner of line.slice(0, line.indexOf(group))) this.#menus.delete(inner)
    for (const top of group ? [group] : companionsOf(control)) this.#menus.set(top, menu)
    this.raise(menu)
    return menu
  }

  /** A dialog opens as it appears, and a menu that appears again comes to the front. */
  noteShown(control: InteractiveControl): void {
    if (control.trapsFocus) this.open(control)
    else if (this.#menus.has(control)) this.raise(this.of(control))
  }

  raise(menu: Menu | undefined): void {
    if (menu) menu.rank = ++this.#topRank
  }

  close(menu: Menu | undefined): void {
    if (menu) menu.rank = CLOSED
  }
}
