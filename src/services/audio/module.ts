import type { Module } from '../../core/modules/module.ts'
import { Token } from '../../core/scene/tree/services.ts'
import type { AudioDevice } from './device.ts'
import { AUDIO_STATE, type AudioOptions, GameAudio } from './game-audio.ts'

/** Provides `tree.audio`. `openDevice` is called when the first sound loads. */
export function audioModule(options: AudioOptions | undefined, openDevice: () => Promise<AudioDevice>): Module {
  return {
    name: 'audio',
    start: {
      servers(context) {
        const audio = new GameAudio(options ?? {}, openDevice)
        const state = audio[AUDIO_STATE]
        context.provide(new Token('audio'), audio)
        context.onFrame('timers', () => state.mixer?.advance())
        context.onStop(() => state.mixer?.close())
      },
    },
  }
}
