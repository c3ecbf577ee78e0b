// Turns tracks into the kernel's curves: runs of cubic segments, laid out as assembly/animation/keyframes/abi.ts describes.
import { checkNumber } from '../../core/checks.ts'
import { reals } from '../../core/kernel/arena.ts'
import { angleDifference, easing, type EasingLike } from '../../core/math/index.ts'
import { SLACK } from '../../core/scene/frame/clock.ts'
import { EASING_STEPS, SEGMENT_TABLE } from '../../generated/animation/keyframes/abi.ts'
import { type Animation, TRACKS } from './animation.ts'
import type { KeyframeTrack } from './track.ts'

interface Key {
  time: number
  value: readonly number[]
  ease: EasingLike | number
}

/** The easings that are powers, and so are transitions too. */
const POWER_EASING = /^(quad|cubic|quart|quint)(In|Out|InOut)$/
const POWERS: Record<string, number> = { quad: 2, cubic: 3, quart: 4, quint: 5 }
/** A steeper transition looks the same, and could overflow. */
const LEAST_TRANSITION = 1e-9

const curvesByAnimation = /* @__PURE__ */ new WeakMap<Animation, Curves>()

/** One animation's curves, which are in the kernel for as long as anything uses them. */
export class Curves {
  /** Where each track's curve starts, counted from `address`. */
  readonly offsets = new Map<KeyframeTrack, number>()
  address = 0
  readonly #words: number[] = []
  /** For each easing that needs a table, the segments that use it. */
  readonly #tabled = new Map<EasingLike, number[]>()
  #users = 0

  private constructor(animation: Animation) {
    for (const track of animation[TRACKS]) if (track.components) this.#addCurve(track, animation)
    for (const [ease, segments] of this.#tabled) this.#addTable(ease, segments)
  }

  static of(animation: Animation): Curves {
    let curves = curvesByAnimation.get(animation)
    if (!curves) curvesByAnimation.set(animation, (curves = new Curves(animation)))
    return curves
  }

  retain(): void {
    if (this.#users++ === 0) this.address = reals.store(this.#words)
  }

  release(): void {
    if (--this.#users === 0) reals.release(this.address, this.#words.length)
  }

  #addCurve(track: KeyframeTrack, { length, loopMode }: Animation): void {
    const { interpolation, loopWrap } = track.definition
    const keys = track.definition.keys
      .map(([time, , ease = 1], index): Key => ({ time, value: track.components![index], ease }))
      .filter(({ time }, index) => index === 0 || time <= length + SLACK)
    const count = keys.length
    const wraps = loopMode === 'linear' && loopWrap && keys[0].time >= 0
    const keyAt = (index: number): Key => {
      if (!wraps) return keys[Math.max(0, Math.min(count - 1, index))]
      const laps = Math.floor(index / count)
      const key = keys[index - laps * count]
      return { ...key, time: key.time + laps * length }
    }

    const first = wraps ? -1 : 0
    const last = wraps ? count : count - 1
    // A jump comes a little early, so that rounding cannot hold it back for a frame.
    const lead = interpolation === 'nearest' ? SLACK : 0
    this.offsets.set(track, this.#words.length)
    this.#addHold(-Number.MAX_VALUE, keyAt(first))
    for (let index = first; index <= last; index++) {
      const [from, to] = [keyAt(index), keyAt(index + 1)]
      const isHeld = index === last || interpolation === 'nearest' || from.ease === 0 || to.time - from.time < SLACK
      if (isHeld) this.#addHold(from.time - lead, from)
      else this.#addSegment(track, keyAt(index - 1), from, to, keyAt(index + 2))
    }
    this.#words.push(Infinity)
  }

  #addHold(start: number, { value }: Key): void {
    this.#words.push(start, 0, 1, 0, ...value.flatMap((component) => [component, 0, 0, 0]))
  }

  #addSegment(track: KeyframeTrack, before: Key, from: Key, to: Key, after: Key): void {
    const duration = to.time - from.time
    this.#words.push(from.time, 1 / duration, this.#transitionOf(from.ease), 0)
    from.value.forEach((start, component) => {
      const change = ({ value: a }: Key, { value: b }: Key): number =>
        track.hasAngleKeys ? angleDifference(a[component], b[component]) : b[component] - a[component]
      const rise = change(from, to)
      if (!track.definition.interpolation.startsWith('cubic')) return this.#words.push(start, rise, 0, 0)
      // Catmull-Rom for uneven times: at a key, the slopes on its two sides are weighted each by the other's duration.
      const tangent = (a: Key, b: Key): number => {
        const beside = b.time - a.time
        if (beside < SLACK) return 0
        return ((change(a, b) / beside) * duration * duration + rise * beside) / (beside + duration)
      }
      const [leaving, arriving] = [tangent(before, from), tangent(to, after)]
      return this.#words.push(start, leaving, 3 * rise - 2 * leaving - arriving, leaving + arriving - 2 * rise)
    })
  }

  /** The transition of the segment that is about to be added. One that gets a table has 0. */
  #transitionOf(ease: EasingLike | number): number {
    if (typeof ease === 'number') return ease > 0 ? Math.max(LEAST_TRANSITION, ease) : ease
    if (ease === 'linear') return 1
    const [, curve, mode] = (typeof ease === 'string' && POWER_EASING.exec(ease)) || []
    if (curve) return mode === 'In' ? POWERS[curve] : mode === 'Out' ? 1 / POWERS[curve] : -POWERS[curve]
    if (!this.#tabled.has(ease)) this.#tabled.set(ease, [])
    this.#tabled.get(ease)!.push(this.#words.length)
    return 0
  }

  #addTable(ease: EasingLike, segments: readonly number[]): void {
    const words = this.#words
    for (const segment of segments) words[segment + SEGMENT_TABLE] = words.length - segment
    const curve = easing(ease)
    // The kernel reads one entry past the end.
    for (let step = 0; step <= EASING_STEPS + 1; step++)
      words.push(checkNumber("An easing's result", curve(Math.min(1, step / EASING_STEPS))))
  }
}
