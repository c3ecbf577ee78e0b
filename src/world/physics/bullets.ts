// Rapier sweeps a fast body against everything but other fast bodies. So two that have met during a step are put back
// where they met, for the next step to solve their contact. Rapier's predictive contacts are no substitute: a body that
// has them bounces off all that lies ahead of it at once, and gains energy.
import { Vector2 } from '../../core/math/index.ts'
import type { Body } from './body.ts'
import { collide } from './contact-filter.ts'
import { cover, measure, sweep } from './geometry.ts'
import { type Filed, Grid } from './grid.ts'
import type { Part } from './part.ts'

/** The ground that a part has covered in a step. */
interface Path extends Filed<Path> {
  readonly part: Part
  readonly motion: Vector2
}

/** Parts that began a step closer than this, in pixels, had a contact in it. */
const TOUCHING = 0.02

const motionOf = (body: Body): Vector2 => Vector2.from(body.rigid!.translation()).sub(body)

/** The share of the step after which two parts met unseen by the solver, or Infinity. */
function meetingOf({ part, motion }: Path, other: Path): number {
  const closing = motion.sub(other.motion)
  // Those that travel together meet as slow bodies do.
  const isFast = closing.length() > Math.min(part.body.thickness, other.part.body.thickness)
  if (!isFast || !collide(part.body, other.part.body) || measure(part, 0, 0, other.part) < TOUCHING) return Infinity
  return sweep(part, 0, 0, closing.x, closing.y, other.part, 0)
}

/**
 * Call after the solver's step and before the bodies follow it. `bullets` are the rigid bodies that move farther in a
 * step than they are thick.
 */
export function stopWhereTheyMet(bullets: ReadonlySet<Body>): void {
  if (bullets.size < 2) return
  const paths = new Grid<Path>()
  /** For each body that met another, the share of the step that had passed. */
  const meetings = new Map<Body, number>()
  for (const body of bullets) {
    const motion = motionOf(body)
    if (!Number.isFinite(motion.x + motion.y)) continue
    for (const part of body.parts) {
      const path: Path = { part, motion, left: 0, top: 0, right: 0, bottom: 0, cell: null, indexInCell: 0 }
      for (const other of paths.find(cover(path, part.place(), motion.x, motion.y, 0), [])) {
        const time = meetingOf(path, other)
        if (time > 1) continue
        for (const one of [body, other.part.body]) meetings.set(one, Math.min(time, meetings.get(one) ?? 1))
      }
      paths.file(path)
    }
  }
  for (const [body, time] of meetings) body.rigid!.setTranslation(motionOf(body).mul(time).add(body), true)
}
