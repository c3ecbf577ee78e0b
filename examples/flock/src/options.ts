// The page and the headless tests start the same game from these.
import type { GameOptions } from 'ironbark'
import { Sky } from './sky.ts'

const actions = {
  left: ['KeyA', 'ArrowLeft', 'PadLeftStickLeft'],
  right: ['KeyD', 'ArrowRight', 'PadLeftStickRight'],
  up: ['KeyW', 'ArrowUp', 'PadLeftStickUp'],
  down: ['KeyS', 'ArrowDown', 'PadLeftStickDown'],
} as const

declare module 'ironbark' {
  interface ActionRegistry extends Record<keyof typeof actions, true> {}
}

export const options: GameOptions<Sky> = {
  main: Sky,
  // A square that expands suits a phone held either way up.
  viewport: { width: 720, height: 720, scaleMode: 'expand', maxPixelRatio: 2, background: '#070b1c' },
  input: { actions },
}
