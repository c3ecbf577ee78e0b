import type { GameOptions } from '../../game/options.ts'
import type { Module } from '../../modules/module.ts'

export function browserAudio(_options: GameOptions, _canvas: HTMLCanvasElement): Module {
  return { name: 'audio' }
}
