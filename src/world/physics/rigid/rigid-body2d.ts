import type { RigidBody } from '@dimforge/rapier2d-compat'
import { checkNumber } from '../../../core/checks.ts'
import { checkVector } from '../../../core/math/check-vector.ts'
import { clamp, Vector2, type Vector2Like } from '../../../core/math/index.ts'
import { NOT_NEGATIVE, POSITIVE } from '../../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../../core/properties/table.ts'
import { checkProperty } from '../../../core/properties/values.ts'
import type { Node2D } from '../../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../../core/scene/nodes/options.ts'
import { coreOf } from '../../../core/scene/nodes/record.ts'
import { ON_NOTIFICATION, RECORD } from '../../../core/scene/nodes/symbols.ts'
import { Signal } from '../../../core/scene/scripts/signal.ts'
import type { Contact } from '../../collision/pieces.ts'
import { BODY, Monitor } from '../body.ts'
import { bodyOf, PhysicsBody2D } from '../nodes/collision-object2d.ts'
import { touchedNodes } from '../touches.ts'
import { Dynamics } from './dynamics.ts'
import { solverOf } from './rapier.ts'
import type { Solver } from './solver.ts'
import { SPIN } from './substeps.ts'

/** A body that gravity, forces and collisions move. Setting its position or rotation teleports it. */
export class RigidBody2D extends PhysicsBody2D {
  static {
    declareBuiltIn(this, {
      linearVelocity: 'vector',
      angularVelocity: SPIN,
      sleeping: 'boolean',
      canSleep: 'boolean',
      freeze: 'boolean',
      mass: POSITIVE,
      gravityScale: 'number',
      linearDamp: NOT_NEGATIVE,
      angularDamp: NOT_NEGATIVE,
      lockRotation: 'boolean',
      constantForce: 'vector',
      constantTorque: 'number',
    })
  }

  constructor(options?: Options<RigidBody2D>) {
    super()
    this[BODY].kind = 'rigid'
    this[BODY].dynamics = new Dynamics()
    applyOptions<RigidBody2D>(this, options)
  }

  get #dynamics(): Dynamics {
    return bodyOf(this).dynamics!
  }

  /** Null while it is out of the world. */
  get #solver(): Solver | null {
    const { space } = bodyOf(this)
    return space && solverOf(space)
  }

  /** The solver's copy, if it has one that can move. */
  get #rigid(): RigidBody | null {
    return bodyOf(this).kind === 'rigid' ? (this.#solver?.copyOf(this[BODY]) ?? null) : null
  }

  // Motion

  /** Global, in pixels per second. Default (0, 0). */
  get linearVelocity(): Vector2 {
    return Vector2.from(this.#rigid?.linvel() ?? this.#dynamics.linearVelocity)
  }
  set linearVelocity(velocity: Vector2Like) {
    this.#dynamics.linearVelocity = checkVector('linearVelocity', velocity)
    this.#rigid?.setLinvel(velocity, true)
    if (this.#rigid) this.#solver!.noteSpeed(this[BODY], velocity)
  }

  /** Clockwise on screen, in radians per second. Default 0. */
  get angularVelocity(): number {
    return clamp(this.#rigid?.angvel() ?? this.#dynamics.angularVelocity, SPIN.min, SPIN.max)
  }
  set angularVelocity(velocity: number) {
    this.#dynamics.angularVelocity = checkProperty(this, 'angularVelocity', velocity)
    this.#solver?.substeps.noteSpin(velocity)
    this.#rigid?.setAngvel(velocity, true)
  }

  /** A body that has come to rest sleeps, and costs nothing, until something disturbs it. Default false. */
  get sleeping(): boolean {
    return this.#rigid?.isSleeping() ?? this.#dynamics.sleeping
  }
  set sleeping(sleeping: boolean) {
    this.#dynamics.sleeping = sleeping
    if (sleeping) this.#rigid?.sleep()
    else this.#rigid?.wakeUp()
  }

  /** Whether it may fall asleep by itself. Default true. */
  get canSleep(): boolean {
    return this.#dynamics.canSleep
  }
  set canSleep(on: boolean) {
    if (on === this.#dynamics.canSleep) return
    this.#dynamics.canSleep = on
    this.#solver?.remake(this[BODY])
  }

  /** Makes it a static body for now. It takes up its velocity again when it thaws. Default false. */
  get freeze(): boolean {
    return bodyOf(this).kind === 'static'
  }
  set freeze(on: boolean) {
    if (on === this.freeze) return
    this.#solver?.remake(this[BODY])
    this[BODY].kind = on ? 'static' : 'rigid'
    this[BODY].writeFilter()
  }

  // Make-up

  /** Spread evenly over its shapes, whatever their size. Default 1. */
  get mass(): number {
    return this.#dynamics.mass
  }
  set mass(mass: number) {
    this.#dynamics.mass = checkProperty(this, 'mass', mass)
    if (this.#rigid) this.#solver!.weigh(this[BODY])
  }

  /** Multiplies gravity. Default 1. */
  get gravityScale(): number {
    return this.#dynamics.gravityScale
  }
  set gravityScale(scale: number) {
    this.#configure('gravityScale', checkNumber('gravityScale', scale))
  }

  /** The rate at which it loses speed, per second. Default 0. */
  get linearDamp(): number {
    return this.#dynamics.linearDamp
  }
  set linearDamp(rate: number) {
    this.#configure('linearDamp', checkProperty(this, 'linearDamp', rate))
  }

  /** The rate at which it loses spin, per second. Default 0. */
  get angularDamp(): number {
    return this.#dynamics.angularDamp
  }
  set angularDamp(rate: number) {
    this.#configure('angularDamp', checkProperty(this, 'angularDamp', rate))
  }

  /** Whether nothing can set it turning. Default false. */
  get lockRotation(): boolean {
    return this.#dynamics.lockRotation
  }
  set lockRotation(on: boolean) {
    this.#configure('lockRotation', on)
    if (on) this.angularVelocity = 0
  }

  // Forces

  /** A global force that acts in every step, in mass times pixels per second squared. Default (0, 0). */
  get constantForce(): Vector2 {
    return this.#dynamics.constantForce
  }
  set constantForce(force: Vector2Like) {
    this.#configure('constantForce', checkVector('constantForce', force))
  }

  /** A torque that acts in every step. Default 0. */
  get constantTorque(): number {
    return this.#dynamics.constantTorque
  }
  set constantTorque(torque: number) {
    this.#configure('constantTorque', checkNumber('constantTorque', torque))
  }

  /** Changes its velocity at once by `impulse / mass`. An `offset` from its origin, along the global axes, spins it too. */
  applyImpulse(impulse: Vector2Like, offset?: Vector2Like): void {
    const change = checkVector('impulse', impulse).div(this.mass)
    if (offset) this.applyTorqueImpulse(this.#leverOf(offset).cross(impulse))
    if (!this.freeze) this.linearVelocity = this.linearVelocity.add(change)
  }

  /** Changes its spin at once. It must be inside a tree, where its shapes are known. */
  applyTorqueImpulse(impulse: number): void {
    this.#readyForForces()?.applyTorqueImpulse(checkNumber('impulse', impulse), true)
    this.#solver?.substeps.noteSpin(this.angularVelocity)
  }

  /** Pushes it during the next step only. `offset` is as in `applyImpulse`. It must be inside a tree. */
  applyForce(force: Vector2Like, offset?: Vector2Like): void {
    this.#push(checkVector('force', force), offset ? this.#leverOf(offset).cross(force) : 0)
  }

  /** Twists it during the next step only. It must be inside a tree. */
  applyTorque(torque: number): void {
    this.#push(Vector2.ZERO, checkNumber('torque', torque))
  }

  // Contacts

  /** It has begun to touch a body or a tile map. */
  get bodyEntered(): Signal<[body: Node2D]> {
    return (this.#monitor().bodyEntered ??= new Signal(this))
  }

  /** It no longer touches one. For one that is freed, this comes just before, while it can still be read. */
  get bodyExited(): Signal<[body: Node2D]> {
    return (this.#monitor().bodyExited ??= new Signal(this))
  }

  /** What it touches as of the last step. Contacts are tracked from the first use of this or of the signals. */
  getCollidingBodies(): Node2D[] {
    return touchedNodes(this.#monitor(), false)
  }

  /** Where it touches them: once for each convex piece of theirs, or straight edge of a tile map. */
  getContacts(): Contact[] {
    this.#monitor()
    return this.#solver?.contactsOf(this[BODY]) ?? []
  }

  override [ON_NOTIFICATION](what: number): void {
    super[ON_NOTIFICATION](what)
    const { space } = this[BODY]
    if (space && (what === NOTIFICATION.ENTER_TREE || what === NOTIFICATION.ENABLED)) solverOf(space)
  }

  #monitor(): Monitor {
    const body = bodyOf(this)
    if (body.monitor) return body.monitor
    // The solver tells only of contacts that begin, so those that it has must begin again.
    this.#solver?.remake(body)
    return (body.monitor = new Monitor())
  }

  #configure<Key extends keyof Dynamics>(key: Key, value: Dynamics[Key]): void {
    const dynamics = this.#dynamics
    const rigid = this.#rigid
    if (dynamics[key] === value) return
    dynamics[key] = value
    if (!rigid) return
    dynamics.configure(rigid)
    rigid.wakeUp()
  }

  #push(force: Vector2, torque: number): void {
    const rigid = this.#readyForForces()
    if (!rigid) return
    const dynamics = this.#dynamics
    dynamics.force = dynamics.force.add(force)
    dynamics.torque += torque
    rigid.addForce(force, true)
    rigid.addTorque(torque, true)
    this.#solver!.pushed.add(this[BODY])
  }

  #readyForForces(): RigidBody | null {
    coreOf(this[RECORD])
    this.#solver?.synced(this[BODY])
    return this.#rigid
  }

  /** From the centre of mass to a point. */
  #leverOf(offset: Vector2Like): Vector2 {
    const rigid = this.#readyForForces()
    const center = rigid ? Vector2.from(rigid.localCom()).rotated(rigid.rotation()) : Vector2.ZERO
    return checkVector('offset', offset).sub(center)
  }
}
