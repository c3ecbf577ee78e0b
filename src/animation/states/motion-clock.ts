import { checkNumber } from '../../core/checks.ts'
import { SLACK } from '../../core/scene/frame/clock.ts'
import { sharedPoints, sharedWeights } from './blend-spaces.ts'
import type { ClipTiming, PlayingMotion } from './driver.ts'
import type { Motion } from './motion.ts'
import type { Turn } from './turn.ts'

/** In seconds. It stands in for the length of a clip that has none. */
const LEAST_LENGTH = 0.001
/** Starts a list as one of fractions. V8 boxes what it stores where some lists hold only whole numbers. */
const SOME_FRACTION = 0.5

const timing: ClipTiming = { seconds: LEAST_LENGTH, loops: false }

export interface StoredClock {
  readonly phase: number
  readonly isFresh: boolean
  readonly isLastRound: boolean
}

/** One playing of a motion. Its clips share one phase, so that feet stay in step and a turn keeps the stride. */
export class MotionClock implements PlayingMotion {
  readonly clips: Motion[] = []
  readonly shares = [SOME_FRACTION]
  count = 0
  lead: Motion
  phase = 0
  from = 0
  to = 0
  repeats = false
  weight = 1
  /** Whether it stops at the end of this round, even if its clips loop. */
  isLastRound = false
  /** Seconds of the coming turn that lie before its start. */
  delay = 0
  /** Seconds from the last `measure` to the end of the round. */
  timeLeft = 0
  readonly #turn: Turn
  readonly #speeds = [SOME_FRACTION]
  #motion: Motion
  #isFresh = true
  #roundLength = 1
  /** What the clips were chosen for. */
  #revision = -1
  #blends = false

  constructor(turn: Turn, motion: Motion) {
    this.#turn = turn
    this.lead = this.#motion = motion
  }

  get state(): StoredClock {
    return { phase: this.phase, isFresh: this.#isFresh, isLastRound: this.isLastRound }
  }

  restore(motion: Motion, { phase, isFresh, isLastRound }: StoredClock): void {
    this.start(motion, checkNumber('phase', phase, 0, 1))
    this.#isFresh = isFresh
    this.isLastRound = isLastRound
  }

  start(motion: Motion, phase: number): void {
    this.#motion = motion
    this.#revision = -1
    this.#isFresh = phase === 0
    this.phase = phase
    this.isLastRound = false
    this.delay = 0
  }

  /** Chooses the clips for the parameters as they are, and finds how long a round of them lasts. */
  measure(): void {
    const { driver, parameters } = this.#turn
    if (this.#revision !== parameters.revision || this.#blends !== driver.blends) this.#chooseClips()
    let seconds = 0
    for (let i = 0; i < this.count; i++) {
      driver.measure(this.clips[i].clip, timing)
      seconds += (this.shares[i] * Math.max(timing.seconds, LEAST_LENGTH)) / this.#speeds[i]
      if (this.clips[i] === this.lead) this.repeats = timing.loops && !this.isLastRound
    }
    this.#roundLength = seconds
    this.timeLeft = this.phase === 1 && !this.repeats ? 0 : (1 - this.phase || 1) * seconds
  }

  /** Moves on by the turn's time. One that `isHeard` makes calls, sets discrete keys and shows frames. */
  advance(isHeard: boolean): void {
    this.measure()
    const turn = this.#turn
    let to = this.phase + Math.max(0, turn.dt - this.delay) / this.#roundLength
    if (Math.abs(to - Math.round(to)) * this.#roundLength < SLACK) to = Math.round(to)
    // However high the speed, the work is at most a few rounds.
    to = this.repeats ? Math.min(to, 2 + (to % 1 || 0)) : Math.min(to, 1)
    if (!this.repeats && to === 1 && this.phase < 1) turn.events.push(['animationFinished', this.lead.clip])
    this.from = this.#isFresh ? -1 : this.phase
    this.to = to
    this.phase = this.repeats ? to % 1 : to
    this.#isFresh = false
    this.delay = 0
    if (isHeard) turn.driver.pass(this)
  }

  /** Replaces each blend space in the list by the points that have a share, until only clips are left. */
  #chooseClips(): void {
    const { driver, parameters } = this.#turn
    const { clips, shares } = this
    const speeds = this.#speeds
    this.#revision = parameters.revision
    this.#blends = driver.blends
    clips[0] = this.#motion
    shares[0] = speeds[0] = this.count = 1
    let lead = 0
    for (let i = 0; i < this.count;) {
      const { space, children, positionAt, isDiscrete, speed, speedAt } = clips[i]
      speeds[i] *= speedAt < 0 ? speed : Math.max(0, parameters.numbers[speedAt])
      if (!space) {
        if (shares[i] > shares[lead]) lead = i
        i++
        continue
      }
      space.share(parameters.numbers, positionAt, isDiscrete || !driver.blends)
      const whole = shares[i]
      for (let k = 0, isFirst = true; k < sharedWeights.length; k++) {
        if (sharedWeights[k] === 0) continue
        const at = isFirst ? i : this.count++
        clips[at] = children[sharedPoints[k]]
        shares[at] = whole * sharedWeights[k]
        speeds[at] = speeds[i]
        isFirst = false
      }
    }
    this.lead = clips[lead]
  }
}
