import { checkNumber } from '../../core/checks.ts'
import { SLACK } from '../../core/scene/frame/clock.ts'
import type { CheckedGraph } from './graph.ts'
import { MotionClock, type StoredClock } from './motion-clock.ts'
import type { GraphState, Transition } from './transition.ts'
import type { Turn } from './turn.ts'

export interface StoredMachine {
  readonly current: readonly [state: string, clock: StoredClock]
  readonly previous: readonly [state: string, clock: StoredClock, fadeLength: number, faded: number] | null
  readonly destination: string | null
  readonly leftAt: Readonly<Record<string, number>>
  readonly skips: boolean
}

/** The states that the turn under way has been in. No script runs meanwhile, so all machines share it. */
const visited: number[] = []

/** Which state one tree is in, which it is fading from, and where it is going. */
export class StateMachine {
  current: GraphState
  clock: MotionClock
  /** The state that is fading out. */
  previous: GraphState | null = null
  /** Its part of the pose. */
  weight = 1
  /** Whether the next transition is not to wait for a fade or an end. */
  skips = false
  readonly #graph: CheckedGraph
  readonly #turn: Turn
  /** By state, the phase at which it was last left. */
  readonly #leftAt: number[] = []
  #previousClock: MotionClock
  #destination: GraphState | null = null
  #fadeLength = 0
  /** In seconds. */
  #faded = 0

  constructor(graph: CheckedGraph, turn: Turn) {
    this.#graph = graph
    this.#turn = turn
    this.current = graph.start
    this.clock = new MotionClock(turn, graph.start.motion)
    this.#previousClock = new MotionClock(turn, graph.start.motion)
    turn.events.push(['stateStarted', graph.start.name])
  }

  /** The states that `travel` has yet to enter. */
  get path(): GraphState[] {
    const path: GraphState[] = []
    for (let at = this.current; this.#destination && at !== this.#destination; path.push(at))
      at = this.#graph.route(at, this.#destination)!.to
    return path
  }

  get state(): StoredMachine {
    const left = [...this.#graph.states.values()].filter(({ index }) => this.#leftAt[index] > 0)
    return {
      current: [this.current.name, this.clock.state],
      previous: this.previous && [this.previous.name, this.#previousClock.state, this.#fadeLength, this.#faded],
      destination: this.#destination?.name ?? null,
      leftAt: Object.fromEntries(left.map(({ name, index }) => [name, this.#leftAt[index]])),
      skips: this.skips,
    }
  }

  /** A saved game may be older than its graph, so a state that has gone is passed over. */
  restore({ current, previous, destination, leftAt, skips }: StoredMachine): void {
    const { states, start } = this.#graph
    this.current = states.get(current[0]) ?? start
    this.clock.restore(this.current.motion, current[1])
    this.previous = (previous && states.get(previous[0])) ?? null
    if (previous && this.previous) {
      this.#previousClock.restore(this.previous.motion, previous[1])
      this.#fadeLength = checkNumber('fadeLength', previous[2], 0)
      this.#faded = checkNumber('faded', previous[3])
    }
    for (const { name, index } of states.values())
      this.#leftAt[index] = Object.hasOwn(leftAt, name) ? checkNumber('phase', leftAt[name], 0, 1) : 0
    const goal = states.get(destination ?? '')
    this.#destination = goal && this.#graph.route(this.current, goal) ? goal : null
    this.skips = skips
  }

  /** Goes straight to a state, with no fade. */
  start(state: GraphState, resets: boolean): void {
    this.#destination = null
    this.#enter(state, resets ? 0 : state === this.current ? this.clock.phase : (this.#leftAt[state.index] ?? 0))
    this.#endFade()
    this.#announceStart()
  }

  travel(state: GraphState, resets: boolean): void {
    if (state === this.current) this.#destination = null
    else if (this.#graph.route(this.current, state)) this.#destination = state
    else this.start(state, resets)
  }

  /** Takes the transitions that are due in this turn, and moves the clocks on. */
  advance(isHeard: boolean): void {
    const { dt, driver } = this.#turn
    visited[0] = this.current.index
    for (let hops = 1, exit = this.#dueExit(); exit; exit = this.#dueExit()) {
      // Conditions that lead round in a circle are followed once in a turn.
      const first = visited.indexOf(exit.to.index)
      if (first >= 0 && first < hops && (hops > 1 || exit.to !== this.current)) break
      visited[hops++] = exit.to.index
      this.#take(exit, isHeard)
    }
    this.skips = false
    if (this.previous) this.#advancePrevious(isHeard)
    this.clock.advance(isHeard)
    this.clock.weight = this.weight
    if (this.previous) {
      this.#faded += dt
      const share = this.#faded < this.#fadeLength - SLACK ? this.#faded / this.#fadeLength : 1
      this.clock.weight *= share
      this.#previousClock.weight = this.weight * (1 - share)
      driver.mix(this.#previousClock)
      if (share === 1) this.#endFade()
    }
    driver.mix(this.clock)
  }

  /** A state that was left for having reached its end is heard out. One that was interrupted is not. */
  #advancePrevious(isHeard: boolean): void {
    this.#previousClock.advance(isHeard && this.#previousClock.isLastRound)
  }

  #dueExit(): Transition | undefined {
    if (this.previous && !this.skips) return undefined
    if (this.#destination) {
      const exit = this.#graph.route(this.current, this.#destination)!
      return this.#isDue(exit) ? exit : undefined
    }
    const { exits } = this.current
    let waiting: Transition | undefined
    for (let i = 0; i < exits.length && !(waiting && exits[i].priority > waiting.priority); i++) {
      if (!exits[i].isAuto || !exits[i].holds(this.#turn.parameters.numbers)) continue
      if (this.#isDue(exits[i])) return exits[i]
      waiting = exits[i]
    }
    return undefined
  }

  #isDue(exit: Transition): boolean {
    if (exit.switchMode !== 'atEnd' || this.skips) return true
    const { clock } = this
    const { dt, driver } = this.#turn
    clock.measure()
    return clock.delay + clock.timeLeft - (driver.blends ? exit.fade : 0) <= dt + SLACK
  }

  #take({ to, switchMode, resets, fade }: Transition, isHeard: boolean): void {
    const { clock } = this
    const { driver } = this.#turn
    const fadeLength = driver.blends ? fade : 0
    const isAtEnd = switchMode === 'atEnd' && !this.skips
    const delay = clock.delay + (isAtEnd ? Math.max(0, clock.timeLeft - fadeLength) : 0)
    this.#enter(to, switchMode === 'sync' ? clock.phase : resets ? 0 : (this.#leftAt[to.index] ?? 0))
    clock.isLastRound = isAtEnd
    this.clock.delay = delay
    this.#fadeLength = fadeLength
    this.#faded = -delay
    this.skips = false
    if (to === this.#destination) this.#destination = null
    if (fadeLength === 0 && isAtEnd) {
      // What only the old state animates is left as that ends.
      this.#advancePrevious(isHeard)
      clock.weight = 0
      driver.mix(clock)
    }
    if (fadeLength === 0) this.#endFade()
    this.#announceStart()
  }

  #enter(state: GraphState, phase: number): void {
    this.#endFade()
    const spare = this.#previousClock
    this.previous = this.current
    this.#previousClock = this.clock
    this.current = state
    this.clock = spare
    spare.start(state.motion, phase)
  }

  #announceStart(): void {
    this.#turn.events.push(['stateStarted', this.current.name])
  }

  #endFade(): void {
    if (!this.previous) return
    const { phase, isLastRound } = this.#previousClock
    this.#leftAt[this.previous.index] = isLastRound ? 0 : phase
    this.#turn.events.push(['stateFinished', this.previous.name])
    this.previous = null
  }
}
