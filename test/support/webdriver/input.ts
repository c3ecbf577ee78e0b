// Playwright's keyboard and mouse, and fingers, as WebDriver actions.
import type { Fingers } from '../test-browser.ts'
import type { Tab } from './driver.ts'

/** WebDriver names these keys by characters for private use: https://w3c.github.io/webdriver/#keyboard-actions */
const KEYS: Record<string, string> = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Alt: '\uE00A',
  Escape: '\uE00C',
  Space: ' ',
  PageUp: '\uE00E',
  PageDown: '\uE00F',
  End: '\uE010',
  Home: '\uE011',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
  Delete: '\uE017',
  Meta: '\uE03D',
}
const BUTTONS = ['left', 'middle', 'right']

function keyValue(name: string): string {
  const key = name.replace(/^(?:Key|Digit)(.)$/, (_, character) => character.toLowerCase())
  const value = key.length === 1 ? key : KEYS[key.replace(/^(Shift|Control|Alt|Meta)Left$/, '$1')]
  if (!value) throw new Error(`Add the key "${name}" to KEYS in test/support/webdriver/input.ts.`)
  return value
}

export function keyboardOf(tab: Tab) {
  const perform = (actions: object[]) => tab.perform([{ type: 'key', id: 'keyboard', actions }])
  const down = (key: string) => ({ type: 'keyDown', value: keyValue(key) })
  const up = (key: string) => ({ type: 'keyUp', value: keyValue(key) })
  return {
    down: (key: string) => perform([down(key)]),
    up: (key: string) => perform([up(key)]),
    press: (chord: string) => perform([...chord.split('+').map(down), ...chord.split('+').toReversed().map(up)]),
    type: (text: string) => perform(text.split('').flatMap((key) => [down(key), up(key)])),
  }
}

export function mouseOf(tab: Tab) {
  const perform = (...actions: object[]) => tab.perform([{ type: 'pointer', id: 'mouse', actions }])
  let position = { x: 0, y: 0 }
  const move = (x: number, y: number) => {
    position = { x: Math.round(x), y: Math.round(y) }
    return { type: 'pointerMove', duration: 0, ...position }
  }
  const change = (type: string, { button = 'left' } = {}) => ({ type, button: BUTTONS.indexOf(button) })
  return {
    move: (x: number, y: number) => perform(move(x, y)),
    down: (options?: object) => perform(change('pointerDown', options)),
    up: (options?: object) => perform(change('pointerUp', options)),
    click: (x: number, y: number, options?: object) =>
      perform(move(x, y), change('pointerDown', options), change('pointerUp', options)),
    wheel: (deltaX: number, deltaY: number) =>
      tab.perform([{ type: 'wheel', id: 'wheel', actions: [{ type: 'scroll', ...position, deltaX, deltaY }] }]),
  }
}

export function fingersOf(tab: Tab): Fingers {
  const perform = (id: number, ...actions: object[]) =>
    tab.perform([{ type: 'pointer', id: `finger ${id}`, parameters: { pointerType: 'touch' }, actions }])
  return {
    down: (id, { x, y }) => perform(id, { type: 'pointerMove', duration: 0, x, y }, { type: 'pointerDown', button: 0 }),
    up: (id) => perform(id, { type: 'pointerUp', button: 0 }),
  }
}
