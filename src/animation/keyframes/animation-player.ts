import { checkKeys, checkNumber, invalid } from '../../core/checks.ts'
import { PHYSICS, PROCESS } from '../../core/kernel/index.ts'
import { NOT_NEGATIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { setInternalProcess } from '../../core/scene/frame/process-settings.ts'
import { Node } from '../../core/scene/nodes/node.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { alive, INSIDE } from '../../core/scene/nodes/record.ts'
import { ON_NOTIFICATION, ON_PROCESS, RECORD } from '../../core/scene/nodes/symbols.ts'
import { contain } from '../../core/scene/scripts/script-calls.ts'
import { Signal } from '../../core/scene/scripts/signal.ts'
import { defer } from '../../core/scene/tree/own-game.ts'
import { AnimationLibrary, animationNotFound, removals } from './animation-library.ts'
import type { Animation, AnimationCall } from './animation.ts'
import { LEND, type Loan } from './loan.ts'
import { Mixer, type MixerState } from './mixer.ts'
import { Playhead } from './playhead.ts'
import { Rig } from './rig.ts'

/** How `AnimationPlayer.play` plays. */
export interface AnimationPlayOptions {
  /** Seconds to cross-fade from the present pose. Default: what `getBlendTime` gives. */
  blend?: number
  /** Multiplies `speedScale`. Negative plays backwards. Default 1. */
  speed?: number
  /** Whether it starts at the end. Default: true if it plays backwards. */
  fromEnd?: boolean
}

type BlendTime = readonly [from: string, to: string, seconds: number]

interface PlayerState extends MixerState {
  readonly isPlaying: boolean
  readonly isSettling: boolean
  readonly queue: readonly string[]
}

const isList = (value: unknown): boolean => Array.isArray(value)
const pairOf = (from: string, to: string): string => `${from}//${to}`

/** Plays keyframe animations on other nodes, in its own turn of the pass: its priority, mode and time scale apply. */
export class AnimationPlayer extends Node {
  static {
    declareBuiltIn(this, {
      library: { kind: 'resource', stored: false },
      libraries: 'data',
      rootNode: 'string',
      speedScale: 'number',
      defaultBlendTime: NOT_NEGATIVE,
      blendTimes: 'data',
      physics: 'boolean',
      autoplay: 'string',
      'animation:playback': {
        get: (player) => player.#playback(),
        set: (player, state: PlayerState) => player.#restore(state),
        afterReady: true,
      },
    })
  }

  /** When a clip starts from `play`, `autoplay` or the queue. */
  readonly animationStarted: Signal<[name: string]> = new Signal(this)
  /** When a clip that does not loop has reached its end, whether or not another is queued. */
  readonly animationFinished: Signal<[name: string]> = new Signal(this)
  /** When a looping clip starts again or turns back, at most once in a frame. */
  readonly animationLooped: Signal<[name: string]> = new Signal(this)
  /** When a queued clip takes over. */
  readonly animationChanged: Signal<[from: string, to: string]> = new Signal(this)
  /** The clip to play when the player is ready. Default `''`: none. */
  autoplay = ''
  readonly #mixer = new Mixer(new Rig(this[RECORD], '..'))
  readonly #queue: string[] = []
  readonly #due: Required<AnimationCall>[] = []
  #libraries: Readonly<Record<string, AnimationLibrary>> = {}
  #blendTimes: Map<string, BlendTime> | null = null
  #defaultBlendTime = 0
  #speedScale = 1
  #isPlaying = false
  /** Whether its clip has finished, but the fade to it goes on. */
  #isSettling = false
  #physics = false
  /** Whether it has started from rest, and has written no pose since. */
  #owesPose = false
  /** Rises with each start, jump and stop, by which a step sees that a script has taken over. */
  #revision = 0
  #removalsSeen = removals

  constructor(options?: Options<AnimationPlayer>) {
    super()
    // The libraries come first, since blend times name their clips.
    if (options?.libraries) this.libraries = options.libraries
    if (options?.library) this.library = options.library
    applyOptions<AnimationPlayer>(this, options)
  }

  /** The clips that have plain names. It is the library named `''`. Default: an empty one. */
  get library(): AnimationLibrary {
    if (!this.#libraries['']) this.library = new AnimationLibrary()
    return this.#libraries['']
  }
  set library(library: AnimationLibrary) {
    this.libraries = { ...this.#libraries, '': library }
  }

  /** Every library, by name. A clip of the library `moves` is played as `'moves/jump'`. */
  get libraries(): Readonly<Record<string, AnimationLibrary>> {
    return this.#libraries
  }
  set libraries(libraries: Readonly<Record<string, AnimationLibrary>>) {
    for (const [name, library] of Object.entries(libraries))
      if (!(library instanceof AnimationLibrary)) throw invalid(`The library "${name}"`, 'an AnimationLibrary', library)
    this.#libraries = Object.freeze({ ...libraries })
    this.#mixer.rig.clear()
  }

  /** The path of the node that tracks' paths start from. Default `'..'`: the parent. */
  get rootNode(): string {
    return this.#mixer.rig.rootPath
  }
  set rootNode(path: string) {
    if (typeof path !== 'string') throw invalid('rootNode', 'a node path', path)
    this.#mixer.rig.rootPath = path
  }

  /** Multiplies the speed of every clip and fade. Negative plays backwards. Default 1. */
  get speedScale(): number {
    return this.#speedScale
  }
  set speedScale(scale: number) {
    this.#speedScale = checkNumber('speedScale', scale)
  }

  /** Seconds of cross-fade between clips that have no blend time of their own. Default 0. */
  get defaultBlendTime(): number {
    return this.#defaultBlendTime
  }
  set defaultBlendTime(seconds: number) {
    this.#defaultBlendTime = checkProperty(this, 'defaultBlendTime', seconds)
  }

  /** All that `setBlendTime` has set, for the clips that it has. Assigning a list replaces them. Default none. */
  get blendTimes(): readonly BlendTime[] {
    return [...(this.#blendTimes?.values() ?? [])].filter(
      ([from, to]) => this.hasAnimation(from) && this.hasAnimation(to),
    )
  }
  set blendTimes(times: readonly BlendTime[]) {
    if (!isList(times) || !times.every(isList)) throw invalid('blendTimes', 'a list of [from, to, seconds]', times)
    this.#blendTimes = new Map(times.map((time) => this.#checkBlendTime(time)))
  }

  /** Whether it moves in physics steps, not frames. Default false. */
  get physics(): boolean {
    return this.#physics
  }
  set physics(physics: boolean) {
    this.#physics = physics
    this.#setPlaying(this.#isPlaying, this.#isSettling)
  }

  /** True from `play` until `pause`, `stop` or the end of the last clip. */
  get isPlaying(): boolean {
    return this.#isPlaying
  }

  /** The clip that is playing or was played last, or `''`. */
  get currentAnimation(): string {
    return this.#mixer.current?.name ?? ''
  }

  /** Seconds into the current clip. */
  get currentAnimationPosition(): number {
    return this.#mixer.current?.time ?? 0
  }

  /** The names that `play` takes. */
  get animationNames(): string[] {
    return Object.entries(this.#libraries).flatMap(([prefix, { animationNames }]) =>
      animationNames.map((name) => (prefix ? `${prefix}/${name}` : name)),
    )
  }

  /** The clips that wait their turn, first to last. */
  get queuedAnimations(): string[] {
    return [...this.#queue]
  }

  /** Whether `play` takes this name. */
  hasAnimation(name: string): boolean {
    return this.#lookUp(name) !== undefined
  }

  /** Throws if there is no clip of this name. */
  getAnimation(name: string): Animation {
    const animation = this.#lookUp(name)
    if (!animation) throw animationNotFound(name, this.animationNames)
    return animation
  }

  /** Sets the seconds of cross-fade from one clip to another. */
  setBlendTime(from: string, to: string, seconds: number): void {
    ;(this.#blendTimes ??= new Map()).set(...this.#checkBlendTime([from, to, seconds]))
  }

  /** What `setBlendTime` set, or else `defaultBlendTime`. */
  getBlendTime(from: string, to: string): number {
    return this.#blendTimes?.get(pairOf(from, to))?.[2] ?? this.#defaultBlendTime
  }

  /** Plays a clip. The current one goes on from where it is, unless it has finished; any other empties the queue. */
  play(name: string = this.currentAnimation, options: AnimationPlayOptions = {}): void {
    alive(this[RECORD])
    const animation = this.getAnimation(name)
    const { blend, speed = 1, fromEnd } = checkKeys('play', options, ['blend', 'speed', 'fromEnd'])
    checkNumber('The speed for play', speed)
    if (blend !== undefined) checkNumber('The blend for play', blend, 0)
    const { current } = this.#mixer
    if (current?.name !== name || current.animation !== animation || current.isStopped) {
      this.#queue.length = 0
      return this.#start(name, speed, blend, fromEnd)
    }
    const isAtEnd = current.time === (speed * this.#speedScale < 0 ? 0 : animation.length)
    if (isAtEnd && !this.#isPlaying && animation.loopMode === 'none') return this.#start(name, speed, blend, fromEnd)
    current.speed = speed
    if (!this.#isPlaying) this.#resume()
  }

  /** `play` in reverse. */
  playBackwards(name: string = this.currentAnimation, options: Pick<AnimationPlayOptions, 'blend'> = {}): void {
    this.play(name, { ...options, speed: -1 })
  }

  /** Plays a clip when those before it have finished, or now if none is playing. A looping clip never finishes. */
  queue(name: string): void {
    this.getAnimation(name)
    if (this.#isPlaying) this.#queue.push(name)
    else this.play(name)
  }

  /** Forgets the queued clips. */
  clearQueue(): void {
    this.#queue.length = 0
  }

  /** Stops where it is, for `play` to go on from there. */
  pause(): void {
    this.#revision++
    this.#setPlaying(false)
  }

  /** Stops, empties the queue and returns to the start. With `keepState`, the nodes stay as they are. */
  stop(options: { keepState?: boolean } = {}): void {
    const { keepState = false } = checkKeys('stop', options, ['keepState'])
    this.pause()
    this.clearQueue()
    const { current } = this.#mixer
    if (!current) return
    this.#mixer.endFade()
    current.seek(0)
    current.isStopped = true
    if (!keepState) contain(() => this.#pose())
  }

  /** Jumps to a time of the current clip and poses the nodes at once. The calls in between are not made. */
  seek(seconds: number): void {
    alive(this[RECORD])
    checkNumber('The time for seek', seconds)
    if (!this.#mixer.current) return
    this.#revision++
    this.#mixer.current.seek(seconds)
    contain(() => this.#pose())
  }

  /** Moves a playing clip on by hand, with its calls and signals. `advance(0)` poses the nodes at once. */
  advance(seconds: number): void {
    alive(this[RECORD])
    checkNumber('The time for advance', seconds, 0)
    contain(() => this[ON_PROCESS](seconds))
  }

  [LEND](): Loan {
    const [libraries, removalsSeen] = [this.#libraries, removals]
    this.#renewRig()
    return {
      rig: this.#mixer.rig,
      playheadOf: (name) => new Playhead(name, this.getAnimation(name), 1),
      isStale: () => this.#libraries !== libraries || removals !== removalsSeen,
    }
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.READY && this.autoplay !== '' && !this.#isPlaying) this.play(this.autoplay)
    else if (what === NOTIFICATION.EXIT_TREE || what === NOTIFICATION.PREDELETE) this.#mixer.rig.clear()
    else if (what === NOTIFICATION.ENTER_TREE && this.#isPlaying) this.#poseBeforeDraw()
  }

  override [ON_PROCESS](dt: number): void {
    if (this.#isSettling) return this.#settle(dt)
    if (!this.#isPlaying) return
    const mixer = this.#mixer
    const current = mixer.current!
    const revision = this.#revision
    const hasLooped = mixer.advance(dt * this.#speedScale, this.#due)
    this.#pose()
    if (this.#due.length > 0) for (const call of this.#due.splice(0)) if (this.#isAt(revision)) mixer.rig.call(call)
    if (hasLooped && this.#isAt(revision)) this.animationLooped.emit(current.name)
    if (current.hasEnded && this.#isAt(revision)) this.#finish(current)
  }

  #playback(): PlayerState {
    const state = { isPlaying: this.#isPlaying, isSettling: this.#isSettling, queue: this.queuedAnimations }
    return { ...state, ...this.#mixer.state }
  }

  #restore(state: PlayerState): void {
    // A clip may have been removed from its library while it played.
    const clips = state.clips.filter(({ name }) => this.hasAnimation(name))
    this.#revision++
    this.#mixer.restore({ ...state, clips }, (name) => this.getAnimation(name))
    this.#queue.splice(0, Infinity, ...state.queue)
    this.#setPlaying(state.isPlaying && clips.length > 0, state.isSettling && clips.length > 0)
  }

  #settle(dt: number): void {
    this.#mixer.advanceFade(dt * this.#speedScale)
    if (!this.#mixer.isFading) this.pause()
    this.#pose()
  }

  #isAt(revision: number): boolean {
    return this.#revision === revision && !this.isFreed
  }

  #checkBlendTime([from, to, seconds]: BlendTime): [pair: string, time: BlendTime] {
    for (const name of [from, to]) this.getAnimation(name)
    return [pairOf(from, to), Object.freeze([from, to, checkNumber('A blend time', seconds, 0)] as const)]
  }

  #lookUp(name: string): Animation | undefined {
    if (typeof name !== 'string') return undefined
    const cut = name.lastIndexOf('/')
    const library = this.#libraries[name.slice(0, Math.max(0, cut))]
    const own = name.slice(cut + 1)
    return library instanceof AnimationLibrary && library.hasAnimation(own) ? library.getAnimation(own) : undefined
  }

  #start(name: string, speed = 1, blend?: number, fromEnd = speed * this.#speedScale < 0): void {
    const mixer = this.#mixer
    const playhead = new Playhead(name, this.getAnimation(name), speed)
    if (fromEnd) playhead.seek(playhead.animation.length)
    this.#renewRig()
    mixer.start(playhead, blend ?? this.getBlendTime(this.currentAnimation, name))
    this.#resume()
  }

  /** Has the rig look again for nodes that were missing, and let go of clips that have been removed. */
  #renewRig(): void {
    const { rig } = this.#mixer
    if (rig.hasGaps || this.#removalsSeen !== removals) rig.clear()
    this.#removalsSeen = removals
  }

  #resume(): void {
    if (!this.#isPlaying && this.isInsideTree) this.#poseBeforeDraw()
    this.#revision++
    this.#mixer.current!.hasEnded = false
    this.#setPlaying(true)
    this.animationStarted.emit(this.currentAnimation)
  }

  /** A player that starts during a pass has its first turn in the next, and this frame would show the old pose. */
  #poseBeforeDraw(): void {
    this.#owesPose = true
    defer(this[RECORD], () => {
      if (this.#owesPose && this.#isPlaying) this.#pose()
    })
  }

  #pose(): void {
    this.#owesPose = false
    this.#mixer.apply()
    // Outside a tree it may be collected at any time, and could then give nothing back.
    if (!(this[RECORD].state & INSIDE)) this.#mixer.rig.clear()
  }

  #finish({ name }: Playhead): void {
    const next = this.#queue.shift()
    const goesOn = next !== undefined && this.hasAnimation(next)
    if (goesOn) this.#start(next)
    else this.#setPlaying(false, this.#mixer.isFading)
    this.animationFinished.emit(name)
    if (goesOn) this.animationChanged.emit(name, next)
    else if (next !== undefined) throw animationNotFound(next, this.animationNames)
  }

  #setPlaying(isPlaying: boolean, isSettling = false): void {
    setInternalProcess(alive(this[RECORD]), isPlaying || isSettling ? (this.#physics ? PHYSICS : PROCESS) : null)
    this.#isPlaying = isPlaying
    this.#isSettling = isSettling
  }
}
