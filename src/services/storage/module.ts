import type { Module } from '../../core/modules/module.ts'
import { Token } from '../../core/scene/tree/services.ts'
import type { StorageBackend } from './backend.ts'
import { GameStorage, type StorageOptions } from './game-storage.ts'

/** Provides `tree.storage`. */
export function storageModule(
  id: string | undefined,
  options: StorageOptions | undefined,
  defaultBackend: () => StorageBackend,
): Module {
  return {
    name: 'storage',
    start: {
      core: (context) => void context.provide(new Token('storage'), new GameStorage(id, options ?? {}, defaultBackend)),
    },
  }
}
