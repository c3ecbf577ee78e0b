import type { GameOptions } from '../../game/options.ts'
import type { Module } from '../../modules/module.ts'

export function browserText(_options: GameOptions, _canvas: HTMLCanvasElement): Module {
  return { name: 'text' }
}
