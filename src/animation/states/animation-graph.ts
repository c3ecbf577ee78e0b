import { declareBuiltInResource } from '../../core/properties/resources.ts'
import type { AnimationGraphDefinition, AnimationParameters, ParameterValues } from './definition.ts'
import { CheckedGraph } from './graph.ts'
import { ParameterStore } from './parameters.ts'

/** A graph as its trees read it. */
export const CHECKED: unique symbol = Symbol('checked')

/** States, the transitions between them, and one-shots. It is immutable, and any number of trees may share one. */
export class AnimationGraph<
  P extends AnimationParameters = Record<never, never>,
  State extends string = string,
  Shot extends string = never,
> {
  static {
    declareBuiltInResource(this, { argumentsOf: (graph) => [graph.#definition] })
  }

  /** The values with which each tree starts. */
  readonly parameters: Readonly<ParameterValues<P>>
  readonly [CHECKED]: CheckedGraph
  readonly #definition: AnimationGraphDefinition

  constructor(definition: AnimationGraphDefinition<P, State, Shot>) {
    const given = definition as unknown as AnimationGraphDefinition
    this[CHECKED] = new CheckedGraph(given)
    this.#definition = structuredClone(given)
    this.parameters = Object.freeze({ ...new ParameterStore(this[CHECKED].layout).view }) as ParameterValues<P>
  }

  /** In the order of the definition. */
  get stateNames(): State[] {
    return [...this[CHECKED].states.keys()] as State[]
  }

  /** In the order of the definition. */
  get oneShotNames(): Shot[] {
    return [...this[CHECKED].oneShots.keys()] as Shot[]
  }
}
