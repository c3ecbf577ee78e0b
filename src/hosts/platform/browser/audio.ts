import type { Module } from '../../../core/modules/module.ts'
import { audioModule } from '../../../services/audio/module.ts'
import type { GameOptions } from '../../game/options.ts'

export function browserAudio({ audio }: GameOptions): Module {
  return audioModule(audio, async () =>
    (await import('./web-audio/web-audio.ts')).openWebAudio(audio?.ambient ?? false),
  )
}
