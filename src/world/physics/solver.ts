// Keeps Rapier's world in step with the bodies. Nothing of users' runs inside a call to Rapier, and a handle is
// dropped as it is removed, because one call on a removed body ruins the world.
import type { Collider, EventQueue, PhysicsHooks, RigidBody, World } from '@dimforge/rapier2d-compat'
import type { Vector2Like } from '../../core/math/index.ts'
import { STEP_RATE } from '../../core/scene/frame/clock.ts'
import type { Body, Frame } from './body.ts'
import { stopWhereTheyMet } from './bullets.ts'
import { describeCollider, type Rapier } from './collider-shapes.ts'
import { ContactFilter } from './contact-filter.ts'
import { areaOf } from './outline.ts'
import type { Part } from './part.ts'
import type { Touches } from './touches.ts'

export interface SolverSettings {
  gravity: Vector2Like
  pixelsPerMeter: number
  solverIterations: number
}

export class Solver {
  readonly rapier: Rapier
  readonly world: World
  /** Rigid bodies with a force that lasts for one step. */
  readonly pushed = new Set<Body>()
  readonly #events: EventQueue
  readonly #hooks: PhysicsHooks
  readonly #filter = new ContactFilter()
  readonly #bullets = new Set<Body>()
  readonly #touches: Touches
  /** The bodies that it moves, and how many of them were awake in the last step. */
  readonly #rigidBodies = new Set<Body>()
  #awakeCount = 0
  /** By handle. Rapier's own look-up takes a dead handle for whichever collider has its place now. */
  readonly #parts = new Map<number, Part>()
  readonly #newParts = new Map<Body, Set<Part>>()
  /** Whether a collider that the solver does not move has come, gone or jumped since the last step. */
  #hasNewScenery = false
  readonly #oldColliders: Collider[] = []
  readonly #oldBodies: RigidBody[] = []
  readonly #frame: Frame = { x: 0.5, y: 0.5, angle: 0.5 }

  constructor(rapier: Rapier, settings: SolverSettings, touches: Touches) {
    this.rapier = rapier
    this.#touches = touches
    this.world = new rapier.World(settings.gravity)
    this.world.lengthUnit = settings.pixelsPerMeter
    this.world.numSolverIterations = settings.solverIterations
    this.#events = new rapier.EventQueue(true)
    this.#hooks = {
      filterContactPair: (first, second) => {
        const [a, b] = [this.#parts.get(first), this.#parts.get(second)]
        return a && b && this.#filter.allows(a, b) ? rapier.SolverFlags.COMPUTE_IMPULSE : null
      },
      filterIntersectionPair: () => false,
    }
  }

  addPart(part: Part): void {
    this.#partsToMake(part.body).add(part)
  }

  removePart(part: Part): void {
    this.#partsToMake(part.body).delete(part)
    if (!part.collider) return
    for (const other of part.contacts ?? []) this.#setContact(part, other, false)
    this.#parts.delete(part.collider.handle)
    part.collider.setDensity(0)
    this.#oldColliders.push(part.collider)
    part.collider = null
    this.#hasNewScenery ||= part.body.kind !== 'rigid'
  }

  /** Forgets a body. Syncing it later makes it anew, with the motion that it had. */
  remove(body: Body): void {
    for (const part of body.parts) this.removePart(part)
    this.#newParts.delete(body)
    this.#rigidBodies.delete(body)
    this.#bullets.delete(body)
    if (!body.rigid) return
    for (const attachment of body.attachments ?? []) attachment.detach?.()
    body.dynamics?.keepMotionOf(body.rigid)
    this.#oldBodies.push(body.rigid)
    body.rigid = null
    body.isSwept = false
  }

  /**
   * Removes what has been forgotten. Call after syncing and before a step: Rapier never frees the pairs of a collider
   * whose place another takes before the next step, as every restart of a level would otherwise have it.
   */
  removeOld(): void {
    for (const collider of this.#oldColliders) this.world.removeCollider(collider, true)
    for (const rigid of this.#oldBodies) this.world.removeRigidBody(rigid)
    this.#oldColliders.length = this.#oldBodies.length = 0
  }

  /** Hands over a refreshed body's place and parts. */
  sync(body: Body): RigidBody {
    const rigid = body.rigid ?? this.#create(body)
    if (body.kind === 'kinematic' && !body.hasJumped) {
      rigid.setNextKinematicTranslation(body)
      rigid.setNextKinematicRotation(body.angle)
    } else if (body.hasJumped) {
      rigid.setTranslation(body, true)
      rigid.setRotation(body.angle, true)
      this.#hasNewScenery ||= body.kind === 'static'
      if (body.kind !== 'rigid') for (const part of body.parts) this.#wakeNeighbors(part)
    }
    body.hasJumped = false
    const parts = this.#newParts.get(body)
    if (parts) {
      this.#newParts.delete(body)
      for (const part of parts) this.#createCollider(part, rigid)
      if (body.kind === 'rigid') this.weigh(body)
    }
    return rigid
  }

  /** Spreads a rigid body's mass evenly over its parts. */
  weigh(body: Body): void {
    const { parts, rigid, dynamics } = body
    if (!rigid || !dynamics) return
    const solid = [...parts].filter(({ collider, outline }) => collider && !outline.isBoundary)
    const area = solid.reduce((sum, { outline }) => sum + areaOf(outline), 0)
    for (const { collider } of solid) collider!.setDensity(area > 0 ? dynamics.mass / area : 0)
    rigid.setAdditionalMass(area > 0 ? 0 : dynamics.mass, false)
    rigid.recomputeMassPropertiesFromColliders()
    const { x, y } = rigid.linvel()
    this.noteSpeed(body, x, y)
  }

  /** Has a rigid body swept while it is fast enough to pass through things. */
  noteSpeed(body: Body, x: number, y: number): void {
    const limit = body.thickness * STEP_RATE
    const isFast = x * x + y * y > limit * limit
    if (isFast === body.isSwept) return
    body.isSwept = isFast
    body.rigid!.enableCcd(isFast)
    if (isFast) this.#bullets.add(body)
    else this.#bullets.delete(body)
  }

  /** Steps the world, moves the nodes of awake rigid bodies, and hands those bodies to `moved`. */
  step(dt: number, moved: (body: Body) => void): void {
    const { world } = this
    if (this.#hasNewScenery) this.#renewSweeps()
    this.#filter.beginStep()
    world.timestep = dt
    world.step(this.#events, this.#hooks)
    stopWhereTheyMet(this.#bullets)
    this.#followAwake(moved)
    this.#events.drainCollisionEvents((first, second, started) => {
      const [a, b] = [this.#parts.get(first), this.#parts.get(second)]
      if (a && b) this.#setContact(a, b, started)
    })
    for (const { dynamics, rigid } of this.pushed) dynamics!.endStep(rigid)
    this.pushed.clear()
  }

  dispose(): void {
    this.#events.free()
    this.world.free()
  }

  /** Having Rapier name its awake bodies costs a call out of wasm for each. While most are awake, asking all is cheaper. */
  #followAwake(moved: (body: Body) => void): void {
    const areMostAwake = this.#awakeCount * 2 > this.#rigidBodies.size
    this.#awakeCount = 0
    if (areMostAwake) {
      for (const body of this.#rigidBodies) this.#follow(body, moved)
      return
    }
    this.world.forEachActiveRigidBody((rigid) => {
      const body = rigid.userData as Body | undefined
      if (body?.kind === 'rigid') this.#follow(body, moved)
    })
  }

  #follow(body: Body, moved: (body: Body) => void): void {
    const rigid = body.rigid!
    const frame = this.#frame
    const { x, y } = rigid.translation(frame)
    // A speed beyond single precision has disabled the body, which stays where it was.
    if (!Number.isFinite(x + y)) return
    if (x === Math.fround(body.x) && y === Math.fround(body.y) && rigid.isSleeping()) return
    this.#awakeCount++
    frame.angle = rigid.rotation()
    body.advance(frame)
    if (body.isSwept) {
      // A sweep may have cut its move short, and left it as fast as it was.
      const velocity = rigid.linvel()
      this.noteSpeed(body, velocity.x, velocity.y)
    } else this.noteSpeed(body, body.shiftX * STEP_RATE, body.shiftY * STEP_RATE)
    moved(body)
  }

  /**
   * Rapier 0.20 caches the fixed colliders that it sweeps against, and misses a change to them in a step with no fast
   * body. The next fast body then passes through a new wall, or traps on a removed one (dimforge/rapier#985).
   */
  #renewSweeps(): void {
    this.world.ccdSolver.free()
    this.world.ccdSolver = new this.rapier.CCDSolver()
    this.#hasNewScenery = false
  }

  #partsToMake(body: Body): Set<Part> {
    let parts = this.#newParts.get(body)
    if (!parts) this.#newParts.set(body, (parts = new Set()))
    return parts
  }

  #create(body: Body): RigidBody {
    const { RigidBodyDesc } = this.rapier
    const { kind, dynamics } = body
    let description = kind === 'static' ? RigidBodyDesc.fixed() : RigidBodyDesc.kinematicPositionBased()
    if (dynamics && kind === 'rigid') {
      description = RigidBodyDesc.dynamic()
        .setLinvel(dynamics.linearVelocity.x, dynamics.linearVelocity.y)
        .setAngvel(dynamics.angularVelocity)
        .setCanSleep(dynamics.canSleep)
        .setSleeping(dynamics.sleeping)
      this.#rigidBodies.add(body)
    }
    description.setTranslation(body.x, body.y).setRotation(body.angle).setUserData(body)
    const rigid = (body.rigid = this.world.createRigidBody(description))
    dynamics?.configure(rigid)
    body.hasJumped = false
    this.#newParts.set(body, new Set(body.parts))
    return rigid
  }

  #createCollider(part: Part, rigid: RigidBody): void {
    const { ActiveEvents, ActiveHooks, CoefficientCombineRule } = this.rapier
    const { body, outline } = part
    const description = outline.only === 'queries' ? null : describeCollider(this.rapier, outline)
    if (!description) return
    description
      .setDensity(0)
      .setFriction(body.friction)
      .setFrictionCombineRule(CoefficientCombineRule.Min)
      .setRestitution(body.bounce)
      .setRestitutionCombineRule(CoefficientCombineRule.Max)
      .setCollisionGroups(this.#filter.groupsOf(body))
      .setActiveHooks(this.#filter.needsAsking(part) ? ActiveHooks.FILTER_CONTACT_PAIRS : ActiveHooks.NONE)
      .setActiveEvents(body.monitor ? ActiveEvents.COLLISION_EVENTS : ActiveEvents.NONE)
    part.collider = this.world.createCollider(description, rigid)
    this.#parts.set(part.collider.handle, part)
    if (body.kind === 'rigid') return
    this.#hasNewScenery = true
    this.#wakeNeighbors(part)
  }

  /** What slept on a part that has been taken away from under it must fall, and what it now overlaps must give way. */
  #wakeNeighbors(part: Part): void {
    if (!part.collider || this.#rigidBodies.size === 0) return
    const { left, top, right, bottom } = part.place()
    const center = { x: (left + right) / 2, y: (top + bottom) / 2 }
    const reach = { x: right - center.x, y: bottom - center.y }
    const neighbors: number[] = []
    const { broadPhase, narrowPhase, bodies, colliders } = this.world
    const note = (handle: number): boolean => neighbors.push(handle) > 0
    narrowPhase.contactPairsWith(part.collider.handle, note)
    broadPhase.collidersWithAabbIntersectingAabb(narrowPhase, bodies, colliders, center, reach, note)
    for (const handle of neighbors) this.#parts.get(handle)?.body.rigid?.wakeUp()
  }

  #setContact(a: Part, b: Part, isTouching: boolean): void {
    if ((a.contacts?.has(b) ?? false) === isTouching) return
    for (const [part, other] of [
      [a, b],
      [b, a],
    ]) {
      if (isTouching) (part.contacts ??= new Set()).add(other)
      else part.contacts!.delete(other)
      this.#touches.count(part.body, other.body, isTouching ? 1 : -1)
    }
  }
}
