import { Curve, Drawing2D, Gradient, Node2D, Particles2D, type Pen, rect, Signal, v, type Vector2 } from 'ironbark'
import { CollisionShape2D, StaticBody2D, WorldBoundaryShape2D } from 'ironbark/physics'
import { art } from './assets.ts'
import { Planet, RADII } from './planet.ts'

/** The room inside the jar. */
export const INSIDE = rect(55, 360, 640, 830)
/** The seconds for which a planet may stick out. A falling one is past the rim well within them. */
const PATIENCE = 2.5

class Glass extends Drawing2D {
  override draw(pen: Pen): void {
    const { x, y, right, bottom } = INSIDE.grow(6)
    pen.rect(INSIDE, { fill: '#0d082666' })
    pen.polyline([v(x, y), v(x, bottom), v(right, bottom), v(right, y)], {
      stroke: '#b9a8ff',
      width: 12,
      joint: 'round',
      cap: 'round',
    })
  }
}

class Rim extends Drawing2D {
  override draw(pen: Pen): void {
    for (let x = INSIDE.x + 15; x < INSIDE.right - 20; x += 37) {
      pen.line(v(x, INSIDE.y), v(x + 18, INSIDE.y), { stroke: '#ff5d8f', width: 5, cap: 'round' })
    }
  }
}

/** Holds the planets, and merges those that touch. */
export class Jar extends Node2D {
  readonly merged = new Signal<[rank: number, position: Vector2]>()
  readonly overflowed = new Signal()
  readonly planets = new Set<Planet>()
  readonly #rim = new Rim()
  readonly #sparks = new Particles2D({
    texture: art.spark,
    emitting: false,
    lifetime: 0.7,
    spread: Math.PI,
    gravity: v(0, 300),
    initialVelocity: [200, 560],
    damping: 500,
    scaleAmount: [0.6, 1.4],
    lifetimeCurves: { scaleAmount: new Curve([1, 0]) },
    colorInitialRamp: new Gradient(['#ffe9a8', '#ff8fb8', '#8fd8ff']),
    blendMode: 'add',
    zIndex: 1,
  })

  override ready(): void {
    for (const part of [new Glass(), this.#rim, this.#sparks]) this.add(part)
    // Each boundary faces up until it is turned. They have no ends, so nothing can be squeezed out of the jar.
    const walls = this.add(new StaticBody2D())
    const shape = new WorldBoundaryShape2D()
    walls.add(new CollisionShape2D({ shape, y: INSIDE.bottom }))
    walls.add(new CollisionShape2D({ shape, x: INSIDE.x, rotation: Math.PI / 2 }))
    walls.add(new CollisionShape2D({ shape, x: INSIDE.right, rotation: -Math.PI / 2 }))
  }

  drop(rank: number, position: Vector2): Planet {
    const planet = this.add(new Planet(rank, position))
    this.planets.add(planet)
    planet.bodyEntered.connect((other) => other instanceof Planet && this.#merge(planet, other), this)
    return planet
  }

  override physicsProcess(dt: number): void {
    let longest = 0
    for (const planet of this.planets) {
      planet.overflow = planet.y - planet.radius < INSIDE.y ? planet.overflow + dt : 0
      longest = Math.max(longest, planet.overflow)
    }
    this.#rim.alpha = longest > 0.6 ? 0.7 + 0.3 * Math.sin(longest * 18) : 0.35
    if (longest > PATIENCE) this.overflowed.emit()
  }

  #merge(one: Planet, other: Planet): void {
    // Both planets report a contact, and a third may touch one of them in the same step.
    if (one.rank !== other.rank || one.isQueuedForDeletion || other.isQueuedForDeletion) return
    for (const planet of [one, other]) {
      this.planets.delete(planet)
      planet.queueFree()
    }
    const rank = one.rank + 1
    const position = one.position.lerp(other.position, 0.5)
    // Two suns leave nothing but sparks.
    if (rank < RADII.length) this.drop(rank, position).portrait.pop()
    this.#sparks.position = position
    this.#sparks.burst(10 + 5 * rank)
    this.merged.emit(rank, position)
  }
}
