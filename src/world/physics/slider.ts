// What `moveAndSlide` does, and remembers.
import { Vector2 } from '../../core/math/index.ts'
import { cos } from '../../core/math/portable.ts'
import type { Body } from './body.ts'
import { EPSILON } from './geometry.ts'
import { type Hit, Mover } from './mover.ts'

/** Keeps a slope of exactly the greatest angle a floor. */
const ANGLE_SLACK = 0.01
/** The most that snapping drops for each pixel walked. */
const STEEPEST_DESCENT = 8

export class Slider {
  readonly mover: Mover
  readonly #body: Body
  velocity = Vector2.ZERO
  up = Vector2.UP
  isFloating = false
  floorMaxAngle = Math.PI / 4
  snapLength = 1
  stopsOnSlope = true
  hasConstantSpeed = false
  slidesOnCeiling = true
  maxSlides = 4
  onLeave: 'addVelocity' | 'addUpwardVelocity' | 'doNothing' = 'addVelocity'

  readonly hits: Hit[] = []
  floor: Hit | null = null
  wall: Hit | null = null
  ceiling: Hit | null = null
  realVelocity = Vector2.ZERO

  /** The moving body that it stands on, and that body's frame when it last carried this one. */
  #platform: { body: Body; jumps: number; x: number; y: number; angle: number } | null = null
  /** The platform's last move under it, and the step that it belongs to. */
  #carried = Vector2.ZERO
  #carriedAt = -Infinity
  #ownJumps = 0

  constructor(body: Body) {
    this.#body = body
    this.mover = new Mover(body)
  }

  /** How far the platform takes it in one step. */
  get carriedPerStep(): Vector2 {
    return this.#platform && this.#carriedAt >= (this.#body.space?.steps ?? Infinity) - 1 ? this.#carried : Vector2.ZERO
  }

  /** Follows the platform as far as that has moved since the last time. */
  ride(): void {
    const { mover } = this
    const body = this.#body
    const before = this.#platform
    if (!before || !body.space) return
    mover.begin()
    const platform = before.body
    if (platform.space !== body.space || platform.jumps !== before.jumps || body.jumps !== this.#ownJumps) {
      return this.standOn(null)
    }
    if (platform.x === before.x && platform.y === before.y && platform.angle === before.angle) return
    // A parent that moves has brought it along already.
    if (!platform.node.isAncestorOf(body.node)) {
      const place = new Vector2(body.x - before.x, body.y - before.y).rotated(platform.angle - before.angle)
      this.#carried = place.add(platform).sub(body)
      this.#carriedAt = body.space.steps
      mover.ignored = platform
      const hit = mover.advance(this.#carried)
      if (hit) mover.advance(hit.remainder.slide(hit.normal))
      mover.ignored = null
      mover.commit()
    }
    this.standOn(platform)
  }

  standOn(body: Body | null): void {
    const platform = body?.kind === 'static' ? null : body
    if (platform !== this.#platform?.body) {
      this.#platform?.body.riders!.delete(this)
      this.#carriedAt = -Infinity
      if (platform) (platform.riders ??= new Set()).add(this)
    }
    this.#platform = platform && {
      body: platform,
      jumps: platform.jumps,
      x: platform.x,
      y: platform.y,
      angle: platform.angle,
    }
    this.#ownJumps = this.#body.jumps
  }

  forgetContacts(): void {
    this.floor = this.wall = this.ceiling = null
    this.hits.length = 0
  }

  slide(dt: number): void {
    const { mover, up } = this
    this.ride()
    const lastFloor = this.floor
    const wasRising = this.velocity.dot(up) > EPSILON
    this.forgetContacts()
    mover.begin()
    let motion = this.velocity.mul(dt)
    mover.recover(motion)
    const stride = motion.slide(up).length()
    const keepsToGround = lastFloor !== null && !wasRising && !this.isFloating && this.snapLength > 0
    if (keepsToGround && this.hasConstantSpeed && stride > 0) motion = this.#along(lastFloor.normal, motion)
    for (let slides = 0; slides < this.maxSlides && motion.lengthSquared() > EPSILON * EPSILON; slides++) {
      const hit = mover.advance(motion)
      if (!hit) break
      const previous = this.hits.at(-1)
      this.hits.push(hit)
      motion = this.#deflect(hit, wasRising)
      // In a corner, sliding along one side leads into the other.
      if (previous && motion.dot(previous.normal) < -EPSILON && motion.dot(this.velocity) <= 0) break
    }
    // A slope that it may climb, it also walks down without taking off.
    if (keepsToGround) this.#followGround(stride)
    this.realVelocity = new Vector2(mover.x / dt, mover.y / dt).add(this.carriedPerStep.div(dt))
    if (!this.floor) this.#leavePlatform(dt)
    else if (!wasRising) this.velocity = this.velocity.slide(up)
    mover.commit()
    this.standOn(this.floor?.part.body ?? null)
  }

  /** Drops onto a floor that is no farther below than `length`, or else stays. */
  snap(length: number): void {
    const { mover } = this
    const { x, y } = mover
    const hit = mover.advance(this.up.mul(-length - mover.margin))
    if (hit && this.#isFloor(hit.normal)) this.floor = hit
    else {
      mover.x = x
      mover.y = y
    }
  }

  #followGround(stride: number): void {
    if (this.floor && stride === 0) return
    const cosine = Math.max(cos(this.floorMaxAngle), EPSILON)
    const steepness = Math.min(Math.sqrt(1 - cosine * cosine) / cosine, STEEPEST_DESCENT)
    this.snap(this.snapLength + stride * steepness)
  }

  /** Gravity has no part in how far it walks on a floor: it covers its stride, or the same length along the slope. */
  #along(normal: Vector2, motion: Vector2): Vector2 {
    const { up } = this
    const stride = motion.slide(up)
    const along = stride.sub(up.mul(stride.dot(normal) / Math.max(up.dot(normal), EPSILON)))
    return this.hasConstantSpeed ? along.limitLength(stride.length()) : along
  }

  #isFloor(normal: Vector2): boolean {
    return !this.isFloating && normal.dot(this.up) >= cos(this.floorMaxAngle + ANGLE_SLACK)
  }

  /** Notes what kind of surface was hit, takes it out of the velocity, and returns the motion that is left. */
  #deflect(hit: Hit, isRising: boolean): Vector2 {
    const { up } = this
    const { normal, remainder } = hit
    if (this.#isFloor(normal)) {
      this.floor = hit
      return isRising || !this.stopsOnSlope ? remainder.slide(normal) : this.#along(normal, remainder)
    }
    let surface = normal
    if (this.#isFloor(normal.neg())) {
      this.ceiling = hit
      if (!this.slidesOnCeiling && isRising) surface = up.neg()
    } else {
      this.wall = hit
      // Walking into a slope that is too steep must not lift it.
      const wouldClimb = !this.isFloating && remainder.slide(normal).dot(up) > Math.max(0, remainder.dot(up)) + EPSILON
      if (wouldClimb) surface = normal.slide(up).normalized()
    }
    if (this.velocity.dot(surface) < 0) this.velocity = this.velocity.slide(surface)
    const left = remainder.slide(surface)
    return left.dot(normal) < -EPSILON ? left.slide(normal) : left
  }

  #leavePlatform(dt: number): void {
    if (this.onLeave === 'doNothing') return
    const velocity = this.carriedPerStep.div(dt)
    const isSinking = this.onLeave === 'addUpwardVelocity' && velocity.dot(this.up) < 0
    this.velocity = this.velocity.add(isSinking ? velocity.slide(this.up) : velocity)
  }
}
