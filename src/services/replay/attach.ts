// What a recorder and a replay share.
import { EngineError } from '../../core/errors.ts'
import type { Module, ModuleContext } from '../../core/modules/module.ts'
import { CORE } from '../../core/scene/nodes/symbols.ts'
import type { SceneTree } from '../../core/scene/tree/scene-tree.ts'
import type { StorageOptions } from '../storage/game-storage.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** A recorder or a replay was used with no game or a second one, or a replayed game was stepped by other means. */
    REPLAY_MISUSED: true
  }
}

/** The game options that a recorder or a replay changes. It passes the others on. */
export interface ReplayableOptions {
  seed?: number
  modules?: readonly Module[]
  storage?: StorageOptions
}

export const misuse = (message: string): EngineError => new EngineError('REPLAY_MISUSED', message)

/** Both use one name, so that the other modules start in the same order under either. */
export function withModule(
  { modules = [] }: ReplayableOptions,
  core: (context: ModuleContext) => void,
  servers: (context: ModuleContext) => void,
): Module[] {
  return [...modules, { name: 'replay', needs: ['assets', 'audio', 'input'], start: { core, servers } }]
}

/** Whether the game is still starting its modules or loading its first scene, so that no script has run yet. */
export function isStarting(tree: SceneTree): boolean {
  const { currentScene, stepping } = tree[CORE]
  return tree.frameCount === 0 && !currentScene && !stepping
}

/** Resolves once every script that awaits something which has ended has run on. */
export const scriptsResumed = (): Promise<void> => new Promise((resolve) => setTimeout(resolve))
