import { Signal } from './signal.ts'

/** A signal of work that may be stopped short. A wait on it is then cancelled, as one on a killed tween is. */
export class Completion extends Signal {
  /** Cancels the waits that are under way. Listeners do not hear of it. */
  readonly abandoned: Signal = new Signal()
  /** Set once work that cannot start again is over, so that a later wait ends at once. */
  outcome: 'finished' | 'abandoned' | null = null
}
