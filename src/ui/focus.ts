// Which control has the focus, and where a move takes it.
import { checkKeys, invalid } from '../checks.ts'
import type { InputControl } from '../input/controls.ts'
import { STATE } from '../input/input.ts'
import { locate } from '../input/picking.ts'
import { Vector2 } from '../math/index.ts'
import { settleCanvas } from '../scene/frame.ts'
import { joinGroup } from '../scene/groups.ts'
import { contain } from '../scene/script-calls.ts'
import { RECORD } from '../scene/symbols.ts'
import type { TreeCore } from '../scene/tree-core.ts'
import type { Control } from './control.ts'
import { lineage } from './layout-box.ts'
import { nearest } from './nearest.ts'
import { BOX, ON_ACCEPT, ON_FOCUS_WITHIN } from './symbols.ts'

export const FOCUS_MODES = ['none', 'click', 'all'] as const
const MOVES = ['left', 'right', 'up', 'down', 'next', 'previous'] as const

/** What can give a control the focus. `grabFocus` counts as a click. */
export type FocusMode = (typeof FOCUS_MODES)[number]
/** A way for the focus to go. Tab is `'next'`. */
export type FocusMove = (typeof MOVES)[number]
/** The control that each move leads to. One that cannot take the focus passes the move on. */
export type FocusNeighbors = Readonly<Partial<Record<FocusMove, Control>>>

/** The browser must not scroll the page with these while they work the UI. */
const FOCUS_KEYS: InputControl[] = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Space']
/** Keeps controls in tree order. */
const CONTROL_GROUP: unique symbol = Symbol('control')

export function checkNeighbors(neighbors: FocusNeighbors): FocusNeighbors {
  for (const [move, control] of Object.entries(checkKeys('focusNeighbors', neighbors, MOVES))) {
    if (control !== undefined && !control?.[BOX]) throw invalid(`focusNeighbors.${move}`, 'a control', control)
  }
  return Object.freeze({ ...neighbors })
}

/** Call after `settleCanvas`, which alone knows of hidden layers. */
const isInReach = (control: Control): boolean => locate(control[RECORD], Vector2.ZERO) !== null

const canFocus = (control: Control): boolean =>
  control[BOX].gui !== null && control.focusMode !== 'none' && !control[BOX].isDisabled && isInReach(control)

export class Focus {
  readonly #core: TreeCore
  #current: Control | null = null
  /** The control that lost the focus by being disabled. Moves go on from it, so that a gamepad is not stranded. */
  #disabled: Control | null = null
  #showsRing = false

  constructor(core: TreeCore) {
    this.#core = core
  }

  get current(): Control | null {
    const current = this.#current
    return current?.isVisibleInTree && current.canProcess && !current[BOX].isDisabled ? current : null
  }

  /** Whether directions belong to the UI. */
  get isActive(): boolean {
    return this.#current !== null || this.#disabled !== null
  }

  showsRingOn(control: Control): boolean {
    return this.#showsRing && control === this.#current
  }

  add(control: Control): void {
    joinGroup(control[RECORD], CONTROL_GROUP)
    if (control.focusMode === 'all') this.#core.tree.input[STATE].claimed.add('Tab')
  }

  forget(control: Control): void {
    if (control === this.#current || control === this.#disabled) this.give(null, false)
  }

  /** Takes the focus from a control that has been hidden, paused or disabled. */
  check(): void {
    const holder = this.#current ?? this.#disabled
    if (!holder) return
    if (this.#current && this.current && holder.focusMode !== 'none' && isInReach(holder)) return
    contain(settleCanvas, this.#core)
    if (this.#current && canFocus(holder)) return
    this.give(null, false)
    if (!this.#current && holder.focusMode !== 'none' && isInReach(holder)) this.#disabled = holder
  }

  /** Does nothing if the control cannot take the focus. */
  give(control: Control | null, showsRing: boolean): void {
    contain(() => {
      if (control) settleCanvas(this.#core)
      if (control && !canFocus(control)) return
      const old = this.#current
      this.#current = control
      this.#disabled = null
      this.#showsRing = showsRing
      control?.[BOX].redraw()
      if (old && old !== control) {
        old[BOX].redraw()
        old[ON_ACCEPT]('cancel')
        old.focusExited.emit()
      }
      if (!control || control !== this.#current) return
      for (const key of FOCUS_KEYS) this.#core.tree.input[STATE].claimed.add(key)
      if (showsRing) for (const above of lineage(control).slice(1)) above[ON_FOCUS_WITHIN](control)
      if (old !== control) control.focusEntered.emit()
    })
  }

  /** Returns whether there is any control to move among. */
  move(move: FocusMove): boolean {
    contain(settleCanvas, this.#core)
    this.check()
    const from = this.#current ?? this.#disabled
    const target = (from && this.#chosenNeighbor(from, move)) ?? this.#naturalNeighbor(from, move) ?? this.#current
    if (target) this.give(target, true)
    return this.isActive
  }

  #chosenNeighbor(from: Control, move: FocusMove): Control | undefined {
    const seen = new Set<Control>()
    for (let at = from.focusNeighbors[move]; at && !seen.has(at); at = at.focusNeighbors[move]) {
      if (canFocus(at)) return at
      seen.add(at)
    }
    return undefined
  }

  #naturalNeighbor(from: Control | null, move: FocusMove): Control | undefined {
    const trap = lineage(from ?? undefined).find((control) => control.trapsFocus)
    const controls = [...this.#core.groups.records(CONTROL_GROUP)]
      .map(({ node }) => node as Control)
      .filter((at) => at === from || (at.focusMode === 'all' && canFocus(at) && (trap?.isAncestorOf(at) ?? true)))
    if (move !== 'next' && move !== 'previous') return from ? nearest(from, move, controls) : undefined
    if (move === 'previous') controls.reverse()
    return controls[(controls.indexOf(from!) + 1) % controls.length]
  }
}
