import type { GameOptions } from '../../game/options.ts'
import type { Module } from '../../modules/module.ts'

export function headlessText(_options: GameOptions): Module {
  return { name: 'text' }
}
