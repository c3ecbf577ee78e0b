// The page and the tests start the same game from these.
import type { GameOptions } from 'ironbark'
import { ui } from 'ironbark/ui'
import { layers } from './layers.ts'
import { Hud } from './ui/hud.ts'
import { theme } from './ui/theme.ts'
import type { Battlefield } from './world/battlefield.ts'
import { Greenmoor } from './world/maps.ts'

const actions = {
  left: ['KeyA', 'PadRightStickLeft'],
  right: ['KeyD', 'PadRightStickRight'],
  up: ['KeyW', 'PadRightStickUp'],
  down: ['KeyS', 'PadRightStickDown'],
  settings: ['Escape', 'PadStart'],
  back: ['PadB'],
} as const

declare module 'ironbark' {
  interface ActionRegistry extends Record<keyof typeof actions, true> {}
}

export const options: GameOptions<Battlefield> = {
  main: Greenmoor,
  layers,
  autoloads: [Hud],
  modules: [ui({ theme })],
  viewport: { scaleMode: 'resize', maxPixelRatio: 2, background: '#141a1f' },
  input: { actions },
}
