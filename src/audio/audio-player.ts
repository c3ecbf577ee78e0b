import { Node } from '../scene/node.ts'
import { applyOptions, type Options } from '../scene/options.ts'
import type { Signal } from '../scene/signal.ts'
import { ON_NOTIFICATION } from '../scene/symbols.ts'
import { PlayerState } from './player-state.ts'
import type { Sound } from './sound.ts'

/** Plays one sound. It pauses with the node, and stops when that leaves the tree. */
export class AudioPlayer extends Node {
  /** Whether it plays on entering a tree. Default false. */
  autoplay = false
  /** The bus of the next `play`. Default null: `'sfx'` or `'music'`, as the sound was made. */
  bus: string | null = null
  readonly #state: PlayerState = new PlayerState(this)

  constructor(options?: Options<AudioPlayer>) {
    super()
    applyOptions<AudioPlayer>(this, options)
  }

  /** What it plays. Changing it stops the player. Default null. */
  get sound(): Sound | null {
    return this.#state.sound
  }
  set sound(sound: Sound | null) {
    this.#state.setSound(sound)
  }

  /** Multiplies the amplitude. Default 1. */
  get volume(): number {
    return this.#state.volume
  }
  set volume(volume: number) {
    this.#state.setVolume(volume)
  }

  /** Multiplies speed and frequency, from 1/16 to 16. Default 1. */
  get pitch(): number {
    return this.#state.pitch
  }
  set pitch(pitch: number) {
    this.#state.setPitch(pitch)
  }

  /** True from `play` until the sound finishes or is stopped, also while it is paused. */
  get isPlaying(): boolean {
    return this.#state.voice?.isPlaying ?? false
  }

  /** When the sound reaches its end or gives way at the voice limit. Not after `stop`. */
  get finished(): Signal {
    return this.#state.finished
  }

  /** Starts the sound afresh, `from` seconds in. Throws outside a tree. */
  play(from = 0): void {
    this.#state.play(from)
  }

  /** Stops the sound. */
  stop(): void {
    this.#state.stop()
  }

  override [ON_NOTIFICATION](what: number): void {
    this.#state.notice(what)
  }
}
