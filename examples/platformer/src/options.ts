// The page and the headless tests start the same game from these.
import type { GameOptions } from 'ironbark'
import { physics } from 'ironbark/physics'
import { tiled } from 'ironbark/tiled'
import { Beetle } from './actors/beetle.ts'
import { Coin } from './actors/coin.ts'
import { Crate } from './actors/crate.ts'
import { Flag } from './actors/flag.ts'
import { Fox } from './actors/fox.ts'
import { Raft } from './actors/raft.ts'
import { Trail } from './trail.ts'
import { TouchControls } from './ui/touch-controls.ts'

const actions = {
  left: ['KeyA', 'ArrowLeft', 'PadLeftStickLeft', 'PadLeft'],
  right: ['KeyD', 'ArrowRight', 'PadLeftStickRight', 'PadRight'],
  down: ['KeyS', 'ArrowDown', 'PadLeftStickDown', 'PadDown'],
  jump: ['Space', 'KeyW', 'ArrowUp', 'PadA'],
} as const

declare module 'ironbark' {
  interface ActionRegistry extends Record<keyof typeof actions, true> {}
}

export const options: GameOptions<Trail> = {
  id: 'ironbark-platformer',
  main: Trail,
  autoloads: [TouchControls],
  modules: [physics({ gravity: { x: 0, y: 1400 } }), tiled({ classes: { Beetle, Coin, Crate, Flag, Fox, Raft } })],
  // A square that expands suits a phone held either way up. The background is the top of the sky.
  viewport: { width: 450, height: 450, scaleMode: 'expand', maxPixelRatio: 2, background: '#58b4ee' },
  input: { actions },
}
