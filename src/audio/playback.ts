import { checkKeys, checkNumber } from '../checks.ts'
import { clamp } from '../math/index.ts'
import { type Node, recordOf } from '../scene/node.ts'
import { coreOf } from '../scene/record.ts'
import type { AudioBus } from './bus.ts'
import type { Channel, Mix } from './device.ts'
import type { GameAudio } from './game-audio.ts'
import type { Clip, Sound } from './sound.ts'
import { checkPan, checkPitch, checkVolume, type PlayOptions, Voice } from './voice.ts'

/** Keeps rounding from holding a sound for one frame past its end. */
const SLACK = 1e-9

/** Sets a playback's `attenuation` and `pan` from where its source is. */
export type Placer = (playback: Playback) => void

/** The engine's side of a voice. Its state follows from the game's frames alone, and its channel only follows it. */
export class Playback implements Mix {
  readonly voice: Voice
  readonly clip: Clip
  readonly priority: number
  volume: number
  pitch: number
  pan: number
  position: number
  attenuation = 1
  readonly #master: AudioBus
  readonly #bus: AudioBus
  readonly #owner: Node | null
  readonly #place: Placer | undefined
  /** A voice that is `'due'` has ended, and announces that in the next frame. */
  #state: 'playing' | 'due' | 'over' = 'playing'
  #fadeLevel: number
  /** Level per second. Below zero, the voice is on its way out. */
  #fadeRate: number
  #channel: Channel | null = null

  constructor(audio: GameAudio, sound: Sound, clip: Clip, options: PlayOptions, place?: Placer) {
    checkKeys('play', options, ['volume', 'pitch', 'pan', 'bus', 'from', 'fade', 'priority', 'owner'])
    const { volume = 1, pitch = 1, pan = 0, from = 0, fade = 0, owner = null } = options
    const { bus = clip.isMusic ? 'music' : 'sfx', priority = clip.length === Infinity ? 1 : 0 } = options
    if (owner) coreOf(recordOf(owner))
    this.voice = new Voice(sound, this)
    this.clip = clip
    this.priority = checkNumber('priority', priority)
    this.volume = checkVolume(volume)
    this.pitch = checkPitch(pitch)
    this.pan = checkPan(pan)
    this.position = checkNumber('from', from, 0)
    this.#master = audio
    this.#bus = audio.bus(bus)
    this.#owner = owner
    this.#place = place
    this.#fadeLevel = checkNumber('fade', fade, 0) > 0 ? 0 : 1
    this.#fadeRate = fade > 0 ? 1 / fade : 0
  }

  get isPlaying(): boolean {
    return this.#state === 'playing' && !this.#isOrphaned
  }

  get isFadingOut(): boolean {
    return this.#fadeRate < 0
  }

  /** A device runs a little behind the game, so a channel is left to play out after its voice has finished. */
  get isSpent(): boolean {
    return this.#state === 'over' && !this.#channel
  }

  get isPaused(): boolean {
    return this.#master.isPaused || this.#bus.isPaused || (this.#owner !== null && !this.#owner.canProcess)
  }

  get gain(): number {
    if (this.#master.isMuted || this.#bus.isMuted) return 0
    return this.volume * this.#fadeLevel * this.attenuation * this.#bus.volume * this.#master.volume
  }

  get #isOrphaned(): boolean {
    return this.#owner !== null && !this.#owner.isInsideTree
  }

  start(): void {
    this.#place?.(this)
    // Effects that piled up behind a pause would all burst out at its end.
    const isStale = this.isPaused && !this.#owner && !this.clip.isMusic && this.clip.length < Infinity
    if (!isStale) this.#channel = this.clip.open(this.position)
    this.remix()
  }

  remix(): void {
    this.#channel?.update(this)
  }

  advance(seconds: number): void {
    if (this.#isOrphaned) return this.stop()
    if (!this.isPaused) {
      this.#fadeLevel = clamp(this.#fadeLevel + this.#fadeRate * seconds, 0, 1)
      if (this.isFadingOut && this.#fadeLevel < SLACK) return this.stop()
      if (this.#state === 'playing') this.position = Math.min(this.position + seconds * this.pitch, this.clip.length)
      if (this.#state === 'playing' && this.position > this.clip.length - SLACK) this.#state = 'due'
    }
    if (this.#channel?.hasEnded) this.#silence()
    if (this.#state === 'playing') this.#place?.(this)
    this.remix()
    if (this.#state !== 'due') return
    this.#state = 'over'
    if (!this.isFadingOut) this.voice.finished.emit()
  }

  stop(fade = 0): void {
    if (fade > 0 && this.#fadeLevel > 0 && !this.isPaused) {
      this.#fadeRate = -this.#fadeLevel / fade
      return
    }
    this.#state = 'over'
    this.#silence()
  }

  /** Ends the voice early, so that whatever waits for it still hears that it has finished. */
  giveWay(): void {
    this.#state = 'due'
    this.#silence()
  }

  #silence(): void {
    this.#channel?.close()
    this.#channel = null
  }
}
