// The page and the tests start the same game from these.
import type { GameOptions } from 'ironbark'
import { physics } from 'ironbark/physics'
import { HighScore } from '../../shared/high-score.ts'
import { Table } from './table.ts'

const actions = {
  left: ['KeyA', 'ArrowLeft', 'PadLeftStickLeft', 'PadLeft'],
  right: ['KeyD', 'ArrowRight', 'PadLeftStickRight', 'PadRight'],
  drop: ['Space', 'Enter', 'PadA'],
} as const

declare module 'ironbark' {
  interface ActionRegistry extends Record<keyof typeof actions, true> {}
}

export const options: GameOptions<Table> = {
  id: 'ironbark-merge',
  main: Table,
  autoloads: [HighScore],
  modules: [physics({ gravity: { x: 0, y: 2200 }, solverIterations: 8 })],
  viewport: { width: 750, height: 1334, maxPixelRatio: 2, background: '#120d2b' },
  input: { actions },
}
