// What the plain and the positional player share. One is a `Node` and the other a `Node2D`, so it is no base class.
import { invalid } from '../checks.ts'
import type { Node } from '../scene/node.ts'
import { NOTIFICATION } from '../scene/notifications.ts'
import { Signal } from '../scene/signal.ts'
import { ON_NOTIFICATION } from '../scene/symbols.ts'
import type { Playback } from './playback.ts'
import { mixerOf, Sound } from './sound.ts'
import { checkPitch, checkVolume, type Voice } from './voice.ts'

/** A positional player's `Placer`. */
export const PLACE: unique symbol = Symbol('place')

/** The members of `AudioPlayer` and `AudioPlayer2D`. */
export interface SoundPlayer {
  /** Whether it plays on entering a tree. Default false. */
  autoplay: boolean
  /** The bus of the next `play`. Default null: `'sfx'` or `'music'`, as the sound was made. */
  bus: string | null
  /** What it plays. Changing it stops the player. Default null. */
  sound: Sound | null
  /** Multiplies the amplitude. Default 1. */
  volume: number
  /** Multiplies speed and frequency, from 1/16 to 16. Default 1. */
  pitch: number
  /** True from `play` until the sound finishes or is stopped, also while it is paused. */
  readonly isPlaying: boolean
  /** When the sound reaches its end or gives way at the voice limit. Not after `stop`. */
  readonly finished: Signal
  /** Starts the sound afresh, `from` seconds in (default 0). Throws outside a tree. */
  play(from?: number): void
  /** Stops the sound. */
  stop(): void
}

/** `Base`, with one voice and its settings. */
export function playingSound<T extends Node>(Base: new () => T): new () => T & SoundPlayer {
  class Player extends (Base as new () => Node) implements SoundPlayer {
    autoplay = false
    bus: string | null = null
    readonly #finished = new Signal(this)
    #sound: Sound | null = null
    #volume = 1
    #pitch = 1
    #voice: Voice | null = null

    get sound(): Sound | null {
      return this.#sound
    }
    set sound(sound: Sound | null) {
      if (sound !== null && !(sound instanceof Sound))
        throw invalid('sound', 'made by sfx() or music(), or null', sound)
      if (sound !== this.#sound) this.#silence()
      this.#sound = sound
    }

    get volume(): number {
      return this.#volume
    }
    set volume(volume: number) {
      this.#volume = checkVolume(volume)
      if (this.#voice) this.#voice.volume = volume
    }

    get pitch(): number {
      return this.#pitch
    }
    set pitch(pitch: number) {
      this.#pitch = checkPitch(pitch)
      if (this.#voice) this.#voice.pitch = pitch
    }

    get isPlaying(): boolean {
      return this.#voice?.isPlaying ?? false
    }

    get finished(): Signal {
      return this.#finished
    }

    play(from = 0): void {
      this.#start(from)
    }

    stop(): void {
      this.#silence()
    }

    [PLACE]?(playback: Playback): void

    override [ON_NOTIFICATION](what: number): void {
      if (what === NOTIFICATION.ENTER_TREE && this.autoplay && this.#sound) this.#start(0)
      else if (what === NOTIFICATION.EXIT_TREE) this.#silence()
    }

    #start(from: number): void {
      const mixer = mixerOf(this.tree)
      if (!this.#sound) throw invalid(`The sound of ${this.path}`, 'set before play()', null)
      this.#silence()
      const options = { volume: this.#volume, pitch: this.#pitch, from, owner: this, bus: this.bus ?? undefined }
      this.#voice = mixer.play(this.#sound, options, this[PLACE]?.bind(this))
      this.#voice.finished.connect(() => this.#finished.emit(), this)
    }

    #silence(): void {
      this.#voice?.stop()
      this.#voice = null
    }
  }
  return Player as unknown as new () => T & SoundPlayer
}
