import type { GameOptions } from 'ironbark'
import { modules } from 'ironbark/modules'
import { Level } from './level.ts'

declare module 'ironbark' {
  interface ActionRegistry {
    left: true
    right: true
    follow: true
  }
  interface StorageRegistry {
    best: number
  }
}

/** What the page and the tests both start the game with. */
export const options: GameOptions<Level> = {
  id: 'my-game',
  main: Level,
  modules,
  viewport: { width: 640, height: 360, background: '#18224a' },
  input: {
    actions: {
      left: ['ArrowLeft', 'KeyA', 'PadLeftStickLeft', 'PadLeft'],
      right: ['ArrowRight', 'KeyD', 'PadLeftStickRight', 'PadRight'],
      follow: ['Touch', 'MouseLeft'],
    },
  },
}
