// Rapier sweeps a fast body against everything but other fast bodies. Its predictive contacts can stop those too, but
// they also take near misses for hits, so they are switched on only for the pairs that are about to meet.
import { Vector2 } from '../math/index.ts'
import type { Body } from './body.ts'
import { collide } from './contact-filter.ts'
import { cover, sweep } from './geometry.ts'
import { type Filed, Grid } from './grid.ts'
import type { Part } from './part.ts'

/** Rapier finds a step's pairs during the step before. */
const STEPS_AHEAD = 2

/** The ground that a part is about to cover. */
interface Path extends Filed<Path> {
  readonly part: Part
  readonly motion: Vector2
}

export class Bullets {
  /** The rigid bodies that move farther in a step than they are thick. */
  readonly bodies = new Set<Body>()
  readonly #predicted = new Set<Body>()

  remove(body: Body): void {
    this.bodies.delete(body)
    this.#predicted.delete(body)
  }

  /** Call before a step. */
  predict(dt: number): void {
    for (const { rigid } of this.#predicted) rigid!.setSoftCcdPrediction(0)
    this.#predicted.clear()
    if (this.bodies.size < 2) return
    const paths = new Grid<Path>()
    for (const body of this.bodies) {
      const motion = Vector2.from(body.rigid!.linvel()).mul(dt * STEPS_AHEAD)
      for (const part of body.parts) {
        const path: Path = { part, motion, left: 0, top: 0, right: 0, bottom: 0, cell: null, indexInCell: 0 }
        for (const other of paths.find(cover(path, part.place(), motion.x, motion.y, 0), [])) {
          const { x, y } = motion.sub(other.motion)
          if (!collide(body, other.part.body) || sweep(part, 0, 0, x, y, other.part, 0) > 1) continue
          this.#lookAhead(path)
          this.#lookAhead(other)
        }
        paths.file(path)
      }
    }
  }

  #lookAhead({ part: { body }, motion }: Path): void {
    body.rigid!.setSoftCcdPrediction(motion.length())
    this.#predicted.add(body)
  }
}
