import { cos, type InputEvent, Scene, sin, Sprite2D, tex, v, Vector2, WorkerGroup } from 'ironbark'
import { flocking } from './flocking.ts'

const PLUMAGE = ['#35d0ff', '#8a6bff', '#ff5e9c']
/** The seconds for which the hunter stays with a pointer that has stopped. */
const PATIENCE = 3
/** How far ahead of the hunter a key or a stick points, in pixels. */
const LEAD = 100

/** An ordinary sprite. The job's columns are named after its properties. */
class Boid extends Sprite2D {
  vx = 0
  vy = 0
  species = 0
}

export class Sky extends Scene {
  static override assets = {
    dart: tex('dart.svg', { resolution: 4 }),
    hunter: tex('hunter.svg', { resolution: 1.5 }),
  }
  static flockSize = 10_000

  readonly flock = this.add(
    new WorkerGroup({ job: flocking, jobParams: { width: 1280, height: 720, hunterX: 0, hunterY: 0 } }),
  )
  readonly hunter = this.add(new Sprite2D({ texture: Sky.assets.hunter, blendMode: 'add', x: 640, y: 360 }))
  #pointer: Vector2 | null = null
  #pointedAt = 0

  override ready(): void {
    const { rng, viewport } = this.tree
    for (let i = 0; i < Sky.flockSize; i++) {
      const boid = new Boid({ texture: Sky.assets.dart, blendMode: 'add', pivot: v(0.85, 0.5) })
      const heading = rng.direction()
      boid.position = v(rng.range(0, viewport.size.x), rng.range(0, viewport.size.y))
      boid.vx = heading.x * 100
      boid.vy = heading.y * 100
      boid.species = i % PLUMAGE.length
      boid.modulate = PLUMAGE[boid.species]
      boid.alpha = rng.range(0.35, 0.95)
      this.flock.add(boid)
    }
  }

  override input(event: InputEvent): void {
    if (event.type === 'pointerMove' || event.type === 'pointerDown') this.#pointAt(this.tree.input.pointerPosition)
  }

  #pointAt(point: Vector2): void {
    this.#pointer = point
    this.#pointedAt = this.tree.time
  }

  override physicsProcess(dt: number): void {
    const { input, time, viewport } = this.tree
    const { x: width, y: height } = viewport.size
    const push = input.getVector('left', 'right', 'up', 'down')
    if (push.length() > 0) this.#pointAt(this.hunter.position.add(push.mul(LEAD)).clamp(Vector2.ZERO, viewport.size))
    if (time > this.#pointedAt + PATIENCE) this.#pointer = null
    const goal = this.#pointer ?? v(width * (0.5 + 0.38 * sin(time * 0.6)), height * (0.5 + 0.35 * cos(time * 0.83)))
    this.hunter.position = this.hunter.position.lerp(goal, 6 * dt)
    this.flock.jobParams = { width, height, hunterX: this.hunter.x, hunterY: this.hunter.y }
  }
}
