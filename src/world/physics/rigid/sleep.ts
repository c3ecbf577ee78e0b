// Rapier puts to sleep whatever is slow for half a second, a drifting rock or a slow cog included. A body is at rest only
// if it is getting nowhere, so the others are woken before their time is up.
import type { RigidBody } from '@dimforge/rapier2d-compat'
import type { SolverBody } from './solver-body.ts'

/** Seconds between checks. */
const PERIOD = 0.2
/** Slower than these, in metres and radians a second, a body counts as moving only if its speed is steady. */
const CREEP_SPEED = 0.01
const CREEP_SPIN = 0.02
/** The share by which a steady speed may differ between two checks. */
const STEADY = 1e-3

/** A body as the last check found it. */
interface Sighting {
  x: number
  y: number
  angle: number
  speed: number
}

export class SleepWatch {
  /** Whether the step under way is one with a check. */
  isDue = false
  readonly #creep: number
  readonly #sightings = new WeakMap<SolverBody, Sighting>()
  readonly #moving: RigidBody[] = []
  #elapsed = 0

  constructor(pixelsPerMeter: number) {
    this.#creep = CREEP_SPEED * pixelsPerMeter * PERIOD
  }

  beginStep(dt: number): void {
    this.#elapsed += dt
    this.isDue = this.#elapsed >= PERIOD
    if (this.isDue) this.#elapsed = 0
  }

  /** Call for each awake body while a check is due. */
  check(solved: SolverBody): void {
    const { x, y, angle, rigid } = solved
    let last = this.#sightings.get(solved)
    if (!last) this.#sightings.set(solved, (last = { x: NaN, y: NaN, angle: NaN, speed: 0 }))
    const shift = Math.abs(x - last.x) + Math.abs(y - last.y)
    const turn = Math.abs(angle - last.angle)
    const isCreeping = shift < this.#creep && turn < CREEP_SPIN * PERIOD
    // One that has not been seen before has had no time to show that it rests.
    const speed = isCreeping || Number.isNaN(shift) ? speedOf(rigid!) : 0
    const isSteady = shift + turn > 0 && Math.abs(speed - last.speed) < speed * STEADY
    if (!isCreeping || isSteady) this.#moving.push(rigid!)
    last.x = x
    last.y = y
    last.angle = angle
    last.speed = speed
  }

  /** Rapier allows no change while it lists its bodies, so this comes after. */
  wakeMoving(): void {
    for (const rigid of this.#moving.splice(0)) rigid.wakeUp()
  }
}

function speedOf(rigid: RigidBody): number {
  const { x, y } = rigid.linvel()
  return Math.abs(x) + Math.abs(y) + Math.abs(rigid.angvel())
}
