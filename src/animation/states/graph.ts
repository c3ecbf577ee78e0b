import { checkKeys, checkList, checkNumber, invalid } from '../../core/checks.ts'
import type { AnimationGraphDefinition, AnimationMotion, AnimationOneShot, AnimationTransition } from './definition.ts'
import { Motion } from './motion.ts'
import { lookUp, readTable } from './names.ts'
import { ParameterLayout } from './parameters.ts'
import { type GraphState, routesTo, Transition } from './transition.ts'

export interface OneShot extends Required<Omit<AnimationOneShot, 'play'>> {
  readonly name: string
  readonly motion: Motion
}

/** A definition that has been checked, with its names resolved. It holds nothing of any one tree. */
export class CheckedGraph {
  readonly layout: ParameterLayout
  readonly states: ReadonlyMap<string, GraphState>
  readonly start: GraphState
  readonly oneShots: ReadonlyMap<string, OneShot>
  /** The clips that a target must have. */
  readonly clips: readonly string[]
  /** Whether any clip is mirrored. */
  readonly flips: boolean
  readonly #routes: (Transition | undefined)[][] = []
  readonly #fade: number

  constructor(definition: AnimationGraphDefinition) {
    checkKeys('An AnimationGraph', definition, ['parameters', 'states', 'start', 'transitions', 'oneShots', 'fade'])
    const { parameters = {}, states, start, transitions = [], oneShots = {}, fade = 0 } = definition
    this.#fade = checkNumber('fade', fade, 0)
    this.layout = new ParameterLayout(parameters)
    this.states = readTable('states', states, (motion, name, index) => {
      if (name === '' || name === '*') throw invalid("A state's name", 'a word', name)
      return { name, index, motion: new Motion(name, motion, this.layout), exits: [] }
    })
    checkNumber('The number of states', this.states.size, 1)
    this.start = this.state(start ?? [...this.states.keys()][0])
    for (const transition of checkList('transitions', transitions)) this.#addTransition(transition)
    for (const { exits } of this.states.values()) exits.sort((a, b) => a.priority - b.priority)
    this.oneShots = readTable('oneShots', oneShots, (given, name) => this.#readOneShot(given, name))
    const leaves = [...this.states.values(), ...this.oneShots.values()].flatMap(({ motion }) => motion.leaves)
    this.clips = [...new Set(leaves.map(({ clip }) => clip))]
    this.flips = leaves.some(({ flipH }) => flipH)
  }

  /** Throws if there is none of this name. */
  state(name: string): GraphState {
    return lookUp('state', this.states, name)
  }

  /** The first transition of the cheapest path, if there is one. */
  route(from: GraphState, to: GraphState): Transition | undefined {
    return (this.#routes[to.index] ??= routesTo(to, [...this.states.values()]))[from.index]
  }

  #addTransition(given: AnimationTransition): void {
    checkKeys('A transition', given, ['from', 'to', 'when', 'auto', 'switchMode', 'fade', 'reset', 'priority'])
    const transition = new Transition(given, this.state(given.to), this.layout, this.#fade)
    const names = given.from === '*' ? [...this.states.keys()].filter((name) => name !== given.to) : [given.from].flat()
    for (const name of names) this.state(name).exits.push(transition)
  }

  #readOneShot(given: AnimationMotion | AnimationOneShot, name: string): OneShot {
    const settings = typeof given === 'object' && given !== null && 'play' in given ? given : { play: given }
    checkKeys(`The one-shot "${name}"`, settings, ['play', 'fadeIn', 'fadeOut', 'layered'])
    const { play, fadeIn = this.#fade, fadeOut = this.#fade, layered = false }: AnimationOneShot = settings
    for (const fade of [fadeIn, fadeOut]) checkNumber(`A fade of "${name}"`, fade, 0)
    return { name, motion: new Motion(name, play, this.layout), fadeIn, fadeOut, layered }
  }
}
