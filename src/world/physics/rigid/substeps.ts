// Rapier slows any body that would turn more than an eighth of a circle in one step. While one spins that fast, as a small
// wheel soon does, the step is cut into parts.
import type { RigidBody } from '@dimforge/rapier2d-compat'
import { lerp } from '../../../core/math/index.ts'
import { wrapAngle } from '../../../core/math/portable.ts'
import { STEP_RATE } from '../../../core/scene/frame/clock.ts'

const MOST_PARTS = 16
/** In radians a part. It is short of Rapier's limit, so that a body has room to speed up. */
export const EASY_TURN = 0.6
/** In radians a second. */
export const FASTEST_SPIN = MOST_PARTS * EASY_TURN * STEP_RATE

/** The declaration of a property that is a rate of turning. */
export const SPIN = { kind: 'number', min: -FASTEST_SPIN, max: FASTEST_SPIN } as const

export class Substeps {
  /** The kinematic bodies that have somewhere to be by the end of the step. */
  readonly travellers: RigidBody[] = []
  #fastest = 0

  /** Tells of a body's spin, in radians a second, for the next step. */
  noteSpin(spin: number): void {
    this.#fastest = Math.max(this.#fastest, Math.abs(spin))
  }

  /** Calls `step` for each part of `dt`, and returns their number. */
  run(dt: number, step: (dt: number) => void): number {
    const parts = Math.min(Math.max(1, Math.ceil((this.#fastest * dt) / EASY_TURN)), MOST_PARTS)
    const journeys = parts === 1 ? [] : this.travellers.filter((rigid) => rigid.isValid()).map(journeyOf)
    this.#fastest = this.travellers.length = 0
    for (let part = 1; part <= parts; part++) {
      for (const goAsFarAs of journeys) goAsFarAs(part / parts)
      step(dt / parts)
    }
    return parts
  }
}

function journeyOf(rigid: RigidBody): (share: number) => void {
  const [from, to] = [rigid.translation(), rigid.nextTranslation()]
  const angle = rigid.rotation()
  const turn = wrapAngle(rigid.nextRotation() - angle)
  return (share) => {
    rigid.setNextKinematicTranslation({ x: lerp(from.x, to.x, share), y: lerp(from.y, to.y, share) })
    rigid.setNextKinematicRotation(angle + turn * share)
  }
}
