import { checkChoice, checkKeys, checkNumber, invalid } from '../../core/checks.ts'
import type { AnimationCondition, AnimationTransition, ParameterRange } from './definition.ts'
import type { Motion } from './motion.ts'
import { readTable } from './names.ts'
import type { ParameterLayout } from './parameters.ts'

const SWITCH_MODES = ['immediate', 'sync', 'atEnd'] as const

export interface GraphState {
  readonly name: string
  readonly index: number
  readonly motion: Motion
  /** The transitions from it, the preferred one first. */
  readonly exits: Transition[]
}

interface Bounds extends Required<ParameterRange> {
  /** Where the parameter is stored. */
  readonly at: number
}

/** A transition that has been checked. */
export class Transition {
  readonly to: GraphState
  readonly isAuto: boolean
  readonly switchMode: (typeof SWITCH_MODES)[number]
  readonly fade: number
  readonly resets: boolean
  readonly priority: number
  readonly #condition: readonly Bounds[]

  constructor(given: AnimationTransition, to: GraphState, layout: ParameterLayout, defaultFade: number) {
    const { when, auto = false, switchMode = 'immediate', fade = defaultFade, reset = true, priority = 1 } = given
    this.to = to
    this.isAuto = auto || when !== undefined
    this.switchMode = checkChoice('switchMode', switchMode, SWITCH_MODES)
    this.fade = checkNumber(`The fade to "${to.name}"`, fade, 0)
    this.resets = reset
    this.priority = checkNumber(`The priority of the transition to "${to.name}"`, priority, 0)
    this.#condition = readCondition(when ?? {}, layout)
  }

  /** Whether its condition holds for a tree's parameters. */
  holds(numbers: Float64Array): boolean {
    for (let i = 0; i < this.#condition.length; i++) {
      const { at, above, atLeast, below, atMost } = this.#condition[i]
      if (numbers[at] <= above || numbers[at] < atLeast || numbers[at] >= below || numbers[at] > atMost) return false
    }
    return true
  }
}

function readCondition(when: AnimationCondition, layout: ParameterLayout): Bounds[] {
  const tests = readTable('A condition', typeof when === 'string' ? { [when]: true } : when, (test, name): Bounds => {
    const what = `The condition on "${name}"`
    const { at } = typeof test === 'boolean' ? layout.find(name, 'boolean') : layout.find(name, 'number', 'vector')
    if (!['boolean', 'number', 'object'].includes(typeof test)) throw invalid(what, 'a value or a range', test)
    const range = typeof test === 'object' ? test : { atLeast: Number(test), atMost: Number(test) }
    checkKeys(what, range, ['above', 'atLeast', 'below', 'atMost'])
    for (const bound of Object.values(range)) checkNumber(what, bound as number)
    const { above = -Infinity, atLeast = -Infinity, below = Infinity, atMost = Infinity } = range
    return { at, above, atLeast, below, atMost }
  })
  return [...tests.values()]
}

/** For each state, the first transition of the cheapest path to `goal`, if there is a path. */
export function routesTo(goal: GraphState, states: readonly GraphState[]): (Transition | undefined)[] {
  const costs = states.map((state) => (state === goal ? 0 : Infinity))
  const routes = states.map((): Transition | undefined => undefined)
  for (let hasImproved = true; hasImproved;) {
    hasImproved = false
    for (const { index, exits } of states) {
      for (const exit of exits) {
        const cost = exit.priority + costs[exit.to.index]
        if (cost >= costs[index]) continue
        costs[index] = cost
        routes[index] = exit
        hasImproved = true
      }
    }
  }
  return routes
}
