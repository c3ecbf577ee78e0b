import type { GameOptions } from '../../game/options.ts'
import type { Module } from '../../modules/module.ts'
import { TEXT_BACKEND } from '../../text/backend.ts'

export function headlessText(_options: GameOptions): Module {
  return { name: 'text', start: { core: (context) => void context.provide(TEXT_BACKEND, null) } }
}
