import { checkKeys, checkPositive } from '../../core/checks.ts'
import { views } from '../../core/kernel/index.ts'
import { checkVector } from '../../core/math/check-vector.ts'
import { Vector2, type Vector2Like } from '../../core/math/index.ts'
import { NOT_NEGATIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { STEP_RATE } from '../../core/scene/frame/clock.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { alive, coreOf } from '../../core/scene/nodes/record.ts'
import { ON_NOTIFICATION, RECORD, SLOT } from '../../core/scene/nodes/symbols.ts'
import { BODY } from './body.ts'
import { PhysicsBody2D } from './collision-object2d.ts'
import type { KinematicCollision } from './mover.ts'
import { Slider } from './slider.ts'

const ON_LEAVE = ['addVelocity', 'addUpwardVelocity', 'doNothing'] as const

/** A body that a script walks through the world. What its mask names stops it; nothing else moves it but a platform. */
export class CharacterBody2D extends PhysicsBody2D {
  static {
    declareBuiltIn(this, {
      velocity: 'vector',
      motionMode: { kind: 'string', choices: ['grounded', 'floating'] },
      upDirection: 'vector',
      floorMaxAngle: { kind: 'number', min: 0, max: Math.PI },
      floorSnapLength: NOT_NEGATIVE,
      floorStopOnSlope: 'boolean',
      floorConstantSpeed: 'boolean',
      slideOnCeiling: 'boolean',
      maxSlides: { kind: 'integer', min: 1, max: 64 },
      safeMargin: { kind: 'number', min: 0.001 },
      platformOnLeave: { kind: 'string', choices: ON_LEAVE },
    })
  }

  readonly #state = new Slider(this[BODY])

  constructor(options?: Options<CharacterBody2D>) {
    super()
    this[BODY].kind = 'kinematic'
    applyOptions<CharacterBody2D>(this, options)
  }

  get #slider(): Slider {
    alive(this[RECORD])
    return this.#state
  }

  /** Global, in pixels per second. `moveAndSlide` follows it, and takes out what it runs into. Default (0, 0). */
  get velocity(): Vector2 {
    return this.#slider.velocity
  }
  set velocity(velocity: Vector2Like) {
    this.#slider.velocity = checkVector('velocity', velocity)
  }

  /** `'grounded'` tells floors, walls and ceilings apart. In `'floating'`, all are walls. Default `'grounded'`. */
  get motionMode(): 'grounded' | 'floating' {
    return this.#slider.isFloating ? 'floating' : 'grounded'
  }
  set motionMode(mode: 'grounded' | 'floating') {
    this.#slider.isFloating = checkProperty(this, 'motionMode', mode) === 'floating'
  }

  /** The global direction away from floors. Default (0, -1). */
  get upDirection(): Vector2 {
    return this.#slider.up
  }
  set upDirection(up: Vector2Like) {
    checkPositive('The length of upDirection', checkVector('upDirection', up).length())
    this.#slider.up = Vector2.from(up).normalized()
  }

  /** The steepest slope that is a floor, in radians. Default π/4. */
  get floorMaxAngle(): number {
    return this.#slider.floorMaxAngle
  }
  set floorMaxAngle(radians: number) {
    this.#slider.floorMaxAngle = checkProperty(this, 'floorMaxAngle', radians)
  }

  /** How far it steps down to stay on a floor, beyond what a slope needs, in pixels. 0 turns snapping off. Default 1. */
  get floorSnapLength(): number {
    return this.#slider.snapLength
  }
  set floorSnapLength(length: number) {
    this.#slider.snapLength = checkProperty(this, 'floorSnapLength', length)
  }

  /** Whether it stands still on a sloping floor, instead of slipping down. Default true. */
  get floorStopOnSlope(): boolean {
    return this.#slider.stopsOnSlope
  }
  set floorStopOnSlope(on: boolean) {
    this.#slider.stopsOnSlope = on
  }

  /** Whether its speed is measured along a slope, instead of across the screen. Default false. */
  get floorConstantSpeed(): boolean {
    return this.#slider.hasConstantSpeed
  }
  set floorConstantSpeed(on: boolean) {
    this.#slider.hasConstantSpeed = on
  }

  /** Whether a jump goes on along a sloping ceiling, instead of ending. Default true. */
  get slideOnCeiling(): boolean {
    return this.#slider.slidesOnCeiling
  }
  set slideOnCeiling(on: boolean) {
    this.#slider.slidesOnCeiling = on
  }

  /** How often one `moveAndSlide` may change direction. Default 4. */
  get maxSlides(): number {
    return this.#slider.maxSlides
  }
  set maxSlides(count: number) {
    this.#slider.maxSlides = checkProperty(this, 'maxSlides', count)
  }

  /** The gap that it keeps from what it touches, in pixels. Default 0.08. */
  get safeMargin(): number {
    return this.#slider.mover.margin
  }
  set safeMargin(margin: number) {
    this.#slider.mover.margin = checkProperty(this, 'safeMargin', margin)
  }

  /** What it keeps of a platform's velocity on leaving: all, all but a descent, or none. Default `'addVelocity'`. */
  get platformOnLeave(): 'addVelocity' | 'addUpwardVelocity' | 'doNothing' {
    return this.#slider.onLeave
  }
  set platformOnLeave(rule: 'addVelocity' | 'addUpwardVelocity' | 'doNothing') {
    this.#slider.onLeave = checkProperty(this, 'platformOnLeave', rule)
  }

  // What the last `moveAndSlide` found

  /** Whether it stands on a floor. */
  get isOnFloor(): boolean {
    return this.#slider.floor !== null
  }

  /** Whether it ran into a wall. */
  get isOnWall(): boolean {
    return this.#slider.wall !== null
  }

  /** Whether it ran into a ceiling. */
  get isOnCeiling(): boolean {
    return this.#slider.ceiling !== null
  }

  /** The floor's unit normal, or (0, 0). */
  get floorNormal(): Vector2 {
    return this.#slider.floor?.normal ?? Vector2.ZERO
  }

  /** The wall's unit normal, or (0, 0). */
  get wallNormal(): Vector2 {
    return this.#slider.wall?.normal ?? Vector2.ZERO
  }

  /** How fast it really went, with slopes and platforms, in pixels per second. */
  get realVelocity(): Vector2 {
    return this.#slider.realVelocity
  }

  /** How fast the floor is carrying it, in pixels per second. */
  get platformVelocity(): Vector2 {
    return this.#slider.carriedPerStep.mul(STEP_RATE / (this[RECORD].core?.clock.timeScale || 1))
  }

  /** What it ran into, in order. */
  get slideCollisions(): KinematicCollision[] {
    return this.#slider.hits.map((hit) => hit.describe())
  }

  // Moving

  /** Moves by `velocity` for one step, sliding along what it meets. Returns whether it met anything. */
  moveAndSlide(): boolean {
    const { clock } = coreOf(this[RECORD])
    const seconds = clock.inPhysicsStep || !this[RECORD].core!.stepping ? 1 / STEP_RATE : clock.frameLength
    const dt = seconds * clock.timeScale * views.timeScale[this[SLOT]]
    if (dt > 0 && this[BODY].space) this.#state.slide(dt)
    return this.#state.hits.length > 0
  }

  /** Moves by a global offset, and stops at the first thing in the way. With `testOnly`, it stays where it is. */
  moveAndCollide(motion: Vector2Like, options: { testOnly?: boolean } = {}): KinematicCollision | null {
    const { testOnly = false } = checkKeys('moveAndCollide', options, ['testOnly'])
    const offset = checkVector('motion', motion)
    const { mover } = this.#begin()
    mover.recover(offset)
    const hit = mover.advance(offset)
    if (!testOnly) mover.commit()
    return hit?.describe() ?? null
  }

  /** Drops onto a floor within `floorSnapLength` below it, if there is one, as after being placed. */
  applyFloorSnap(): void {
    const slider = this.#begin()
    slider.snap(slider.snapLength)
    slider.mover.commit()
    slider.standOn(slider.floor?.part.body ?? null)
  }

  /** Sinks into the one-way platform that it stands on, so that it falls through. Returns whether it stood on one. */
  dropThroughFloor(): boolean {
    const slider = this.#begin()
    const { mover, floor, up } = slider
    if (!floor?.part.outline.oneWay) return false
    mover.ignoresOneWay = true
    mover.advance(up.mul(-(floor.part.allowedDepth() + mover.margin * 2) / floor.normal.dot(up)))
    mover.ignoresOneWay = false
    mover.commit()
    slider.forgetContacts()
    slider.standOn(null)
    return true
  }

  override [ON_NOTIFICATION](what: number): void {
    super[ON_NOTIFICATION](what)
    if (what === NOTIFICATION.EXIT_TREE) this.#state.standOn(null)
  }

  #begin(): Slider {
    coreOf(this[RECORD])
    this.#state.mover.begin()
    return this.#state
  }
}
