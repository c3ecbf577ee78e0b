import { Vector2, type Vector2Like } from '../../core/math/index.ts'
import { NOT_NEGATIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { alive } from '../../core/scene/nodes/record.ts'
import { ON_NOTIFICATION, RECORD } from '../../core/scene/nodes/symbols.ts'
import { BODY, type Body, type OutlineSource } from './body.ts'
import { CollisionObject2D } from './collision-object2d.ts'
import { convexPieces, DEFAULT_ONE_WAY_MARGIN, type Outline } from './outline.ts'
import { checkShape, flatten, OUTLINES, type Shape2D } from './shapes.ts'
import { ON_MOVED, TrackedNode2D } from './tracked-node.ts'

/** What the two shape nodes share. Each gives its parent a shape, if that is a body or an area. */
export abstract class ShapeNode2D extends TrackedNode2D {
  static {
    declareBuiltIn(this, { disabled: 'boolean', oneWayCollision: 'boolean', oneWayCollisionMargin: NOT_NEGATIVE })
  }

  #body: Body | null = null
  #disabled = false
  #isOneWay = false
  #oneWayMargin = DEFAULT_ONE_WAY_MARGIN
  readonly #source: OutlineSource = {
    shape: this,
    outlines: () => {
      const outlines = this.#disabled ? [] : this[OUTLINES]()
      if (!this.#isOneWay) return outlines
      return outlines.map((outline) => ({ ...outline, oneWay: Vector2.UP, oneWayMargin: this.#oneWayMargin }))
    },
  };

  abstract [OUTLINES](): readonly Outline[]

  /** Takes the shape out of the world. It may be set at any time, in a signal's handler too. Default false. */
  get disabled(): boolean {
    return this.#disabled
  }
  set disabled(disabled: boolean) {
    if (disabled !== this.#disabled) this[ON_MOVED]()
    this.#disabled = disabled
  }

  /** Whether it stops only the bodies that come from above it, in its own space. Default false. */
  get oneWayCollision(): boolean {
    return this.#isOneWay
  }
  set oneWayCollision(on: boolean) {
    if (on !== this.#isOneWay) this[ON_MOVED]()
    this.#isOneWay = on
  }

  /** How deep in a one-way shape a body may be and still stand on it, in pixels. Default 1. */
  get oneWayCollisionMargin(): number {
    return this.#oneWayMargin
  }
  set oneWayCollisionMargin(margin: number) {
    this[ON_MOVED]()
    this.#oneWayMargin = checkProperty(this, 'oneWayCollisionMargin', margin)
  }

  [ON_MOVED](): void {
    alive(this[RECORD])
    this.#body?.noteSource(this.#source)
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what !== NOTIFICATION.PARENTED && what !== NOTIFICATION.UNPARENTED) return
    this.#body?.removeSource(this.#source)
    const { parent } = this
    this.#body = what === NOTIFICATION.PARENTED && parent instanceof CollisionObject2D ? parent[BODY] : null
    this.#body?.noteSource(this.#source)
  }
}

/** Gives its parent a `Shape2D`, placed, turned and scaled as this node is. */
export class CollisionShape2D extends ShapeNode2D {
  static {
    declareBuiltIn(this, { shape: 'resource' })
  }

  #shape: Shape2D | null = null

  constructor(options?: Options<CollisionShape2D>) {
    super()
    applyOptions<CollisionShape2D>(this, options)
  }

  /** Default null: none. */
  get shape(): Shape2D | null {
    return this.#shape
  }
  set shape(shape: Shape2D | null) {
    if (shape !== this.#shape) this[ON_MOVED]()
    this.#shape = shape === null ? null : checkShape(shape)
  }

  [OUTLINES](): readonly Outline[] {
    return this.#shape?.[OUTLINES] ?? []
  }
}

/** Gives its parent a polygon, convex or not. */
export class CollisionPolygon2D extends ShapeNode2D {
  static {
    declareBuiltIn(this, { polygon: 'data', buildMode: { kind: 'string', choices: ['solids', 'segments'] } })
  }

  #points: number[] = []
  #pieces: (readonly number[])[] = []
  #buildMode: 'solids' | 'segments' = 'solids'

  constructor(options?: Options<CollisionPolygon2D>) {
    super()
    applyOptions<CollisionPolygon2D>(this, options)
  }

  /** The corners, in either winding. It is a copy: assign a new list. Default none. */
  get polygon(): readonly Vector2Like[] {
    const points = this.#points
    return Array.from({ length: points.length / 2 }, (_, i) => new Vector2(points[i * 2], points[i * 2 + 1]))
  }
  set polygon(points: readonly Vector2Like[]) {
    this[ON_MOVED]()
    const corners = flatten('polygon', points)
    this.#pieces = convexPieces(corners)
    this.#points = corners
  }

  /** Whether it is filled, or only its edges are solid. Default `'solids'`. */
  get buildMode(): 'solids' | 'segments' {
    return this.#buildMode
  }
  set buildMode(mode: 'solids' | 'segments') {
    this[ON_MOVED]()
    this.#buildMode = checkProperty(this, 'buildMode', mode)
  }

  [OUTLINES](): readonly Outline[] {
    if (this.#buildMode === 'solids') return this.#pieces.map((points) => ({ points, radius: 0 }))
    return this.polygon.map((from, i, all) => {
      const to = all[(i + 1) % all.length]
      return { points: [from.x, from.y, to.x, to.y], radius: 0 }
    })
  }
}
