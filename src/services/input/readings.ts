// What an event says about a control.
import type { InputEvent } from '../../core/scene/nodes/callbacks.ts'
import { type InputControl, MOUSE_BUTTONS } from './controls.ts'
import { MOUSE } from './events.ts'

/** A control's new value on one finger, gamepad or other source. */
export type Reading = readonly [control: string, source: number, value: number]

export const isSameControl = (a: Reading, b: Reading): boolean => a[0] === b[0] && a[1] === b[1]

/** The control through which `action` events hold an action. No binding can have this name. */
export const directControl = (action: string): string => `:${action}`

export function readingOf(event: InputEvent): Reading | undefined {
  switch (event.type) {
    case 'keyDown':
    case 'keyUp':
      return event.repeat ? undefined : [event.code, 0, Number(event.type === 'keyDown')]
    case 'pointerDown':
    case 'pointerUp':
    case 'pointerCancel': {
      const control = event.pointer === MOUSE ? MOUSE_BUTTONS[event.button] : 'Touch'
      return [control, event.pointer, Number(event.type === 'pointerDown')]
    }
    case 'wheel': {
      const { deltaX, deltaY } = event
      if (Math.abs(deltaX) > Math.abs(deltaY)) return [deltaX < 0 ? 'WheelLeft' : 'WheelRight', 0, 1]
      return deltaY === 0 ? undefined : [deltaY < 0 ? 'WheelUp' : 'WheelDown', 0, 1]
    }
    case 'gamepad':
      return [event.control, event.gamepad, event.value]
    case 'control':
      return [event.control, 0, event.value]
    case 'action':
      return [directControl(event.action), event.source, event.value]
  }
}

/** A stick or trigger that is no further out than this has been let go. */
export const AT_REST = 0.2
export const HALFWAY = 0.5

/** The events that found their control past halfway already, as most of a stick's do. */
export const continuedPushes: WeakSet<InputEvent> = /* @__PURE__ */ new WeakSet()

/** Whether one push of the event's control may come as many events. */
export const isAnalog = ({ type }: InputEvent): boolean => type === 'gamepad' || type === 'control' || type === 'action'

/** The control that an event pushes past halfway, once for each push, or null: what a "press a key" prompt should bind. */
export function pressedControl(event: InputEvent): InputControl | null {
  const reading = event.type === 'action' || continuedPushes.has(event) ? undefined : readingOf(event)
  return reading && reading[2] > HALFWAY ? (reading[0] as InputControl) : null
}
