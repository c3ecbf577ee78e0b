// The page and the tests start the same game from these.
import type { GameOptions } from 'ironbark'
import { physics } from 'ironbark/physics'
import { Table } from './table.ts'

declare module 'ironbark' {
  interface StorageRegistry {
    best: number
  }
}

export const options: GameOptions<Table> = {
  id: 'ironbark-merge',
  main: Table,
  modules: [physics({ gravity: { x: 0, y: 2200 }, solverIterations: 8 })],
  viewport: { width: 750, height: 1334, maxPixelRatio: 2, background: '#120d2b' },
}
