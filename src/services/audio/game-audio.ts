// The part of audio that every game downloads. The mixer arrives with the first sound.
import { checkChoice, checkInteger, checkKeys, invalid } from '../../core/checks.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import type { SceneTree } from '../../core/scene/tree/scene-tree.ts'
import { AudioBus } from './bus.ts'
import type { AudioDevice } from './device.ts'
import { AudioMixer, type MusicOptions } from './mixer.ts'
import { Sound, soundNotLoaded } from './sound.ts'
import type { PlayOptions, Voice } from './voice.ts'

declare module '../../core/scene/tree/services.ts' {
  interface TreeServices {
    audio: GameAudio
  }
}

/** The game's `audio` option. */
export interface AudioOptions {
  /** Buses and their starting volumes. `sfx` and `music` always exist. */
  buses?: Readonly<Record<string, number>>
  /** The most effects that are heard at once. Music does not count. Default 32. */
  maxVoices?: number
  /** On iOS, whether the game obeys the silent switch and lets other apps' sound play on. Default false. */
  ambient?: boolean
}

/** What a game's audio keeps from scripts. */
export const AUDIO_STATE: unique symbol = Symbol('audioState')

interface AudioState {
  readonly maxVoices: number
  readonly openDevice: () => Promise<AudioDevice>
  mixer?: AudioMixer
  /** Sounds' lengths by path, which a recorder keeps and a replay supplies. */
  notedLengths?: Map<string, number>
}

/** Only sounds and players call this, so a game with neither has no mixer to download. */
export function mixerOf(tree: SceneTree): AudioMixer {
  const state = tree.audio[AUDIO_STATE]
  return (state.mixer ??= new AudioMixer(tree, state.maxVoices, state.openDevice))
}

/** `tree.audio`: plays sounds, and is the master bus. */
export class GameAudio extends AudioBus {
  static {
    declareBuiltIn(this)
  }

  readonly [AUDIO_STATE]: AudioState
  readonly #buses = new Map<string, AudioBus>()

  /** Made by the game. */
  constructor(options: AudioOptions, openDevice: () => Promise<AudioDevice>) {
    const { buses, maxVoices = 32 } = checkKeys('audio', options, ['buses', 'maxVoices', 'ambient'])
    const state: AudioState = { maxVoices: checkInteger('maxVoices', maxVoices, 1), openDevice }
    const remix = (): void => state.mixer?.remix()
    super(remix)
    this[AUDIO_STATE] = state
    for (const [name, volume] of Object.entries({ sfx: 1, music: 1, ...buses })) {
      this.#buses.set(name, Object.assign(new AudioBus(remix), { volume }))
    }
  }

  /** The voices that are playing or paused, oldest first, whether or not a device sounds them. */
  get voices(): readonly Voice[] {
    return this[AUDIO_STATE].mixer?.voices ?? []
  }

  /** The voice of the last `playMusic`, while it plays. */
  get music(): Voice | null {
    return this[AUDIO_STATE].mixer?.music ?? null
  }

  /** The bus with this name. */
  bus(name: string): AudioBus {
    return this.#buses.get(name) ?? this.bus(checkChoice('A bus', name, [...this.#buses.keys()]))
  }

  /** Starts a loaded sound. */
  play(sound: Sound, options?: PlayOptions): Voice {
    return this.#mixerFor(sound).play(sound, options)
  }

  /** Replaces the music, which plays on through scene changes and `tree.paused`. The same track just goes on. */
  playMusic(track: Sound, options?: MusicOptions): Voice {
    return this.#mixerFor(track).playMusic(track, options)
  }

  #mixerFor(sound: Sound): AudioMixer {
    if (!(sound instanceof Sound)) throw invalid('A sound', 'made by sfx() or music()', sound)
    const { mixer } = this[AUDIO_STATE]
    if (mixer) return mixer
    throw soundNotLoaded(sound)
  }
}
