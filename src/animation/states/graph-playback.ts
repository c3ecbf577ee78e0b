import { checkChoice } from '../../core/checks.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import { nodeError, type NodeRecord } from '../../core/scene/nodes/record.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import { reportError } from '../../core/scene/scripts/script-calls.ts'
import type { CheckedGraph } from './graph.ts'
import { OneShotPlayer, type StoredOneShot } from './one-shot-player.ts'
import { ParameterStore, type StoredParameters } from './parameters.ts'
import { StateMachine, type StoredMachine } from './state-machine.ts'
import { driverFor, isAnimationTarget } from './target.ts'
import { Turn, TREE_EVENTS, type TreeEvent } from './turn.ts'

export interface StoredPlayback {
  readonly parameters: StoredParameters
  readonly machine: StoredMachine
  readonly oneShot: StoredOneShot
  readonly events: readonly (readonly [TreeEvent, string])[]
}

/** All that one tree has of its own for a graph. */
export class GraphPlayback {
  readonly graph: CheckedGraph
  readonly parameters: ParameterStore
  readonly turn: Turn
  readonly machine: StateMachine
  readonly oneShots: OneShotPlayer
  /** The node that the turn's driver is for. */
  #driven: NodeRecord | null = null
  #hasReported = false
  #isAdvancing = false

  constructor(graph: CheckedGraph) {
    this.graph = graph
    this.parameters = new ParameterStore(graph.layout)
    this.turn = new Turn(this.parameters)
    this.machine = new StateMachine(graph, this.turn)
    this.oneShots = new OneShotPlayer(graph, this.turn)
  }

  get state(): StoredPlayback {
    const events = this.turn.events.map(([event, name]) => [event, name] as const)
    return { parameters: this.parameters.state, machine: this.machine.state, oneShot: this.oneShots.state, events }
  }

  restore({ parameters, machine, oneShot, events }: StoredPlayback): void {
    this.parameters.restore(parameters)
    this.machine.restore(machine)
    this.oneShots.restore(oneShot)
    this.turn.events.length = 0
    for (const [event, name] of events) this.turn.events.push([checkChoice('An event', event, TREE_EVENTS), name])
  }

  /**
   * Finds the driver for a tree's target, and returns whether a turn can be taken. A fault is reported once, and the
   * tree waits until it is mended. Call only inside `contain`.
   */
  attach(tree: NodeRecord, target: Node | null): boolean {
    const record = target ? target[RECORD] : tree.parent
    if (record?.slot === 0 || this.#isAdvancing) return false
    if (record && record === this.#driven && !this.turn.driver.isStale) return true
    try {
      if (!record || !isAnimationTarget(record.node))
        throw nodeError(tree, 'INVALID_ARGUMENT', 'has no target. Give it an AnimatedSprite2D or an AnimationPlayer.')
      this.turn.driver = driverFor(record.node, this.graph)
      this.#driven = record
      this.#hasReported = false
    } catch (error) {
      if (!this.#hasReported) reportError(error)
      this.#hasReported = true
    }
    return !this.#hasReported
  }

  /** Takes a turn of `turn.dt`. Call only inside `contain`. */
  advance(): void {
    this.#isAdvancing = true
    try {
      this.oneShots.advance(this.machine)
      this.turn.driver.apply()
    } finally {
      this.#isAdvancing = false
    }
  }
}
