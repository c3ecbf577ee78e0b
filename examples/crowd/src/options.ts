// The page and the headless tests start the same game from these.
import type { GameOptions } from 'ironbark'
import { Muster } from './muster.ts'

const actions = {
  left: ['KeyA', 'ArrowLeft', 'PadLeftStickLeft'],
  right: ['KeyD', 'ArrowRight', 'PadLeftStickRight'],
  up: ['KeyW', 'ArrowUp', 'PadLeftStickUp'],
  down: ['KeyS', 'ArrowDown', 'PadLeftStickDown'],
  attack: ['Space', 'PadA', 'MouseLeft'],
  zoomIn: ['KeyE', 'PadUp'],
  zoomOut: ['KeyQ', 'PadDown'],
  wheelIn: ['WheelUp'],
  wheelOut: ['WheelDown'],
} as const

declare module 'ironbark' {
  interface ActionRegistry extends Record<keyof typeof actions, true> {}
}

export const options: GameOptions<Muster> = {
  id: 'ironbark-crowd',
  main: Muster,
  viewport: { scaleMode: 'resize', maxPixelRatio: 2, background: '#3d6240' },
  input: { actions },
}
