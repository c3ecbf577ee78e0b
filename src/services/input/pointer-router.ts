import { Vector2 } from '../../core/math/index.ts'
import { type PointerSignalName, pointerSignals } from '../../core/scene/nodes/pointer-signals.ts'
import type { NodeRecord } from '../../core/scene/nodes/record.ts'
import type { TreeCore } from '../../core/scene/tree/tree-core.ts'
import { MOUSE, type PointerInput } from './events.ts'
import { listenersAt } from './listeners.ts'
import { locate, type Route } from './picking.ts'

interface Pointer {
  readonly id: number
  screen: Vector2
  /** It has left, or an earlier stage has taken it. */
  away?: boolean
  hovered?: NodeRecord
  /** The node that it went down on, which alone hears of it until `buttons` is empty. */
  captor?: NodeRecord
  /** The way to `hovered`. A press keeps it, so that a drag stays in the half of a split screen where it began. */
  route?: Route
  readonly buttons: Set<number>
}

/** A node that is out of reach is told only that something has ended, and gets the screen position for all three. */
function emit(
  record: NodeRecord | undefined,
  name: PointerSignalName,
  { id, screen, route }: Pointer,
  button = 0,
): void {
  const signal = record && pointerSignals.get(record)!.get(name)
  if (!signal) return
  const place = locate(record, screen, route)
  if (place || name === 'exited' || name === 'canceled' || name === 'up') {
    signal.emit({ pointer: id, button, screen, global: screen, local: screen, ...place })
  }
}

/** The picking stage: turns pointer events into nodes' signals, and keeps track of hover and capture. */
export class PointerRouter {
  readonly #core: TreeCore
  readonly #isCovered: (point: Vector2) => boolean
  readonly #pointers = new Map<number, Pointer>()

  constructor(core: TreeCore, isCovered: (point: Vector2) => boolean) {
    this.#core = core
    this.#isCovered = isCovered
  }

  route({ type, pointer: id, button, x, y }: PointerInput, handled: boolean): void {
    const screen = new Vector2(x, y)
    const pointer = this.#pointers.get(id) ?? { id, screen, buttons: new Set() }
    const isCut = type === 'pointerCancel' || type === 'pointerLeave'
    this.#pointers.set(id, pointer)
    pointer.screen = screen
    pointer.away = isCut || (handled && (id !== MOUSE || type === 'pointerMove'))
    if (isCut || (handled && type === 'pointerUp' && pointer.buttons.has(button))) this.#cancel(pointer)
    this.#update(pointer)
    if (!handled) this.#deliver(type, pointer, button)

    if (!isCut && (id === MOUSE || type !== 'pointerUp')) return
    this.#pointers.delete(id)
    emit(pointer.hovered, 'exited', pointer)
  }

  /** Nodes move, hide and pause under a pointer that is still. */
  refresh(): void {
    for (const pointer of this.#pointers.values()) this.#update(pointer)
  }

  #deliver(type: PointerInput['type'], pointer: Pointer, button: number): void {
    const { hovered, buttons } = pointer
    const target = pointer.captor ?? hovered
    if (type === 'pointerMove') emit(target, 'moved', pointer)
    else if (type === 'pointerDown' && target) {
      pointer.captor = target
      buttons.add(button)
      emit(target, 'down', pointer, button)
    } else if (type === 'pointerUp') {
      const isClick = buttons.delete(button) && button === 0
      if (buttons.size === 0) pointer.captor = undefined
      emit(target, 'up', pointer, button)
      if (isClick) emit(hovered, 'clicked', pointer)
    }
  }

  #cancel(pointer: Pointer): void {
    const { captor } = pointer
    pointer.captor = undefined
    pointer.buttons.clear()
    emit(captor, 'canceled', pointer)
  }

  #update(pointer: Pointer): void {
    const { screen, hovered } = pointer
    const isInGame = !pointer.away && this.#core.tree.root.visibleRect.hasPoint(screen)
    const [[top, route] = []] = isInGame ? listenersAt(this.#core, screen) : []
    if (pointer.captor && !locate(pointer.captor, screen, pointer.route)) this.#cancel(pointer)
    const over = top && top === (pointer.captor ?? top) && !this.#isCovered(screen) ? top : undefined
    pointer.hovered = over
    if (over !== hovered) emit(hovered, 'exited', pointer)
    if (!pointer.captor) pointer.route = route
    if (over !== hovered) emit(over, 'entered', pointer)
  }
}
