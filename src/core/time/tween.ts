import { checkFunction, checkInteger, checkKeys, checkNumber, invalid } from '../checks.ts'
import { EngineError } from '../errors.ts'
import { RUNS, RUNS_UNPAUSED, views } from '../kernel/index.ts'
import { namedCurve } from '../math/easing.ts'
import type { Color, EasingLike, Vector2 } from '../math/index.ts'
import { NOT_NEGATIVE } from '../properties/declaration.ts'
import { declareBuiltIn, propertyOf } from '../properties/table.ts'
import { checkProperty } from '../properties/values.ts'
import { SLACK } from '../scene/frame/clock.ts'
import type { NodeRecord } from '../scene/nodes/record.ts'
import { runawayError } from '../scene/scripts/runaway.ts'
import { callFunction, holdResult } from '../scene/scripts/script-calls.ts'
import { Signal } from '../scene/scripts/signal.ts'
import type { TreeCore } from '../scene/tree/tree-core.ts'
import { END, Job, TIME_OPTION_KEYS, type TimeOptions } from './job.ts'
import { type Curve, type Motion, playhead, type Timing, TweenTrack } from './track.ts'
import { type Tweenable, type TweenValues, valueLike } from './tween-values.ts'
import { OWNER } from './waits.ts'

declare module '../errors.ts' {
  interface ErrorCodes {
    /** A tween started with no steps, or loops for ever with no step that takes time. */
    EMPTY_TWEEN: true
    /** A step was added to a tween that has finished or been killed. */
    TWEEN_ENDED: true
  }
}

/** What `createTween` takes. */
export interface TweenOptions extends TimeOptions {
  /** The easing of the steps that name none. Default `'linear'`. */
  ease?: EasingLike
}

/** How one step of a tween moves. */
export interface StepOptions {
  /** Default: the tween's. */
  ease?: EasingLike
  /** Seconds before it begins. Default 0. */
  delay?: number
}

/** How `tween.to` moves properties. */
export interface PropertyStepOptions<T> extends StepOptions {
  /** Start values. Default: what the properties hold when the step begins, after its delay. */
  from?: TweenValues<T>
  /** Whether the values are added to the start values. Default false. */
  relative?: boolean
}

/** Inferring `T` through this finds a class's own fields even where the argument has the open type `this`. */
type FieldsOf<T> = { [K in keyof T]: T[K] }

/** The time of one frame or physics step. */
export interface Tick {
  /** Read for each tween, since the one before may have paused the game. */
  readonly passes: { readonly runBit: number }
  readonly dt: number
  readonly realDt: number
}

export const ADVANCE: unique symbol = Symbol('advance')

/** How many more steps a tween may play in one frame than it had when the frame began. */
const MOST_REPEATED_STEPS = 100_000

/** One function for each name, however many tweens use it. */
const namedCurves = /* @__PURE__ */ Object.create(null) as Record<string, Curve>

function curveOf(ease: EasingLike): Curve {
  if (ease === 'linear') return null
  return typeof ease === 'function' ? ease : (namedCurves[ease] ??= namedCurve(ease))
}

/** Steps that play one after another, from `createTween`. It starts by itself, after this frame's `process`. */
export class Tween extends Job {
  static {
    declareBuiltIn(this, { speed: NOT_NEGATIVE })
  }

  /** The first track of the step that is playing. */
  #playing: TweenTrack | undefined
  #elapsed = 0
  readonly #ease: Curve
  readonly #realTime: boolean
  readonly #processAlways: boolean
  #speed = 1
  #paused = false
  /** Each step's first track. */
  readonly #steps: TweenTrack[] = []
  #step = 0
  #lastTrack: TweenTrack | undefined
  #loops = 1
  #loopsDone = 0
  #loopTookTime = false
  #joinsStep = false
  #finished: Signal | undefined
  #stepFinished: Signal<[step: number]> | undefined
  #loopFinished: Signal<[loopsDone: number]> | undefined

  /** Made by `node.createTween` and `tree.createTween`. */
  constructor(game: TreeCore | null, owner: NodeRecord | null, options: TweenOptions) {
    super(game, owner)
    checkKeys('createTween', options, [...TIME_OPTION_KEYS, 'ease'])
    this.#ease = curveOf(options.ease ?? 'linear')
    this.#realTime = options.ignoreTimeScale ?? false
    this.#processAlways = options.processAlways ?? false
  }

  // Building

  /** Adds a step that moves numbers, vectors and colours of `target` to these values. */
  to<T extends object>(
    target: FieldsOf<T> | object,
    values: NoInfer<TweenValues<T>>,
    seconds: number,
    options: NoInfer<PropertyStepOptions<T>> = {},
  ): this {
    const keys = Object.keys(values)
    const { from = {}, relative } = checkKeys('to', options, ['ease', 'delay', 'from', 'relative'])
    checkKeys('from', from, keys)
    const motions = keys.map((key): Motion => {
      const [model, first, last] = [target, from, values].map((fields) => (fields as Record<string, unknown>)?.[key])
      const property = model === undefined ? undefined : propertyOf(target, key)
      const to = valueLike(model, last, key, property)
      return { key, property, from: first === undefined ? first : valueLike(model, first, key, property), to, relative }
    })
    if (keys.length === 0) throw invalid('The values of a step', 'an object with a property', values)
    return this.#add(this.#timing(seconds, options), target, motions)
  }

  /** Adds a step that calls `set` on each frame, with a value between `from` and `to`. */
  method(set: (value: number) => unknown, from: number, to: number, seconds: number, options?: StepOptions): this
  method<T extends Vector2 | Color>(
    set: (value: T) => unknown,
    from: T,
    to: T,
    seconds: number,
    options?: StepOptions,
  ): this
  method(
    set: (value: never) => unknown,
    from: Tweenable,
    to: Tweenable,
    seconds: number,
    options: StepOptions = {},
  ): this {
    checkFunction('A tweened method', set)
    const motion = {
      key: 'value',
      from: valueLike(from, from, 'from'),
      to: valueLike(from, to, 'to'),
    }
    return this.#add(this.#timing(seconds, checkKeys('method', options, ['ease', 'delay'])), new Setter(set), [motion])
  }

  /** Adds a step that only takes time. */
  wait(seconds: number): this {
    // Its track begins as it ends, and so has nothing to do until then.
    return this.method(doNothing, 0, 0, 0, { delay: checkNumber('Seconds', seconds, 0) })
  }

  /** Adds a step that calls a function, and takes no time. */
  call(callback: () => unknown): this {
    checkFunction('A callback', callback)
    return this.method(() => callFunction(callback), 0, 0, 0)
  }

  /** Makes the next step play together with the one before it. They last as long as the longest. */
  parallel(): this {
    this.#joinsStep = true
    return this
  }

  /** Plays all the steps this many times in all. Default: for ever. */
  loop(count = Infinity): this {
    this.#loops = count === Infinity ? count : checkInteger('A loop count', count, 1)
    return this
  }

  // Playing

  /** Multiplies the tween's time. Default 1. */
  get speed(): number {
    return this.#speed
  }
  set speed(speed: number) {
    this.#speed = checkProperty(this, 'speed', speed)
  }

  /** Whether it is active, and not held by `pause`. */
  get isRunning(): boolean {
    return !this.#paused && this.isActive
  }

  /** Holds the tween where it is. */
  pause(): void {
    this.#paused = true
  }

  /** Goes on after `pause`. */
  play(): void {
    this.#paused = false
  }

  /** Stops for good, leaving the values as they are. It emits nothing, and cancels the waits for the tween. */
  kill(): void {
    this[END](false)
  }

  /** After each step, with its index. */
  get stepFinished(): Signal<[step: number]> {
    return (this.#stepFinished ??= new Signal(this[OWNER]?.node))
  }

  /** After each loop but the last, with the number done. */
  get loopFinished(): Signal<[loopsDone: number]> {
    return (this.#loopFinished ??= new Signal(this[OWNER]?.node))
  }

  /** After the last step of the last loop. */
  get finished(): Signal {
    return (this.#finished ??= new Signal(this[OWNER]?.node))
  }

  /** Plays one frame or physics step, and returns whether the tween may have more to play. */
  [ADVANCE]({ passes: { runBit }, dt, realDt }: Tick): boolean {
    if (!this.isActive) return false
    const slot = this[OWNER]?.slot ?? 0
    const runs = this.#processAlways ? RUNS : slot ? views.flags[slot] : RUNS_UNPAUSED
    const seconds = this.#realTime ? this.#speed * realDt : this.#speed * dt * (slot ? views.timeScale[slot] : 1)
    if (this.#paused || !(runs & runBit) || seconds === 0) return true
    playhead[0] = this.#elapsed += seconds
    const track = this.#playing
    if (track?.next === null && track.glide()) return true
    this.#playSteps(seconds)
    return this.isActive
  }

  #playSteps(seconds: number): void {
    let stepsLeft = this.#steps.length + MOST_REPEATED_STEPS
    do {
      if (!this.#playing) throw emptyTween()
      if (--stepsLeft < 0) throw runawayError('A tween played 100,000 steps in one frame', 'Give its steps more time.')
      let end = 0
      for (let track: TweenTrack | null = this.#playing; track; track = track.next) {
        playhead[0] = this.#elapsed
        track.seek()
        if (!this.isRunning) return this.#dropTimeAfter(lengthOf(this.#playing))
        // A freed target's track ended where the last frame left it.
        end = Math.max(end, track.isTargetFreed ? Math.min(this.#elapsed - seconds, track.end) : track.end)
      }
      if (this.#elapsed < end - SLACK) return
      this.#loopTookTime ||= end > SLACK
      this.#elapsed = Math.max(0, this.#elapsed - end)
      this.#finishStep()
    } while (this.isRunning)
    this.#dropTimeAfter(0)
  }

  /** A tween that pauses itself is not owed the rest of the frame, which in a fast-forward may be long. */
  #dropTimeAfter(time: number): void {
    this.#elapsed = Math.min(this.#elapsed, time)
  }

  #finishStep(): void {
    for (let track: TweenTrack | null = this.#playing!; track; track = track.next) track.rewind()
    this.#stepFinished?.emit(this.#step)
    this.#step = (this.#step + 1) % this.#steps.length
    this.#playing = this.#steps[this.#step]
    if (this.#step > 0 || !this.isActive) return
    if (++this.#loopsDone >= this.#loops) {
      this[END](true)
      return this.#finished?.emit()
    }
    if (this.#loops === Infinity && !this.#loopTookTime) {
      if (this.#steps.some(hasFreedTarget)) return this.kill()
      throw emptyTween()
    }
    this.#loopTookTime = false
    this.#loopFinished?.emit(this.#loopsDone)
  }

  #timing(seconds: number, { ease, delay = 0 }: StepOptions): Timing {
    const end = checkNumber('delay', delay, 0) + checkNumber('Seconds', seconds, 0)
    return { start: delay, end, ease: ease === undefined ? this.#ease : curveOf(ease) }
  }

  #add(timing: Timing, target: object, motions: Motion[]): this {
    if (!this.isActive) throw new EngineError('TWEEN_ENDED', 'This tween has ended. Create a new one.')
    const track = new TweenTrack(timing, target, motions)
    if (this.#joinsStep && this.#lastTrack) this.#lastTrack.next = track
    else this.#steps.push(track)
    this.#playing ??= track
    this.#lastTrack = track
    this.#joinsStep = false
    return this
  }
}

/** Presents a function as a property. */
class Setter {
  readonly #set: (value: never) => unknown

  constructor(set: (value: never) => unknown) {
    this.#set = set
  }

  set value(value: never) {
    holdResult(this.#set.call(undefined, value))
  }
}

function hasFreedTarget({ isTargetFreed, next }: TweenTrack): boolean {
  return isTargetFreed || (next !== null && hasFreedTarget(next))
}

function lengthOf(step: TweenTrack): number {
  let length = 0
  for (let track: TweenTrack | null = step; track; track = track.next) length = Math.max(length, track.end)
  return length
}

function doNothing(): void {}

function emptyTween(): EngineError {
  return new EngineError('EMPTY_TWEEN', 'A tween needs a step, and an endless one needs a step that takes time.')
}
