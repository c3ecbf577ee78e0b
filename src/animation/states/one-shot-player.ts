import { checkNumber } from '../../core/checks.ts'
import { SLACK } from '../../core/scene/frame/clock.ts'
import type { CheckedGraph, OneShot } from './graph.ts'
import { MotionClock, type StoredClock } from './motion-clock.ts'
import type { StateMachine } from './state-machine.ts'
import type { Turn } from './turn.ts'

export type StoredOneShot = readonly [name: string, clock: StoredClock, weight: number, isLeaving: boolean] | null

/** Plays one tree's one-shots, one at a time, over its state machine. */
export class OneShotPlayer {
  current: OneShot | null = null
  /** Whether it has been told to fade out before its end. */
  isLeaving = false
  readonly #graph: CheckedGraph
  readonly #turn: Turn
  readonly #clock: MotionClock

  constructor(graph: CheckedGraph, turn: Turn) {
    this.#graph = graph
    this.#turn = turn
    this.#clock = new MotionClock(turn, graph.start.motion)
  }

  get state(): StoredOneShot {
    return this.current && [this.current.name, this.#clock.state, this.#clock.weight, this.isLeaving]
  }

  restore(state: StoredOneShot): void {
    this.current = (state && this.#graph.oneShots.get(state[0])) ?? null
    if (!state || !this.current) return
    this.#clock.restore(this.current.motion, state[1])
    this.#clock.weight = checkNumber('weight', state[2], 0, 1)
    this.isLeaving = state[3]
  }

  /** One that takes over from another fades in from the weight that the other had. */
  fire(shot: OneShot): void {
    if (!this.current) this.#clock.weight = 0
    if (shot !== this.current) this.abort()
    this.current = shot
    this.isLeaving = false
    this.#clock.start(shot.motion, 0)
    this.#clock.isLastRound = true
  }

  abort(): void {
    if (this.current) this.#turn.events.push(['oneShotFinished', this.current.name])
    this.current = null
  }

  /** Moves itself and the machine on, with whichever is to show on top going last. */
  advance(machine: StateMachine): void {
    const shot = this.current
    machine.weight = 1
    if (!shot) return machine.advance(true)
    const clock = this.#clock
    const { dt, driver } = this.#turn
    const fadeIn = driver.blends ? shot.fadeIn : 0
    const fadeOut = driver.blends ? shot.fadeOut : 0
    clock.measure()
    const timeLeft = Math.min(clock.timeLeft, this.isLeaving ? clock.weight * fadeOut : Infinity) - dt
    if (timeLeft > SLACK) {
      clock.weight = Math.min(1, fadeIn > 0 ? clock.weight + dt / fadeIn : 1, timeLeft / fadeOut)
      machine.weight = 1 - clock.weight
      machine.advance(shot.layered && driver.blends)
      clock.advance(true)
    } else {
      clock.weight = 0
      clock.advance(true)
      this.abort()
      machine.advance(true)
    }
    driver.mix(clock)
  }
}
