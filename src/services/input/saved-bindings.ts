import { invalid } from '../../core/checks.ts'
import { checkBindings } from './actions.ts'
import type { Binding } from './controls.ts'
import { type Input, STATE } from './input.ts'

const VERSION = 1

/** A player's changes to the bindings, as plain data for `tree.storage`. */
export type SavedBindings = { version: typeof VERSION; actions: Record<string, Binding[]> }

/** The actions that have been rebound. The others are left out, so that they follow the game's defaults as those change. */
export function saveBindings(input: Input): SavedBindings {
  const rebound = [...input[STATE].actions].filter(([, { bindings, defaults }]) => bindings.join() !== defaults.join())
  return { version: VERSION, actions: Object.fromEntries(rebound.map(([name, { bindings }]) => [name, [...bindings]])) }
}

/** Gives each action its saved bindings, or else its defaults. Actions that the game no longer has are passed over. */
export function loadBindings(input: Input, saved: SavedBindings): void {
  if (saved?.version !== VERSION) throw invalid("Saved bindings' version", String(VERSION), saved?.version)
  const { actions } = saved
  if (typeof actions !== 'object' || actions === null) throw invalid("Saved bindings' actions", 'an object', actions)
  const checked = new Map(Object.entries(actions).map(([name, bindings]) => [name, checkBindings(bindings)]))
  for (const [name, action] of input[STATE].actions) action.rebind(checked.get(name) ?? action.defaults)
}

/** Gives every action its default bindings again. */
export function resetBindings(input: Input): void {
  loadBindings(input, { version: VERSION, actions: {} })
}
