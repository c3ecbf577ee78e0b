// The page and the headless tests start the same game from these.
import type { GameOptions } from 'ironbark'
import { Sky } from './sky.ts'

export const options: GameOptions<Sky> = {
  main: Sky,
  viewport: { scaleMode: 'expand', maxPixelRatio: 2, background: '#070b1c' },
}
