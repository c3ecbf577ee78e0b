// The page and the headless tests start the same game from these.
import type { GameOptions } from 'ironbark'
import { HighScore } from '../../shared/high-score.ts'
import { Meter } from './ui/meter.ts'
import { Title } from './scenes/title.ts'

const actions = {
  left: ['KeyA', 'ArrowLeft', 'PadLeftStickLeft', 'PadLeft'],
  right: ['KeyD', 'ArrowRight', 'PadLeftStickRight', 'PadRight'],
  up: ['KeyW', 'ArrowUp', 'PadLeftStickUp', 'PadUp'],
  down: ['KeyS', 'ArrowDown', 'PadLeftStickDown', 'PadDown'],
  confirm: ['Space', 'Enter', 'PadA', 'PadStart', 'MouseLeft', 'Touch'],
  pause: ['Escape', 'KeyP', 'PadStart'],
} as const

declare module 'ironbark' {
  interface ActionRegistry extends Record<keyof typeof actions, true> {}
}

export const options: GameOptions<Title> = {
  id: 'ironbark-swarm',
  main: Title,
  autoloads: [HighScore, Meter],
  // A square that expands suits a phone held either way up.
  viewport: { width: 720, height: 720, scaleMode: 'expand', maxPixelRatio: 2, background: '#0d1226' },
  input: { actions },
  audio: { buses: { music: 0.5 } },
}
