import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import type { NodeRecord } from '../../core/scene/nodes/record.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import type { Signal } from '../../core/scene/scripts/signal.ts'
import { ANIMATED, AREA_KIND, BODY_KIND, BULLET_KIND, CHARACTER_KIND } from '../../generated/world/collision/abi.ts'
import { NEVER_TRAVELS, SOLID_KINDS, SOLVED, TILES_KIND } from '../../generated/world/collision/abi.ts'
import { UNMONITORABLE_KIND, WALKED } from '../../generated/world/collision/abi.ts'
import { collisionKernel } from '../../generated/world/collision/part.ts'
import type { TileCollider } from '../collision/tile-collider.ts'
import type { Dynamics } from './rigid/dynamics.ts'
import type { Space } from './space.ts'

/** A physics node's `Body`. */
export const BODY: unique symbol = Symbol('body')

/** What each kind of body is to the kernel. A frozen rigid body is static. */
const KINDS = {
  static: { kind: BODY_KIND, travels: NEVER_TRAVELS },
  animatable: { kind: BODY_KIND, travels: ANIMATED },
  character: { kind: CHARACTER_KIND, travels: WALKED },
  rigid: { kind: BODY_KIND, travels: SOLVED },
  tiles: { kind: TILES_KIND, travels: NEVER_TRAVELS },
  area: { kind: AREA_KIND, travels: NEVER_TRAVELS },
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

/** The facade's side of a collider that physics knows. It outlives its stays in a space. */
export class Body {
  readonly node: Node2D
  readonly record: NodeRecord
  /** The kernel's name for it, until the node is freed. */
  readonly id: number
  kind: keyof typeof KINDS = 'static'
  space: Space | null = null
  /** Its turn among those that have entered the space. It orders signals. */
  serial = 0
  layer = 1
  mask = 1
  friction = 1
  bounce = 0
  /** Whether it is a rigid body that moves farther in a step than it is thick. */
  isSwept = false

  /** Made when a script first asks what it touches. */
  monitor: Monitor | null = null
  monitoring = true
  monitorable = true
  /** The bodies whose monitors hold this one, now or as reported. */
  watchers: Set<Body> | null = null
  exceptions: Set<Body> | null = null
  attachments: Set<Attachment> | null = null
  dynamics: Dynamics | null = null
  /** A tile map has a body for each of its physics layers. */
  tiles: TileCollider | null = null

  constructor(node: Node2D, id: number) {
    this.node = node
    this.record = node[RECORD]
    this.id = id
  }

  ignores(other: Body): boolean {
    return other === this || this.exceptions?.has(other) === true || other.exceptions?.has(this) === true
  }

  /** Tells the kernel what it is and what it looks for. Outside a space, that can wait. */
  writeFilter(): void {
    if (!this.space) return
    const { kind, travels } = KINDS[this.kind]
    const foundAs = this.isSwept ? BULLET_KIND : this.monitorable ? kind : UNMONITORABLE_KIND
    const watched = kind === AREA_KIND && this.monitoring ? SOLID_KINDS | AREA_KIND : 0
    collisionKernel().filterCollider(this.id, foundAs, this.layer | 0, this.mask | 0, watched, travels)
  }
}
