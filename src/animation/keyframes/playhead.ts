import { checkNumber } from '../../core/checks.ts'
import { SLACK } from '../../core/scene/frame/clock.ts'
import type { Animation, AnimationCall } from './animation.ts'
import type { Binding } from './binding.ts'
import type { Channel } from './channel.ts'
import type { Rig } from './rig.ts'

export interface PlayheadState extends Pick<Playhead, 'name' | 'time' | 'speed' | 'weight' | 'hasEnded' | 'isStopped'> {
  readonly isReturning: boolean
  readonly isFresh: boolean
}

/** One playing of one animation: where it is, and which keys it has passed. */
export class Playhead {
  readonly name: string
  readonly animation: Animation
  time = 0
  speed: number
  /** Its part of the pose that is being faded out. */
  weight = 1
  /** Whether a clip that does not loop has run into its end. */
  hasEnded = false
  /** Whether `stop` has rewound it. The nodes may not be in its pose, so nothing fades from it. */
  isStopped = false
  /** -1 on the way back of a ping-pong. */
  #bounce = 1
  /** Whether the calls at exactly `time` are still to come. */
  #isFresh = true
  #binding: Binding | null = null
  /** For each discrete track, the key that was set last. */
  readonly #keysSet: number[] = []

  constructor(name: string, animation: Animation, speed: number) {
    this.name = name
    this.animation = animation
    this.speed = speed
  }

  /** All that a packed scene needs to go on from here. */
  get state(): PlayheadState {
    const { name, time, speed, weight, hasEnded, isStopped } = this
    return { name, time, speed, weight, hasEnded, isStopped, isReturning: this.#bounce < 0, isFresh: this.#isFresh }
  }

  static from(state: PlayheadState, animation: Animation): Playhead {
    const playhead = new Playhead(state.name, animation, checkNumber('speed', state.speed))
    playhead.seek(checkNumber('time', state.time))
    playhead.weight = checkNumber('weight', state.weight, 0, 1)
    playhead.hasEnded = state.hasEnded
    playhead.isStopped = state.isStopped
    playhead.#bounce = state.isReturning ? -1 : 1
    playhead.#isFresh = state.isFresh
    return playhead
  }

  bindingIn(rig: Rig): Binding {
    if (this.#binding?.isDisposed === false) return this.#binding
    return (this.#binding = rig.bind(this.animation))
  }

  /** Jumps, passing no calls. A time outside a loop is wrapped into it, and any other is clamped. */
  seek(time: number): void {
    this.time = 0
    this.#bounce = 1
    if (time >= 0 && time <= this.animation.length) this.time = time
    else this.advance(time, null)
    this.hasEnded = this.isStopped = false
    this.#isFresh = true
    this.#keysSet.length = 0
  }

  /** Moves by seconds of the clip, and adds the calls that it passes to `due`. Returns whether it looped. */
  advance(step: number, due: Required<AnimationCall>[] | null): boolean {
    if (step === 0) return false
    // The usual step is kept short enough to be inlined, so that it is never put on the heap.
    const time = this.time + step * this.#bounce
    if (!(time > SLACK && time < this.animation.length - SLACK) || this.animation.calls.length > 0)
      return this.#advanceByLegs(step, due)
    this.time = time
    this.#isFresh = this.hasEnded = false
    return false
  }

  #advanceByLegs(step: number, due: Required<AnimationCall>[] | null): boolean {
    const { length, loopMode, calls } = this.animation
    let left = Math.abs(step)
    // However high the speed, the work is at most a few rounds.
    if (left > 4 * length) left = 2 * length + (left % (2 * length) || 0)
    for (let hasLooped = false; ; hasLooped = true) {
      const sign = step > 0 ? this.#bounce : -this.#bounce
      const edge = sign > 0 ? length : 0
      const room = Math.abs(edge - this.time)
      const isShort = left < room - SLACK
      const time = isShort ? this.time + sign * left : edge
      if (due && calls.length > 0) this.#collectCalls(time, sign, due)
      this.time = time
      this.#isFresh = false
      this.hasEnded = !isShort && loopMode === 'none'
      if (isShort || this.hasEnded) return hasLooped
      left = Math.max(0, left - room)
      if (loopMode === 'pingPong') this.#bounce = -this.#bounce
      else this.seek(length - edge)
    }
  }

  /**
   * Sets each discrete track whose latest key is not the one that was set last. One that another clip overrules is set
   * once that has stopped. Call only inside `contain`.
   */
  setDiscreteKeys(binding: Binding, isOverruled?: (channel: Channel) => boolean): void {
    const { discrete } = binding
    for (let i = 0; i < discrete.length && !binding.isDisposed; i++) {
      const { keys } = discrete[i].track.definition
      const time = this.time + SLACK
      const before = this.#keysSet[i] ?? -1
      let index = Math.min(before, keys.length - 1)
      while (index >= 0 && keys[index][0] > time) index--
      while (index + 1 < keys.length && keys[index + 1][0] <= time) index++
      if (isOverruled?.(discrete[i].channel)) index = -1
      this.#keysSet[i] = index
      if (index !== before && index >= 0) discrete[i].channel.set(keys[index][1])
    }
  }

  #collectCalls(to: number, sign: number, due: Required<AnimationCall>[]): void {
    const { calls } = this.animation
    for (let i = 0; i < calls.length; i++) {
      const call = calls[sign > 0 ? i : calls.length - 1 - i]
      const isAhead = (call.time - this.time) * sign > (this.#isFresh ? -SLACK : SLACK)
      if (isAhead && (call.time - to) * sign <= SLACK) due.push(call)
    }
  }
}
