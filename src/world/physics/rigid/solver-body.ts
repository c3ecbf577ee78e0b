import type { RigidBody } from '@dimforge/rapier2d-compat'
import { markDirty, MOVED, TURNED, views } from '../../../core/kernel/index.ts'
import { Transform2D, Vector2 } from '../../../core/math/index.ts'
import { atan2, cos, sin, wrapAngle } from '../../../core/math/portable.ts'
import { globalMatrix, spaceUnder } from '../../../core/scene/nodes/global-space.ts'
import { ROTATION } from '../../../core/scene/nodes/item-rows.ts'
import { EPSILON } from '../../../generated/world/collision/abi.ts'
import { type PlacedOutline, readPiece } from '../../collision/pieces.ts'
import type { Body } from '../body.ts'
import { ANY_FRACTION } from './any-fraction.ts'
import type { Part } from './part.ts'
import { TileEdges } from './tile-edges.ts'

/** A global origin, and the angle of the x axis. */
export interface Frame {
  x: number
  y: number
  angle: number
}

/** Whether a transform keeps circles round. */
function keepsShape({ a, b, c, d }: Transform2D): boolean {
  const size = a * a + b * b
  return Math.abs(a * c + b * d) + Math.abs(size - c * c - d * d) <= size * EPSILON
}

/** The solver's side of a body, for one stay in a space. Its frame is its node's, less scale, skew and mirroring. */
export class SolverBody implements Frame {
  readonly body: Body
  x = ANY_FRACTION
  y = ANY_FRACTION
  angle = ANY_FRACTION
  /** What the kernel has told of since the last sync. */
  news = 0
  rigid: RigidBody | null = null
  /** By the id of their pieces. */
  readonly parts = new Map<number, Part>()
  /** The least width of any part. */
  thickness = Infinity
  readonly tileEdges: TileEdges | null
  /** The space of the node's position, unless that is the world. */
  #parentSpace: Transform2D | null = null

  constructor(body: Body) {
    this.body = body
    this.tileEdges = body.tiles && new TileEdges(body.tiles)
  }

  /** Takes in the node's place. */
  readFrame(): void {
    const matrix = globalMatrix(this.body.record.slot)
    this.angle = matrix[1] === 0 && matrix[0] >= 0 ? 0 : atan2(matrix[1], matrix[0])
    this.x = matrix[4]
    this.y = matrix[5]
    if (this.body.kind === 'rigid') this.#findParentSpace()
  }

  /** One of its pieces, in its frame. */
  outlineOf(id: number): PlacedOutline {
    const outline = readPiece(id)
    if (this.angle === 0) return outline
    const [cosine, sine] = [cos(this.angle), sin(this.angle)]
    const points = outline.points.map((value, i, all) => cosine * value + sine * (i & 1 ? -all[i - 1] : all[i + 1]))
    return { ...outline, points }
  }

  /**
   * Follows the solver. The frame comes in an object, since numbers that are passed singly would each be boxed. Whole
   * turns do not show in it, so a body that spins fast says roughly how far it has turned.
   */
  advance({ x, y, angle }: Frame, roughTurn = 0): void {
    const turn = roughTurn + wrapAngle(angle - this.angle - roughTurn)
    this.x = x
    this.y = y
    this.angle = angle
    if (this.#parentSpace) return this.#writeUnder(this.#parentSpace, turn)
    const { slot } = this.body.record
    views.position[slot * 2] = x
    views.position[slot * 2 + 1] = y
    views.pose[slot * 4 + ROTATION] += turn
    markDirty(slot, turn === 0 ? MOVED : MOVED | TURNED)
  }

  /** Corrects where the solver's step has left it. */
  putAt(point: Vector2): void {
    this.rigid!.setTranslation(point, true)
    const { x, y } = this.rigid!.translation()
    this.advance({ x, y, angle: this.angle })
  }

  /** Puts the node back on the frame, after the solver has moved a node above it. */
  holdStill(): void {
    this.#findParentSpace()
    const turn = wrapAngle(this.angle - this.body.node.globalRotation)
    this.#writeUnder(this.#parentSpace ?? Transform2D.IDENTITY, Math.abs(turn) < EPSILON ? 0 : turn)
  }

  #findParentSpace(): void {
    const space = spaceUnder(this.body.record.parent, this.body.node)
    this.#parentSpace = space.equals(Transform2D.IDENTITY) ? null : space
  }

  #writeUnder(space: Transform2D, turn: number): void {
    if (space.determinant === 0) return
    const { record, node } = this.body
    const { slot } = record
    const { x, y } = space.applyInverse(this)
    views.position[slot * 2] = x
    views.position[slot * 2 + 1] = y
    const at = slot * 4 + ROTATION
    if (keepsShape(space)) views.pose[at] += turn * Math.sign(space.determinant)
    else if (turn !== 0) {
      const axis = space.inverse().applyBasis(Vector2.fromAngle(this.angle, Math.sign(node.scale.x)))
      views.pose[at] += wrapAngle(axis.angle() - views.pose[at])
    }
    markDirty(slot, MOVED | TURNED)
  }
}
