import { checkBits } from '../../../core/checks.ts'
import { checkPoints, checkVector } from '../../../core/math/check-vector.ts'
import { Vector2, type Vector2Like } from '../../../core/math/index.ts'
import { winding } from '../../../core/math/winding.ts'
import { NOT_NEGATIVE } from '../../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../../core/properties/table.ts'
import { checkProperty } from '../../../core/properties/values.ts'
import { canProcess } from '../../../core/scene/frame/process-settings.ts'
import { globalMatrix } from '../../../core/scene/nodes/global-space.ts'
import { Node2D } from '../../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../../core/scene/nodes/options.ts'
import { ON_NOTIFICATION, RECORD, SLOT } from '../../../core/scene/nodes/symbols.ts'
import { type MovingPoint, movingPoint } from '../mesh/plane.ts'
import type { Avoidance } from './avoidance.ts'
import { Avoider } from './bodies.ts'
import { crowdOf, OBSTRUCT } from './crowd.ts'

/** A circle or a polygon that avoiding agents steer round, and that baking can cut out of a mesh. */
export class NavigationObstacle2D extends Node2D {
  static {
    declareBuiltIn(this, {
      radius: NOT_NEGATIVE,
      vertices: 'data',
      velocity: 'vector',
      avoidanceEnabled: 'boolean',
      avoidanceLayers: 'integer',
      affectNavigationMesh: 'boolean',
      carveNavigationMesh: 'boolean',
    })
  }

  /** Whether agents avoid it. Default true. */
  avoidanceEnabled = true
  /** Whether baking cuts it out of the mesh. Default false. */
  affectNavigationMesh = false
  /** Whether it is then cut out just as it is, and not grown by the agent's radius. Default false. */
  carveNavigationMesh = false
  #radius = 0
  #vertices: readonly Vector2[] = []
  #isClockwise = true
  #velocity = Vector2.ZERO
  readonly #disc = new Avoider()
  /** One for each edge, written over in each step. */
  #fences: { from: MovingPoint; to: MovingPoint; layers: number }[] = []

  constructor(options?: Options<NavigationObstacle2D>) {
    super()
    applyOptions<NavigationObstacle2D>(this, options)
  }

  /** Of a circle round its origin, in its own space. Default 0: none. */
  get radius(): number {
    return this.#radius
  }
  set radius(pixels: number) {
    this.#radius = checkProperty(this, 'radius', pixels)
  }

  /** A polygon in its own space, either way round. Two points make a thin wall. Default none. */
  get vertices(): readonly Vector2Like[] {
    return this.#vertices
  }
  set vertices(points: readonly Vector2Like[]) {
    this.#vertices = checkPoints('vertices', points)
    this.#isClockwise = winding(this.#vertices.flatMap(({ x, y }) => [x, y])) > 0
    this.#fences = points.map(() => ({ from: movingPoint(), to: movingPoint(), layers: 0 }))
  }

  /** How its circle is moving, in global pixels a second, so that agents see it coming. It moves nothing. Default (0, 0). */
  get velocity(): Vector2 {
    return this.#velocity
  }
  set velocity(velocity: Vector2Like) {
    this.#velocity = checkVector('velocity', velocity)
  }

  /** Agents avoid it if their masks have one of these bits. Default 1. */
  get avoidanceLayers(): number {
    return this.#disc.layers
  }
  set avoidanceLayers(bits: number) {
    this.#disc.layers = checkBits('avoidanceLayers', bits)
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.ENTER_TREE) crowdOf(this[RECORD].core!).obstacles.add(this)
    else if (what === NOTIFICATION.EXIT_TREE) crowdOf(this[RECORD].core!).obstacles.delete(this)
  }

  [OBSTRUCT](avoidance: Avoidance): void {
    if (!this.avoidanceEnabled) return
    const matrix = globalMatrix(this[SLOT])
    if (this.#radius > 0) avoidance.addDisc(this.#placeDisc(matrix))
    const vertices = this.#vertices
    // A fence stops what is on its right, so they must run anticlockwise.
    const isReversed = this.#isClockwise === matrix[0] * matrix[3] > matrix[1] * matrix[2]
    for (let i = 0; i < vertices.length; i++) {
      const fence = this.#fences[i]
      place(isReversed ? fence.to : fence.from, vertices[i], matrix)
      place(isReversed ? fence.from : fence.to, vertices[(i + 1) % vertices.length], matrix)
      fence.layers = this.#disc.layers
      avoidance.addFence(fence)
    }
  }

  #placeDisc(matrix: Float64Array): Avoider {
    const disc = this.#disc
    const { x, y } = canProcess(this[RECORD]) ? this.#velocity : Vector2.ZERO
    const widest = Math.max(
      matrix[0] * matrix[0] + matrix[1] * matrix[1],
      matrix[2] * matrix[2] + matrix[3] * matrix[3],
    )
    disc.position.x = matrix[4]
    disc.position.y = matrix[5]
    disc.radius = this.#radius * Math.sqrt(widest)
    disc.velocityX = x
    disc.velocityY = y
    return disc
  }
}

/** An obstacle's circle and polygon, in global pixels. */
export function shapesOf({ globalTransform: transform, radius, vertices }: NavigationObstacle2D): {
  center: Vector2
  radius: number
  corners: Vector2[]
} {
  const { x, y } = transform.scale.abs()
  const corners = vertices.map((point) => transform.apply(point))
  return { center: transform.origin, radius: radius * Math.max(x, y), corners }
}

function place(into: MovingPoint, { x, y }: Vector2, matrix: Float64Array): void {
  into.x = matrix[0] * x + matrix[2] * y + matrix[4]
  into.y = matrix[1] * x + matrix[3] * y + matrix[5]
}
