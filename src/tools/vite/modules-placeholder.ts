// The `ironbark/modules` entry point. The Vite plugin puts the game's own list in its place.
import { EngineError } from '../../core/errors.ts'
import type { Module } from '../../core/modules/module.ts'

/** The modules in the game's `modules/` folder that are switched on. Pass them as the game's `modules` option. */
export const modules: readonly Module[] = missingPlugin()

function missingPlugin(): never {
  const remedy = "Add ironbark() from 'ironbark/vite' to the plugins in vite.config.ts."
  throw new EngineError('MISSING_MODULE', `Only the Vite plugin can fill in 'ironbark/modules'. ${remedy}`)
}
