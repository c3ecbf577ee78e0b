import { invalid } from '../checks.ts'
import type { Node } from '../scene/node.ts'
import { NOTIFICATION } from '../scene/notifications.ts'
import { Signal } from '../scene/signal.ts'
import type { Placer } from './playback.ts'
import { mixerOf, Sound } from './sound.ts'
import { checkPitch, checkVolume, type Voice } from './voice.ts'

/** What the plain and the positional player share: their settings, and their one voice. */
export class PlayerState {
  readonly finished: Signal
  sound: Sound | null = null
  volume = 1
  pitch = 1
  voice: Voice | null = null
  readonly #node: Node & { autoplay: boolean; bus: string | null }
  readonly #place: Placer | undefined

  constructor(node: Node & { autoplay: boolean; bus: string | null }, place?: Placer) {
    this.finished = new Signal(node)
    this.#node = node
    this.#place = place
  }

  setSound(sound: Sound | null): void {
    if (sound !== null && !(sound instanceof Sound)) throw invalid('sound', 'made by sfx() or music(), or null', sound)
    if (sound !== this.sound) this.stop()
    this.sound = sound
  }

  setVolume(volume: number): void {
    this.volume = checkVolume(volume)
    if (this.voice) this.voice.volume = volume
  }

  setPitch(pitch: number): void {
    this.pitch = checkPitch(pitch)
    if (this.voice) this.voice.pitch = pitch
  }

  play(from: number): void {
    const { sound, volume, pitch } = this
    const owner = this.#node
    const mixer = mixerOf(owner.tree)
    if (!sound) throw invalid(`The sound of ${owner.path}`, 'set before play()', sound)
    this.stop()
    this.voice = mixer.play(sound, { volume, pitch, from, owner, bus: owner.bus ?? undefined }, this.#place)
    this.voice.finished.connect(() => this.finished.emit(), owner)
  }

  stop(): void {
    this.voice?.stop()
    this.voice = null
  }

  notice(what: number): void {
    if (what === NOTIFICATION.ENTER_TREE && this.#node.autoplay && this.sound) this.play(0)
    else if (what === NOTIFICATION.EXIT_TREE) this.stop()
  }
}
