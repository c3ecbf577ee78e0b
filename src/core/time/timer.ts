import { checkNumber } from '../checks.ts'
import { PHYSICS, PROCESS } from '../kernel/index.ts'
import { POSITIVE } from '../properties/declaration.ts'
import { declareBuiltIn } from '../properties/table.ts'
import { checkProperty } from '../properties/values.ts'
import { STEP_RATE } from '../scene/frame/clock.ts'
import { setInternalProcess } from '../scene/frame/process-settings.ts'
import { Node } from '../scene/nodes/node.ts'
import { NOTIFICATION } from '../scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../scene/nodes/options.ts'
import { coreOf } from '../scene/nodes/record.ts'
import { ON_NOTIFICATION, ON_PROCESS, RECORD } from '../scene/nodes/symbols.ts'
import { Signal } from '../scene/scripts/signal.ts'

/** A countdown that is a node. It counts in its own turn of the pass, so its priority, mode and time scale apply. */
export class Timer extends Node {
  static {
    declareBuiltIn(this, {
      waitTime: POSITIVE,
      physics: 'boolean',
      paused: 'boolean',
      oneShot: 'boolean',
      autostart: 'boolean',
      ignoreTimeScale: 'boolean',
      'timer:left': {
        get: (timer) => (timer.#started ? timer.#timeLeft : null),
        set: (timer, seconds: number | null) => timer.#setTimeLeft(seconds),
        afterReady: true,
      },
    })
  }

  /** Emitted when the time left falls below 0, at most once in a frame or physics step. */
  readonly timeout: Signal = new Signal(this)
  /** Whether it stops at its timeout. Otherwise it repeats, without drifting. Default false. */
  oneShot = false
  /** Whether it starts when it becomes ready. Default false. */
  autostart = false
  /** Whether it counts real time, whatever the time scales. Default false. */
  ignoreTimeScale = false
  #waitTime = 1
  #timeLeft = 0
  #started = false
  #paused = false
  #physics = false

  constructor(options?: Options<Timer>) {
    super()
    applyOptions<Timer>(this, options)
  }

  /** Seconds from a start to the timeout, above 0. A change applies from the next count. Default 1. */
  get waitTime(): number {
    return this.#waitTime
  }
  set waitTime(seconds: number) {
    this.#waitTime = checkProperty(this, 'waitTime', seconds)
  }

  /** Whether it counts physics steps, not frames. Default false. */
  get physics(): boolean {
    return this.#physics
  }
  set physics(physics: boolean) {
    this.#physics = physics
    this.#choosePass()
  }

  /** Holds the count, even through a `start`. Default false. */
  get paused(): boolean {
    return this.#paused
  }
  set paused(paused: boolean) {
    this.#paused = paused
    this.#choosePass()
  }

  /** Seconds until the timeout, or 0 while stopped. */
  get timeLeft(): number {
    return this.#started ? Math.max(0, this.#timeLeft) : 0
  }

  /** True before a start, after `stop`, and after a one-shot's timeout. */
  get isStopped(): boolean {
    return !this.#started
  }

  /** Starts the count afresh. `seconds` becomes the new `waitTime`. Throws outside a tree. */
  start(seconds: number = this.#waitTime): void {
    coreOf(this[RECORD])
    this.#timeLeft = this.waitTime = seconds
    this.#started = true
    this.#choosePass()
  }

  /** Stops with no timeout. */
  stop(): void {
    this.#started = false
    this.#choosePass()
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.READY && this.autostart) this.start()
  }

  override [ON_PROCESS](dt: number): void {
    if (this.ignoreTimeScale) this.#timeLeft -= this.#physics ? 1 / STEP_RATE : this.tree.frameLength
    else if (dt === 0) return
    else this.#timeLeft -= dt
    if (this.#timeLeft >= 0) return
    if (this.oneShot) this.stop()
    else this.#rewind()
    this.timeout.emit()
  }

  /** Keeps the beat, but owes nothing for the timeouts that a long pass had no room for. */
  #rewind(): void {
    this.#timeLeft += this.#waitTime
    if (this.#timeLeft < 0) this.#timeLeft = (this.#timeLeft % this.#waitTime) + this.#waitTime
  }

  /** Null stops it. */
  #setTimeLeft(seconds: number | null): void {
    this.#timeLeft = checkNumber('timeLeft', seconds ?? 0)
    this.#started = seconds !== null
    this.#choosePass()
  }

  #choosePass(): void {
    setInternalProcess(this[RECORD], this.#started && !this.#paused ? (this.#physics ? PHYSICS : PROCESS) : null)
  }
}
