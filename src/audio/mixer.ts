import { ASSET, notLoaded } from '../assets/asset.ts'
import { LOADER } from '../assets/loader.ts'
import { checkKeys } from '../checks.ts'
import { EngineError } from '../errors.ts'
import type { SceneTree } from '../scene/scene-tree.ts'
import { CORE } from '../scene/symbols.ts'
import type { AudioDevice } from './device.ts'
import { AUDIO_STATE, type GameAudio } from './game-audio.ts'
import { type Placer, Playback } from './playback.ts'
import type { Clip, Sound } from './sound.ts'
import type { PlayOptions, Voice } from './voice.ts'

/** What `playMusic` takes. Its `fade` also fades the old track out. */
export type MusicOptions = Pick<PlayOptions, 'volume' | 'pitch' | 'bus' | 'from' | 'fade'>

/** One game's voices, and its device. */
export class Mixer {
  readonly #tree: SceneTree
  readonly #audio: GameAudio
  /** Oldest first. */
  readonly #playbacks = new Set<Playback>()
  /** Those that count towards the voice limit, and any that have ended in this frame. */
  readonly #effects = new Set<Playback>()
  #music: Playback | null = null
  #device: Promise<AudioDevice> | null = null
  #isClosed = false

  constructor(tree: SceneTree) {
    this.#tree = tree
    this.#audio = tree.audio
  }

  get voices(): Voice[] {
    return [...this.#playbacks].filter(({ isPlaying }) => isPlaying).map(({ voice }) => voice)
  }

  get music(): Voice | null {
    return this.#music?.isPlaying ? this.#music.voice : null
  }

  device(): Promise<AudioDevice> {
    this.#requireOpen()
    return (this.#device ??= this.#audio[AUDIO_STATE].openDevice().catch((error: unknown) => {
      // The device's code is fetched on demand, which may work next time.
      this.#device = null
      throw error
    }))
  }

  play(sound: Sound, options: PlayOptions = {}, place?: Placer): Voice {
    const clip = this.#clipOf(sound)
    const { owner = clip.length === Infinity && !clip.isMusic ? this.#tree.currentScene : null } = options
    return this.#start(new Playback(this.#audio, sound, clip, { ...options, owner }, place))
  }

  playMusic(track: Sound, options: MusicOptions = {}): Voice {
    checkKeys('playMusic', options, ['volume', 'pitch', 'bus', 'from', 'fade'])
    const next = new Playback(this.#audio, track, this.#clipOf(track), options)
    const old = this.#music
    if (old?.isPlaying && !old.isFadingOut && old.clip.url === next.clip.url && options.from === undefined) {
      const { volume = old.volume, pitch = old.pitch } = options
      return Object.assign(old.voice, { volume, pitch })
    }
    if (!old?.isFadingOut) old?.stop(options.fade)
    return this.#start((this.#music = next))
  }

  advance(): void {
    if (this.#playbacks.size === 0) return
    // A copy, so that a sound which a `finished` listener starts waits for the next frame.
    for (const playback of Array.from(this.#playbacks)) {
      playback.advance(this.#tree[CORE].clock.frameLength)
      if (!playback.isPlaying) this.#effects.delete(playback)
      if (playback.isSpent) this.#playbacks.delete(playback)
    }
  }

  remix(): void {
    for (const playback of this.#playbacks) playback.remix()
  }

  close(): void {
    this.#isClosed = true
    for (const playback of this.#playbacks) playback.stop()
    // A device that failed to open has been reported by the load that asked for it.
    this.#device?.then((device) => device.close()).catch(() => {})
  }

  /** This game's own copy: another game's would play on that game's device. */
  #clipOf(sound: Sound): Clip {
    this.#requireOpen()
    const loaded = this.#tree.get(LOADER).cache.find(sound[ASSET])
    if (loaded) return loaded.value as Clip
    throw notLoaded(`The sound "${sound.path.slice(0, 200)}"`)
  }

  #start(playback: Playback): Voice {
    this.#playbacks.add(playback)
    if (!playback.clip.isMusic && playback !== this.#music) this.#makeRoomFor(playback)
    if (playback.isPlaying) playback.start()
    return playback.voice
  }

  #makeRoomFor(newcomer: Playback): void {
    const { maxVoices } = this.#audio[AUDIO_STATE]
    if (this.#effects.add(newcomer).size <= maxVoices) return
    let weakest: Playback | undefined
    for (const playback of this.#effects) {
      if (!playback.isPlaying) this.#effects.delete(playback)
      else if (!weakest || playback.priority < weakest.priority) weakest = playback
    }
    if (this.#effects.size <= maxVoices) return
    this.#effects.delete(weakest!)
    weakest!.giveWay()
  }

  #requireOpen(): void {
    if (this.#isClosed) throw new EngineError('GAME_DESTROYED', 'This game has been destroyed, and its audio with it.')
  }
}
