import { audioModule } from '../../audio/module.ts'
import type { GameOptions } from '../../game/options.ts'
import type { Module } from '../../modules/module.ts'

export function browserAudio({ audio }: GameOptions): Module {
  return audioModule(audio, async () =>
    (await import('./web-audio/web-audio.ts')).openWebAudio(audio?.ambient ?? false),
  )
}
