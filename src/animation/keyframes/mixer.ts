import { checkNumber } from '../../core/checks.ts'
import { SLACK } from '../../core/scene/frame/clock.ts'
import type { Animation, AnimationCall } from './animation.ts'
import { Playhead, type PlayheadState } from './playhead.ts'
import type { Rig } from './rig.ts'

/** Fades that interrupt fades pile up. Past this many, the faintest clip is dropped. */
const MOST_FADING = 8

export interface MixerState {
  /** The current one, if any, and then those that fade out. */
  readonly clips: readonly PlayheadState[]
  readonly fadeLength: number
  readonly faded: number
}

/** A player's current clip, and those that it is fading in over. */
export class Mixer {
  current: Playhead | null = null
  readonly rig: Rig
  #fading: Playhead[] = []
  #fadeLength = 0
  /** The current clip's part of the pose, from 0 to 1. */
  #faded = 1

  constructor(rig: Rig) {
    this.rig = rig
  }

  get isFading(): boolean {
    return this.#fading.length > 0
  }

  /** Fades to a clip from the present mix, over this many seconds. */
  start(next: Playhead, seconds: number): void {
    const { current } = this
    this.current = next
    if (!current || current.isStopped || seconds === 0) return this.#fadeFromCapture(next)
    for (const playhead of this.#fading) playhead.weight *= 1 - this.#faded
    current.weight = this.#faded
    this.#fading = [...this.#fading, current].sort((a, b) => b.weight - a.weight).slice(0, MOST_FADING)
    this.#fadeLength = seconds
    this.#faded = 0
  }

  /** The pose that a capture fades from has no name, and is left out. */
  get state(): MixerState {
    const clips = [this.current ?? [], this.#fading].flat().filter(({ name }) => name !== '')
    return { clips: clips.map(({ state }) => state), fadeLength: this.#fadeLength, faded: this.#faded }
  }

  restore({ clips, fadeLength, faded }: MixerState, find: (name: string) => Animation): void {
    const [current = null, ...fading] = clips.map((clip) => Playhead.from(clip, find(clip.name)))
    this.current = current
    this.#fading = fading
    this.#fadeLength = checkNumber('fadeLength', fadeLength, 0)
    this.#faded = fading.length > 0 ? checkNumber('faded', faded, 0, 1) : 1
  }

  endFade(): void {
    this.#fading.length = 0
    this.#faded = 1
  }

  #fadeFromCapture({ animation, time, speed }: Playhead): void {
    this.endFade()
    const captured = time === 0 && speed > 0 ? this.rig.capture(animation) : null
    if (!captured) return
    this.#fading = [new Playhead('', captured, 0)]
    this.#fadeLength = captured.length / speed
    this.#faded = 0
  }

  /** Moves every clip on. Only the current one adds its calls to `due`. Returns whether that one looped. */
  advance(seconds: number, due: Required<AnimationCall>[]): boolean {
    const current = this.current!
    if (this.isFading) this.advanceFade(seconds)
    return current.advance(seconds * current.speed, due)
  }

  advanceFade(seconds: number): void {
    for (const playhead of this.#fading) playhead.advance(seconds * playhead.speed, null)
    this.#faded += Math.abs(seconds) / this.#fadeLength
    if (this.#faded >= 1 - SLACK) this.endFade()
  }

  /** Writes the pose. Call only inside `contain`. */
  apply(): void {
    const current = this.current!
    const binding = current.bindingIn(this.rig)
    if (!this.isFading) {
      binding.sample(current.time)
    } else {
      const fading = this.#fading
      binding.beginBlend()
      for (const playhead of fading) playhead.bindingIn(this.rig).beginBlend()
      for (const playhead of fading)
        playhead.bindingIn(this.rig).blend(playhead.time, playhead.weight * (1 - this.#faded))
      binding.blend(current.time, this.#faded)
      // Setters are scripts, so they run once the kernel has finished.
      for (const playhead of fading) if (!binding.isDisposed) playhead.bindingIn(this.rig).flush()
    }
    binding.flush()
    current.setDiscreteKeys(binding)
  }
}
