import type { GameOptions } from '../../game/options.ts'
import type { Module } from '../../modules/module.ts'

export function browserInput(_options: GameOptions, _canvas: HTMLCanvasElement): Module {
  return { name: 'input' }
}
