import { ints, reals } from '../../core/kernel/arena.ts'
import { views } from '../../core/kernel/index.ts'
import { ANGULAR, WIRE_WORDS } from '../../generated/animation/keyframes/abi.ts'
import { keyframesKernel } from '../../generated/animation/keyframes/part.ts'
import type { AdaptedTrack } from './adapt.ts'
import type { Channel } from './channel.ts'
import { Curves } from './curves.ts'

/** A track, and the property that it has been found to mean. */
export interface BoundTrack extends AdaptedTrack {
  readonly channel: Channel
}

/** One animation's tracks, wired in the kernel to one set of nodes. */
export class Binding {
  /** The tracks whose values are set as they stand. */
  readonly discrete: readonly BoundTrack[]
  /** A script that a setter runs may free a target, and that ends the binding. */
  isDisposed = false
  readonly #continuous: readonly BoundTrack[]
  readonly #flushed: readonly BoundTrack[]
  readonly #curves: readonly Curves[]
  readonly #wires: number
  readonly #wiresEnd: number
  /** The address of a number for each wire, from the first time that it is blended. */
  #shares = 0

  constructor(tracks: readonly BoundTrack[]) {
    this.#curves = [...new Set(tracks.map(({ animation }) => Curves.of(animation)))]
    for (const curves of this.#curves) curves.retain()
    this.discrete = tracks.filter(({ track }) => !track.components)
    this.#continuous = tracks.filter(({ track }) => track.components)
    this.#flushed = this.#continuous.filter(({ channel }) => channel.needsFlush)
    const wires = this.#continuous.flatMap(({ track, animation, channel }) => {
      const curves = Curves.of(animation)
      const width = track.components![0].length
      const isAngular = width === 1 && (track.hasAngleKeys || channel.isAngle)
      return [
        curves.address + curves.offsets.get(track)!,
        isAngular ? ANGULAR : width,
        channel.record.slot,
        channel.cell,
      ]
    })
    this.#wires = ints.store(wires)
    this.#wiresEnd = this.#wires + wires.length
  }

  /** Samples every continuous track, in one kernel call. */
  sample(time: number): void {
    views.argument[0] = time
    keyframesKernel().applyCurves(this.#wires, this.#wiresEnd, 0)
  }

  /** Call on each of the bindings that are to be blended, before `blend` on any. */
  beginBlend(): void {
    for (const { channel } of this.#continuous) channel.weight = 0
  }

  /** As `sample`, but each property gets the weighted mean of the clips that animate it. */
  blend(time: number, weight: number): void {
    const tracks = this.#continuous
    this.#shares ||= reals.take(tracks.length)
    const { words } = reals
    for (let i = 0; i < tracks.length; i++) {
      const total = (tracks[i].channel.weight += weight)
      words[this.#shares + i] = total === weight ? 1 : weight / total
    }
    views.argument[0] = time
    keyframesKernel().applyCurves(this.#wires, this.#wiresEnd, this.#shares)
  }

  /** Sets the sampled properties that are not in the kernel's rows. Call only inside `contain`. */
  flush(): void {
    const tracks = this.#flushed
    for (let i = 0; i < tracks.length && !this.isDisposed; i++)
      tracks[i].channel.flush(tracks[i].track.components![0].length)
  }

  dispose(): void {
    this.isDisposed = true
    for (const curves of this.#curves) curves.release()
    ints.release(this.#wires, this.#continuous.length * WIRE_WORDS)
    if (this.#shares !== 0) reals.release(this.#shares, this.#continuous.length)
  }
}
