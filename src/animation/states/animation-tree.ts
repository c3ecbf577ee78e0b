import { checkKeys, checkNumber, invalid } from '../../core/checks.ts'
import { PHYSICS, PROCESS } from '../../core/kernel/index.ts'
import { NOT_NEGATIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { setInternalProcess } from '../../core/scene/frame/process-settings.ts'
import { Node } from '../../core/scene/nodes/node.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { alive, nodeError } from '../../core/scene/nodes/record.ts'
import { ON_NOTIFICATION, ON_PROCESS, RECORD } from '../../core/scene/nodes/symbols.ts'
import { contain } from '../../core/scene/scripts/script-calls.ts'
import { Signal } from '../../core/scene/scripts/signal.ts'
import { defer } from '../../core/scene/tree/own-game.ts'
import { AnimationGraph, CHECKED } from './animation-graph.ts'
import type { AnimationParameters, ParameterValues } from './definition.ts'
import { GraphPlayback, type StoredPlayback } from './graph-playback.ts'
import { lookUp } from './names.ts'
import { type AnimationTarget, isAnimationTarget } from './target.ts'

const NO_PARAMETERS = /* @__PURE__ */ Object.freeze({})

/** What an `AnimationTree` takes. Its types come from `graph`. */
export type AnimationTreeOptions<P extends AnimationParameters, State extends string, Shot extends string> = Omit<
  Options<AnimationTree>,
  'graph' | 'parameters' | 'currentState'
> & {
  graph?: AnimationGraph<P, State, Shot> | null
  parameters?: NoInfer<Partial<ParameterValues<P>>>
  currentState?: NoInfer<State>
}

/** Plays an `AnimationGraph` on a sprite or a player, in its own turn: its priority, mode and time scale apply. */
export class AnimationTree<
  P extends AnimationParameters = AnimationParameters,
  State extends string = string,
  Shot extends string = string,
> extends Node {
  static {
    declareBuiltIn(this, {
      graph: 'resource',
      target: 'node',
      active: 'boolean',
      physics: 'boolean',
      speedScale: NOT_NEGATIVE,
      currentState: { kind: 'string', stored: false },
      parameters: { kind: 'data', stored: false, showsMembers: true },
      'graph:playback': {
        get: (tree) => tree.#playback?.state,
        set: (tree, state?: StoredPlayback) => state && tree.#playback?.restore(state),
        holds: (tree) => [tree.parameters],
        afterReady: true,
      },
    })
  }

  /** When a state is entered, the first one too. */
  readonly stateStarted: Signal<[state: State]> = new Signal(this)
  /** When a state has been left, and has faded out. */
  readonly stateFinished: Signal<[state: State]> = new Signal(this)
  /** When a clip reaches its end and does not start again. */
  readonly animationFinished: Signal<[clip: string]> = new Signal(this)
  /** When a one-shot ends, is aborted, or gives way to another. */
  readonly oneShotFinished: Signal<[oneShot: Shot]> = new Signal(this)
  #graph: AnimationGraph<P, State, Shot> | null = null
  #playback: GraphPlayback | null = null
  #target: AnimationTarget | null = null
  #active = true
  #physics = false
  #speedScale = 1
  /** Whether it has had no turn since it entered the tree. */
  #owesPose = false

  constructor(options?: AnimationTreeOptions<P, State, Shot>) {
    super()
    // The graph comes first, since other options name its parts.
    if (options?.graph) this.graph = options.graph
    applyOptions<Node>(this, options)
  }

  /** What it plays. Setting another starts that one afresh. Default null. */
  get graph(): AnimationGraph<P, State, Shot> | null {
    return this.#graph
  }
  set graph(graph: AnimationGraph<P, State, Shot> | null) {
    if (graph === this.#graph) return
    if (graph !== null && !(graph instanceof AnimationGraph)) throw invalid('graph', 'an AnimationGraph or null', graph)
    this.#graph = graph
    this.#playback = graph && new GraphPlayback(graph[CHECKED])
    this.#schedule()
  }

  /** The `AnimatedSprite2D` or `AnimationPlayer` that has the clips. Default null: the parent. */
  get target(): AnimationTarget | null {
    return this.#target?.isFreed ? null : this.#target
  }
  set target(node: AnimationTarget | null) {
    if (node !== null && !isAnimationTarget(node))
      throw invalid('target', 'an AnimatedSprite2D, an AnimationPlayer or null', node)
    this.#target = node
  }

  /** While it is false, the tree stands still and leaves its target to scripts. Default true. */
  get active(): boolean {
    return this.#active
  }
  set active(active: boolean) {
    this.#active = active
    this.#schedule()
  }

  /** Whether it moves in physics steps, not frames. Default false. */
  get physics(): boolean {
    return this.#physics
  }
  set physics(physics: boolean) {
    this.#physics = physics
    this.#schedule()
  }

  /** Multiplies the speed of every clip and fade. Default 1. */
  get speedScale(): number {
    return this.#speedScale
  }
  set speedScale(scale: number) {
    this.#speedScale = checkProperty(this, 'speedScale', scale)
  }

  /** This tree's values of the graph's parameters. Set them one by one, or assign an object that has some of them. */
  get parameters(): ParameterValues<P> {
    return (this.#playback?.parameters.view ?? NO_PARAMETERS) as ParameterValues<P>
  }
  set parameters(values: Partial<ParameterValues<P>>) {
    if (typeof values !== 'object' || values === null) throw invalid('parameters', 'an object', values)
    for (const name of Object.keys(values)) this.#live.graph.layout.find(name)
    Object.assign(this.parameters, values)
  }

  /** The state that it is in or is fading to, or `''` with no graph. Setting it calls `start`. */
  get currentState(): State {
    return (this.#playback?.machine.current.name ?? '') as State
  }
  set currentState(state: State) {
    this.start(state)
  }

  /** How far through its round the current state is, from 0 to 1. */
  get stateProgress(): number {
    return this.#playback?.machine.clock.phase ?? 0
  }

  /** The state that is fading out, or null. */
  get fadingFrom(): State | null {
    return (this.#playback?.machine.previous?.name ?? null) as State | null
  }

  /** The states that `travel` has yet to enter, in order. */
  get travelPath(): State[] {
    return this.#playback?.machine.path.map(({ name }) => name as State) ?? []
  }

  /** The one-shot that is playing, or null. */
  get currentOneShot(): Shot | null {
    return (this.#playback?.oneShots.current?.name ?? null) as Shot | null
  }

  /** Goes to a state by the shortest path, whatever the conditions. With no path, it calls `start`. */
  travel(state: State, options?: { reset?: boolean }): void {
    const { graph, machine } = this.#live
    machine.travel(graph.state(state), resets('travel', options))
  }

  /** Cuts to a state, and plays it from its start. With `reset: false` it goes on from where it was last left. */
  start(state: State, options?: { reset?: boolean }): void {
    const { graph, machine } = this.#live
    machine.start(graph.state(state), resets('start', options))
  }

  /** Has the transition that is waiting for a fade, or for the state's end, taken in the next turn. */
  next(): void {
    this.#live.machine.skips = true
  }

  /** Plays a one-shot from its start, in place of any that is playing. */
  fire(oneShot: Shot): void {
    const { graph, oneShots } = this.#live
    oneShots.fire(lookUp('one-shot', graph.oneShots, oneShot))
  }

  /** Ends the one-shot that is playing: at once, or with `fade` over its `fadeOut`. */
  abort(options: { fade?: boolean } = {}): void {
    const { oneShots } = this.#live
    if (checkKeys('abort', options, ['fade']).fade) oneShots.isLeaving = true
    else oneShots.abort()
  }

  /** Moves on by hand, with calls and signals, even while not `active`. `advance(0)` poses the target at once. */
  advance(seconds: number): void {
    alive(this[RECORD])
    checkNumber('The time for advance', seconds, 0)
    contain(() => this[ON_PROCESS](seconds))
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what !== NOTIFICATION.ENTER_TREE) return
    // A node that enters during a pass has its first turn in the next, and this frame would show it unposed.
    this.#owesPose = true
    defer(this[RECORD], () => this.#owesPose && this.#active && this.isInsideTree && this[ON_PROCESS](0))
  }

  override [ON_PROCESS](dt: number): void {
    const playback = this.#playback
    this.#owesPose = false
    if (!playback?.attach(this[RECORD], this.#target)) return
    playback.turn.dt = dt * this.#speedScale
    playback.advance()
    const { events } = playback.turn
    if (events.length > 0)
      for (const [event, name] of events.splice(0)) if (!this.isFreed) this[event].emit(name as never)
  }

  get #live(): GraphPlayback {
    const record = alive(this[RECORD])
    if (this.#playback) return this.#playback
    throw nodeError(record, 'NOT_IN_GRAPH', 'has no graph. Set its graph first.')
  }

  #schedule(): void {
    const pass = this.#physics ? PHYSICS : PROCESS
    setInternalProcess(this[RECORD], this.#active && this.#playback ? pass : null)
  }
}

function resets(method: string, options?: { reset?: boolean }): boolean {
  return options === undefined || (checkKeys(method, options, ['reset']).reset ?? true)
}
