// Moves a body's parts through the world until they meet something, keeping a margin from all that they meet.
import { Vector2 } from '../../core/math/index.ts'
import { ANY_FRACTION } from './any-fraction.ts'
import type { Body } from './body.ts'
import { cover, emptyBounds, gap, measure, shiftBounds, sweep, touchPoint } from './geometry.ts'
import type { Contact, Part } from './part.ts'

/** What stopped a character. */
export interface KinematicCollision extends Contact {
  /** The part of the motion that was made. */
  readonly travel: Vector2
  /** The part that was not. */
  readonly remainder: Vector2
}

/** A collision as the engine keeps it. */
export class Hit {
  readonly normal: Vector2
  readonly part: Part
  readonly #motion: Vector2
  readonly #fraction: number
  readonly #point: readonly [number, number]

  constructor(own: Part, part: Part, normal: Vector2, motion: Vector2, fraction: number, mover: Mover) {
    this.part = part
    this.normal = normal
    this.#motion = motion
    this.#fraction = fraction
    this.#point = touchPoint(own, mover.x, mover.y, part, normal.x, normal.y)
  }

  get remainder(): Vector2 {
    return this.#motion.mul(1 - this.#fraction)
  }

  describe(): KinematicCollision {
    const { part, normal, remainder } = this
    const travel = this.#motion.mul(this.#fraction)
    return { ...part.contactAt(this.#point, normal), travel, remainder }
  }
}

const MOST_RECOVERIES = 4
const bounds = /* @__PURE__ */ emptyBounds()
const nearby: Part[] = []

export class Mover {
  readonly #body: Body
  /** The gap that it keeps, in pixels. */
  margin = 0.08
  // How far the parts have come since `begin`.
  x = ANY_FRACTION
  y = ANY_FRACTION
  /** A body to pass through for now. */
  ignored: Body | null = null
  ignoresOneWay = false

  constructor(body: Body) {
    this.#body = body
  }

  begin(): void {
    this.#body.space?.prepareQuery()
    this.x = this.y = 0
  }

  /** Moves the node to where the parts have got. */
  commit(): void {
    const body = this.#body
    if (this.x !== 0 || this.y !== 0) body.travel(this.x, this.y)
  }

  /** Backs out of what it overlaps, the deepest first. One-way parts do not lift a body that is leaving them. */
  recover(heading: Vector2): void {
    for (let round = 0; round < MOST_RECOVERIES; round++) {
      let least = this.margin / 2
      let pushX = 0
      let pushY = 0
      for (const own of this.#body.parts) {
        for (const part of this.#obstacles(own, 0, 0)) {
          if (measure(own, this.x, this.y, part) >= least) continue
          if (part.outline.oneWay && !this.#restsOn(part, heading)) continue
          least = gap.distance
          pushX = gap.x * (this.margin - least)
          pushY = gap.y * (this.margin - least)
        }
      }
      if (pushX === 0 && pushY === 0) return
      this.x += pushX
      this.y += pushY
    }
  }

  /**
   * Goes as far along `motion` as it can. Only what it would come within half the margin of is in its way, and it then
   * stops the whole margin short. So gliding along a surface, it clears the seams in it.
   */
  advance(motion: Vector2): Hit | null {
    const { x, y } = motion
    let earliest = Infinity
    let hitOwn: Part | undefined
    let hitPart: Part | undefined
    let normalX = 0
    let normalY = 0
    let shortfall = 0
    for (const own of this.#body.parts) {
      for (const part of this.#obstacles(own, x, y)) {
        const isOneWay = part.outline.oneWay !== undefined
        if (isOneWay && (this.ignoresOneWay || measure(own, this.x, this.y, part) < -part.allowedDepth())) continue
        const time = sweep(own, this.x, this.y, x, y, part, this.margin / 2)
        if (time >= earliest || (isOneWay && !this.#restsOn(part, motion))) continue
        earliest = time
        hitOwn = own
        hitPart = part
        normalX = gap.x
        normalY = gap.y
        shortfall = this.margin - gap.distance
      }
    }
    const fraction = hitPart ? Math.max(0, earliest + shortfall / (normalX * x + normalY * y)) : 1
    this.x += x * fraction
    this.y += y * fraction
    return hitPart ? new Hit(hitOwn!, hitPart, new Vector2(normalX + 0, normalY + 0), motion, fraction, this) : null
  }

  /** Whether, by the last gap measured, it is on a one-way part and not rising from it. */
  #restsOn(part: Part, heading: Vector2): boolean {
    const isRising = heading.x * gap.x + heading.y * gap.y > 1e-9
    return !isRising && part.isFacedFromAbove() && gap.distance >= -part.allowedDepth()
  }

  /** What one part could meet along a motion. The list is good until the next call. */
  #obstacles(own: Part, x: number, y: number): Part[] {
    const body = this.#body
    cover(bounds, own, x, y, this.margin)
    shiftBounds(bounds, this.x, this.y)
    nearby.length = 0
    body.space?.solids.find(bounds, nearby)
    let kept = 0
    for (const part of nearby) {
      const other = part.body
      if ((body.mask & other.layer) !== 0 && other !== this.ignored && !body.ignores(other)) nearby[kept++] = part
    }
    nearby.length = kept
    return nearby
  }
}
