import type { Driver } from './driver.ts'
import type { ParameterStore } from './parameters.ts'

export const TREE_EVENTS = ['stateStarted', 'stateFinished', 'animationFinished', 'oneShotFinished'] as const
export type TreeEvent = (typeof TREE_EVENTS)[number]

/** What the parts of a tree share. Times travel in fields, since V8 puts a fraction that is passed on the heap. */
export class Turn {
  /** Seconds that this turn lasts. */
  dt = 0
  driver!: Driver
  readonly parameters: ParameterStore
  /** The signals that the tree owes. They wait for the pose, and so no listener can run in the middle of a turn. */
  readonly events: [TreeEvent, string][] = []

  constructor(parameters: ParameterStore) {
    this.parameters = parameters
  }
}
