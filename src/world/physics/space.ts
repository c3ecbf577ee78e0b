import type { RigidBody } from '@dimforge/rapier2d-compat'
import { coreOf, type NodeRecord } from '../../core/scene/nodes/record.ts'
import { Token } from '../../core/scene/tree/services.ts'
import { Ancestors } from './ancestors.ts'
import { Backlog } from './backlog.ts'
import type { Attachment, Body } from './body.ts'
import type { Rapier } from './collider-shapes.ts'
import { Grid } from './grid.ts'
import { reviewOverlaps } from './overlaps.ts'
import type { Part } from './part.ts'
import { Solver, type SolverSettings } from './solver.ts'
import { Touches } from './touches.ts'

export const SPACE: Token<Space> = /* @__PURE__ */ new Token('physics()')

/** The space of a node that is inside a tree. */
export function spaceOf(record: NodeRecord): Space {
  return coreOf(record).services.get(SPACE)
}

/**
 * One game's bodies. A change flows from a node to its body, and from there to the solver before a step, to the grids
 * before a query, and to areas after a step. Each stage has a backlog, so what has not changed costs nothing.
 */
export class Space {
  readonly bodies = new Set<Body>()
  readonly areaBodies = new Set<Body>()
  readonly solids = new Grid<Part>()
  readonly areas = new Grid<Part>()
  readonly touches = new Touches()
  readonly solver: Solver
  /** Bodies whose nodes have changed. */
  readonly stale = new Backlog(0)
  /** Bodies whose overlaps may have changed. */
  readonly unreviewed = new Backlog(1)
  /** What is to be attached before the next step. */
  readonly unattached = new Set<Attachment>()
  /** Changes to shapes that their owners have put off until they matter. */
  readonly deferred = new Set<() => void>()
  /** How many times the solver has stepped. */
  steps = 0
  readonly #unsynced = new Backlog(2)
  readonly #unfiled = new Backlog(3)
  readonly #carriers = new Backlog(4)
  readonly #newParts = new Set<Part>()
  readonly #ancestors = new Ancestors()
  #entered = 0

  constructor(rapier: Rapier, settings: SolverSettings) {
    this.solver = new Solver(rapier, settings, this.touches)
  }

  add(body: Body): void {
    body.space = this
    body.serial = ++this.#entered
    this.bodies.add(body)
    this.#ancestors.add(body)
    if (body.kind === 'area') this.areaBodies.add(body)
    for (const part of body.parts) this.addPart(part)
    for (const attachment of body.attachments ?? []) this.unattached.add(attachment)
    body.noteMoved(true)
  }

  remove(body: Body): void {
    for (const part of body.parts) this.removePart(part)
    this.solver.remove(body)
    this.#ancestors.remove(body)
    this.bodies.delete(body)
    this.areaBodies.delete(body)
    body.space = null
    this.unreviewed.add(body)
    this.#unfiled.noteDeparture()
  }

  gridOf(part: Part): Grid<Part> {
    return part.body.kind === 'area' ? this.areas : this.solids
  }

  addPart(part: Part): void {
    if (part.outline.only !== 'solver') this.#newParts.add(part)
    if (part.body.kind !== 'area') this.solver.addPart(part)
  }

  removePart(part: Part): void {
    this.#newParts.delete(part)
    this.gridOf(part).remove(part)
    if (part.body.kind !== 'area') this.solver.removePart(part)
  }

  /** Has the solver make its copy of a body again, for a setting that cannot change on a live one. */
  remake(body: Body): void {
    this.solver.remove(body)
    body.noteMoved(true)
  }

  /** The solver's copy of a body, up to date. */
  rigidOf(body: Body): RigidBody {
    this.refresh()
    return this.solver.sync(body)
  }

  /** Brings bodies up to date with their nodes. */
  refresh(): void {
    this.#runDeferred()
    this.#ancestors.forEachMoved(this.#followAncestor)
    this.stale.drain(this.#refreshBody)
  }

  /** Brings the grids up to date as well. */
  prepareQuery(): void {
    this.refresh()
    this.#fileChanges()
  }

  /** Runs one physics step and its signals. With no time to pass, what has been moved is only put in its place. */
  step(dt: number): void {
    this.#carryRiders()
    this.#unsynced.drain((body) => {
      body.hasJumped ||= dt === 0 && body.kind === 'kinematic'
      if (body.space === this && body.kind !== 'area') this.solver.sync(body)
    })
    for (const attachment of this.unattached) attachment.attach()
    this.unattached.clear()
    this.solver.removeOld()
    if (dt === 0) return

    this.solver.step(dt, this.#noteNewPlace)
    // A rigid body keeps its own place when the solver moves one above it. Each round settles one more level.
    while (this.#ancestors.forEachMoved(this.#followSolvedAncestor));
    this.#carryRiders()
    if (this.areaBodies.size > 0) this.prepareQuery()
    this.unreviewed.drain(this.#review)
    this.steps++
    this.touches.deliver()
  }

  dispose(): void {
    for (const body of this.bodies) this.remove(body)
    // A node that outlives the game may join another.
    for (const backlog of [this.stale, this.#unsynced, this.#unfiled, this.#carriers]) backlog.drain(() => {})
    this.unreviewed.drain(this.#review)
    this.solver.dispose()
  }

  #runDeferred(): void {
    if (this.deferred.size === 0) return
    for (const update of this.deferred) {
      this.deferred.delete(update)
      update()
    }
  }

  #fileChanges(): void {
    this.#unfiled.drain(this.#fileBody)
    if (this.#newParts.size === 0) return
    for (const part of this.#newParts) this.gridOf(part).file(part.place())
    this.#newParts.clear()
  }

  #carryRiders(): void {
    this.refresh()
    this.#carriers.drain((body) => body.riders?.forEach((rider) => rider.ride()))
    this.refresh()
  }

  readonly #followAncestor = (body: Body): void => body.noteMoved(!body.isAnimatable)

  readonly #followSolvedAncestor = (body: Body): void =>
    body.kind === 'rigid' ? body.holdStill() : this.#followAncestor(body)

  readonly #refreshBody = (body: Body): void => {
    if (body.space !== this) return
    if (body.refresh()) this.#noteNewPlace(body)
    this.#unsynced.add(body)
    this.unreviewed.add(body)
  }

  readonly #noteNewPlace = (body: Body): void => {
    this.#unfiled.add(body)
    if (this.areaBodies.size > 0) this.unreviewed.add(body)
    if (body.riders?.size) this.#carriers.add(body)
  }

  readonly #fileBody = (body: Body): void => {
    if (body.space === this) for (const part of body.parts) if (part.cell) this.gridOf(part).file(part.place())
  }

  readonly #review = (body: Body): void => reviewOverlaps(this, body)
}
