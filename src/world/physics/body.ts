import type { RigidBody } from '@dimforge/rapier2d-compat'
import { markDirty, MOVED, TURNED, views } from '../../core/kernel/index.ts'
import { Transform2D, Vector2 } from '../../core/math/index.ts'
import { atan2, cos, sin } from '../../core/math/portable.ts'
import { globalMatrix, spaceUnder } from '../../core/scene/nodes/global-space.ts'
import { ROTATION } from '../../core/scene/nodes/item-rows.ts'
import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import type { NodeRecord } from '../../core/scene/nodes/record.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import type { Signal } from '../../core/scene/scripts/signal.ts'
import { ANY_FRACTION } from './any-fraction.ts'
import type { Dynamics } from './dynamics.ts'
import { EPSILON, reach } from './geometry.ts'
import { keepsShape, type Outline, transformOutline } from './outline.ts'
import { Part } from './part.ts'
import type { Space } from './space.ts'

/** A physics node's `Body`. */
export const BODY: unique symbol = Symbol('body')

/** What gives a body some of its parts. */
export interface OutlineSource {
  readonly shape: Node2D | null
  /** The pieces, in the space of `shape`, or else of the body's node. */
  outlines(): readonly Outline[]
}

/** What must be made again when a body has been. */
export interface Attachment {
  /** Runs before the solver forgets the body. */
  detach?(): void
  /** Runs before the next step, once it has been queued. */
  attach(): void
}

/** What an area overlaps, or a rigid body touches. */
export class Monitor {
  /** Each, with the number of reasons for it. */
  readonly current = new Map<Body, number>()
  /** The nodes whose entry has been signalled and whose exit has not, each with the body that stands for it. */
  readonly reported = new Map<Node2D, Body>()
  bodyEntered?: Signal<[Node2D]>
  bodyExited?: Signal<[Node2D]>
  areaEntered?: Signal<[Node2D]>
  areaExited?: Signal<[Node2D]>
}

/** A global origin, and the angle of the x axis. */
export interface Frame {
  x: number
  y: number
  angle: number
}

/** Long before the first step, and still a small integer. */
const NEVER = -10

/** The angle from -π to π that points the same way. */
export const wrapAngle = (angle: number): number => angle - Math.round(angle / (2 * Math.PI)) * 2 * Math.PI

/** The engine's side of anything that collides. It outlives its stays in a space, and its copies in the solver. */
export class Body {
  readonly node: Node2D
  readonly record: NodeRecord
  /** Whether its node is a physics node, whose setters call `noteMoved`. Any other node may have several bodies. */
  readonly isTracked: boolean
  /** Scripts move a kinematic body, and it pushes rigid ones. The solver never sees an area. */
  kind: 'static' | 'kinematic' | 'rigid' | 'area' = 'static'
  /** Whether being given a new place is motion, and not a jump. */
  isAnimatable = false
  space: Space | null = null
  /** Its turn among those that have entered the space. It orders results. */
  serial = 0
  /** A bit for each `Backlog` that holds it. */
  queued = 0
  layer = 1
  mask = 1
  friction = 1
  bounce = 0

  // The node's frame.
  x = ANY_FRACTION
  y = ANY_FRACTION
  angle = ANY_FRACTION
  // Its last continuous move, and the step that it belongs to.
  shiftX = ANY_FRACTION
  shiftY = ANY_FRACTION
  #shiftedAt = NEVER
  /** It has been put somewhere since the last step, without travelling there. */
  hasJumped = true
  /** How often that has happened. */
  jumps = 0
  /** The least width of any part. */
  thickness = Infinity
  /** Whether the solver sweeps it, which is on while it moves farther in a step than it is thick. */
  isSwept = false

  rigid: RigidBody | null = null
  dynamics: Dynamics | null = null
  monitor: Monitor | null = null
  monitoring = true
  monitorable = true
  /** The bodies whose monitors hold this one, now or as reported. */
  watchers: Set<Body> | null = null
  exceptions: Set<Body> | null = null
  attachments: Set<Attachment> | null = null
  /** The characters that stand on it. */
  riders: Set<{ ride(): void }> | null = null

  readonly parts = new Set<Part>()
  readonly #partsBySource = new Map<OutlineSource, Part[]>()
  readonly #staleSources = new Set<OutlineSource>()
  /** The scale, skew and mirroring that the frame leaves out, and the parts take in. */
  #stretch = Transform2D.IDENTITY
  /** The space of the node's position, unless that is the world. */
  #parentSpace: Transform2D | null = null

  constructor(node: Node2D, isTracked: boolean) {
    this.node = node
    this.record = node[RECORD]
    this.isTracked = isTracked
  }

  /** The lowest node that can move this body unannounced. */
  get firstWatched(): NodeRecord | null {
    return this.isTracked ? this.record.parent : this.record
  }

  /** Whether its shift is from this step or the last. */
  get isUnderWay(): boolean {
    return this.space !== null && this.#shiftedAt >= this.space.steps - 1
  }

  ignores(other: Body): boolean {
    return other === this || this.exceptions?.has(other) === true || other.exceptions?.has(this) === true
  }

  noteMoved(isJump: boolean): void {
    this.hasJumped ||= isJump
    if (isJump) this.jumps++
    this.space?.stale.add(this)
  }

  /** Adds a source, or has its parts made again. */
  noteSource(source: OutlineSource): void {
    this.#staleSources.add(source)
    this.space?.stale.add(this)
  }

  removeSource(source: OutlineSource): void {
    this.#dropParts(source)
    this.#partsBySource.delete(source)
    this.#staleSources.delete(source)
    this.space?.stale.add(this)
  }

  /** Has every part made again, as after a change of layers or material. */
  noteAllSources(): void {
    for (const source of this.#partsBySource.keys()) this.noteSource(source)
  }

  /** Takes in the node's place and shapes. Returns whether the frame has changed. */
  refresh(): boolean {
    const matrix = globalMatrix(this.record.slot)
    const a = matrix[0]
    const b = matrix[1]
    const angle = b === 0 && a >= 0 ? 0 : atan2(b, a)
    const hasMoved = matrix[4] !== this.x || matrix[5] !== this.y || angle !== this.angle
    this.#takeStretch(matrix, angle)
    if (hasMoved) this.#moveFrame({ x: matrix[4], y: matrix[5], angle })
    if (this.kind === 'rigid' || this.kind === 'kinematic') this.#findParentSpace()
    if (this.#staleSources.size > 0) this.#makeParts()
    return hasMoved
  }

  /** Follows the solver. The frame comes in an object, since numbers that are passed singly would each be boxed. */
  advance(frame: Frame): void {
    const { x, y, angle } = frame
    const turn = wrapAngle(angle - this.angle)
    this.#moveFrame(frame)
    if (this.#parentSpace) return this.#writeUnder(this.#parentSpace, turn)
    const { slot } = this.record
    views.position[slot * 2] = x
    views.position[slot * 2 + 1] = y
    views.pose[slot * 4 + ROTATION] += turn
    markDirty(slot, turn === 0 ? MOVED : MOVED | TURNED)
  }

  /** Moves the node by a global offset, as motion and not as a jump. */
  travel(x: number, y: number): void {
    const offset = this.#parentSpace?.inverse().applyBasis({ x, y })
    const { slot } = this.record
    views.position[slot * 2] += offset ? offset.x : x
    views.position[slot * 2 + 1] += offset ? offset.y : y
    markDirty(slot, MOVED)
    this.noteMoved(false)
  }

  /** Puts the node back on the frame, after the solver has moved a node above it. */
  holdStill(): void {
    this.#findParentSpace()
    const turn = wrapAngle(this.angle - this.node.globalRotation)
    this.#writeUnder(this.#parentSpace ?? Transform2D.IDENTITY, Math.abs(turn) < EPSILON ? 0 : turn)
  }

  #moveFrame({ x, y, angle }: Frame): void {
    const { steps } = this.space!
    const goesOn = this.#shiftedAt === steps
    this.shiftX = x - this.x + (goesOn ? this.shiftX : 0)
    this.shiftY = y - this.y + (goesOn ? this.shiftY : 0)
    this.#shiftedAt = this.hasJumped ? NEVER : steps
    this.x = x
    this.y = y
    this.angle = angle
  }

  #findParentSpace(): void {
    const space = spaceUnder(this.record.parent, this.node)
    this.#parentSpace = space.equals(Transform2D.IDENTITY) ? null : space
  }

  #writeUnder(space: Transform2D, turn: number): void {
    if (space.determinant === 0) return
    const { slot } = this.record
    const { x, y } = space.applyInverse(this)
    views.position[slot * 2] = x
    views.position[slot * 2 + 1] = y
    const at = slot * 4 + ROTATION
    if (keepsShape(space)) views.pose[at] += turn * Math.sign(space.determinant)
    else if (turn !== 0) {
      const axis = space.inverse().applyBasis(Vector2.fromAngle(this.angle, Math.sign(this.node.scale.x)))
      views.pose[at] += wrapAngle(axis.angle() - views.pose[at])
    }
    markDirty(slot, MOVED | TURNED)
  }

  #takeStretch(matrix: Float64Array, angle: number): void {
    const cosine = angle === 0 ? 1 : cos(angle)
    const sine = angle === 0 ? 0 : sin(angle)
    const a = cosine * matrix[0] + sine * matrix[1]
    const c = cosine * matrix[2] + sine * matrix[3]
    const d = cosine * matrix[3] - sine * matrix[2]
    const old = this.#stretch
    if (Math.abs(a - old.a) + Math.abs(c - old.c) + Math.abs(d - old.d) < EPSILON) return
    this.#stretch = new Transform2D(a, 0, c, d)
    for (const source of this.#partsBySource.keys()) this.#staleSources.add(source)
  }

  #makeParts(): void {
    for (const source of this.#staleSources) {
      this.#dropParts(source)
      const transform = source.shape ? this.#stretch.mul(source.shape.transform) : this.#stretch
      // A shape that is scaled to nothing collides with nothing.
      const outlines = Math.abs(transform.determinant) < EPSILON ? [] : source.outlines()
      const parts = outlines.map((outline) => new Part(this, transformOutline(outline, transform), source.shape))
      this.#partsBySource.set(source, parts)
      for (const part of parts) {
        const { points, radius } = part.outline
        const width = Math.min(reach(points, 1, 0) + reach(points, -1, 0), reach(points, 0, 1) + reach(points, 0, -1))
        this.thickness = Math.min(this.thickness, width + radius * 2)
        this.parts.add(part)
        this.space!.addPart(part)
      }
    }
    this.#staleSources.clear()
  }

  #dropParts(source: OutlineSource): void {
    for (const part of this.#partsBySource.get(source) ?? []) {
      this.parts.delete(part)
      this.space?.removePart(part)
    }
    if (this.parts.size === 0) this.thickness = Infinity
  }
}
