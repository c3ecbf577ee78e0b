import type { GameOptions } from '../../game/options.ts'
import type { Module } from '../../modules/module.ts'
import { memoryStorage } from '../../storage/backend.ts'
import { storageModule } from '../../storage/module.ts'

export function headlessStorage({ id = 'headless', storage }: GameOptions): Module {
  return storageModule(id, storage, memoryStorage)
}
