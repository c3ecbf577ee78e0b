// The `ironbark/devtools` entry point.
import type { Game } from '../../hosts/game/game.ts'
import { Devtools, type DevtoolsOptions } from './devtools.ts'

export type { Devtools, DevtoolsOptions }

/** Lays the developer tools over a game in a page, until it is destroyed. In a production build it returns null. */
export function attachDevtools(game: Game, options?: DevtoolsOptions): Devtools | null {
  // Bundlers replace this expression, and then drop all that only the other branch reaches.
  return process.env.NODE_ENV === 'production' ? null : new Devtools(game, options)
}
