// The page and the tests start the same game from these.
import type { GameOptions } from 'ironbark'
import { ui } from 'ironbark/ui'
import { layers } from './layers.ts'
import { Hud } from './ui/hud.ts'
import { theme } from './ui/theme.ts'
import type { Battlefield } from './world/battlefield.ts'
import { Greenmoor } from './world/maps.ts'

export const options: GameOptions<Battlefield> = {
  main: Greenmoor,
  layers,
  autoloads: [Hud],
  modules: [ui({ theme })],
  viewport: { width: 1280, height: 720, scaleMode: 'expand', maxPixelRatio: 2, background: '#141a1f' },
}
