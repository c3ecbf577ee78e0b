import { checkNumber, checkPositive } from '../checks.ts'
import { clamp } from '../math/index.ts'
import { Node2D } from '../scene/node2d.ts'
import { applyOptions, type Options } from '../scene/options.ts'
import type { Signal } from '../scene/signal.ts'
import { ON_NOTIFICATION } from '../scene/symbols.ts'
import { viewportOf } from '../scene/viewport.ts'
import type { Playback } from './playback.ts'
import { PlayerState } from './player-state.ts'
import type { Sound } from './sound.ts'

/** As `AudioPlayer`, heard from the middle of the view: quieter with distance, and from the side that it is on. */
export class AudioPlayer2D extends Node2D {
  /** Whether it plays on entering a tree. Default false. */
  autoplay = false
  /** The bus of the next `play`. Default null: `'sfx'` or `'music'`, as the sound was made. */
  bus: string | null = null
  readonly #state: PlayerState = new PlayerState(this, (playback) => this.#place(playback))
  #maxDistance = 2000
  #panStrength = 0.5

  constructor(options?: Options<AudioPlayer2D>) {
    super()
    applyOptions<AudioPlayer2D>(this, options)
  }

  /** The distance, in world pixels, over which it fades evenly to silence. Default 2000. */
  get maxDistance(): number {
    return this.#maxDistance
  }
  set maxDistance(distance: number) {
    this.#maxDistance = checkPositive('maxDistance', distance)
  }

  /** How far it is panned at the edge of the view: 1 is all the way. Default 0.5. */
  get panStrength(): number {
    return this.#panStrength
  }
  set panStrength(strength: number) {
    this.#panStrength = checkNumber('panStrength', strength, 0)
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

  #place(playback: Playback): void {
    const { size, canvasTransform } = viewportOf(this)
    const { globalPosition } = this
    const middle = size.div(2)
    const distance = globalPosition.distanceTo(canvasTransform.applyInverse(middle))
    playback.attenuation = Math.max(0, 1 - distance / this.#maxDistance)
    playback.pan = clamp((canvasTransform.apply(globalPosition).x / middle.x - 1) * this.#panStrength, -1, 1)
  }
}
