import type { Vector2 } from '../../../core/math/index.ts'
import { declareBuiltIn } from '../../../core/properties/table.ts'
import type { Node2D } from '../../../core/scene/nodes/node2d.ts'
import { applyOptions, type Options } from '../../../core/scene/nodes/options.ts'
import { HOLDS_POINTER } from '../../../core/scene/nodes/symbols.ts'
import { Signal } from '../../../core/scene/scripts/signal.ts'
import { collisionKernel } from '../../../generated/world/collision/part.ts'
import { aimProbe, POINT } from '../../collision/pieces.ts'
import { BODY } from '../body.ts'
import { monitorOf } from '../space.ts'
import { touchedNodes } from '../touches.ts'
import { bodyOf, CollisionObject2D } from './collision-object2d.ts'

/** A region that stops nothing, and signals what comes and goes on the layers in its mask, after each physics step. */
export class Area2D extends CollisionObject2D {
  static {
    declareBuiltIn(this, { monitoring: 'boolean', monitorable: 'boolean' })
  }

  constructor(options?: Options<Area2D>) {
    super()
    this[BODY].kind = 'area'
    applyOptions<Area2D>(this, options)
  }

  /** Whether it notices anything. Default true. */
  get monitoring(): boolean {
    return bodyOf(this).monitoring
  }
  set monitoring(on: boolean) {
    bodyOf(this).monitoring = on
    this[BODY].writeFilter()
  }

  /** Whether other areas can notice it. Default true. */
  get monitorable(): boolean {
    return bodyOf(this).monitorable
  }
  set monitorable(on: boolean) {
    bodyOf(this).monitorable = on
    this[BODY].writeFilter()
  }

  /** A body or a tile map has come in. */
  get bodyEntered(): Signal<[body: Node2D]> {
    return (monitorOf(bodyOf(this)).bodyEntered ??= new Signal(this))
  }

  /** A body or a tile map has gone. For one that is freed, this comes just before, while it can still be read. */
  get bodyExited(): Signal<[body: Node2D]> {
    return (monitorOf(bodyOf(this)).bodyExited ??= new Signal(this))
  }

  /** Another area has come in. */
  get areaEntered(): Signal<[area: Area2D]> {
    return (monitorOf(bodyOf(this)).areaEntered ??= new Signal<[Node2D]>(this)) as never
  }

  /** As `bodyExited`, for another area. */
  get areaExited(): Signal<[area: Area2D]> {
    return (monitorOf(bodyOf(this)).areaExited ??= new Signal<[Node2D]>(this)) as never
  }

  /** The bodies and tile maps inside it as of the last step, in the order in which they came. */
  getOverlappingBodies(): Node2D[] {
    return touchedNodes(monitorOf(bodyOf(this)), false)
  }

  /** As `getOverlappingBodies`, for areas. */
  getOverlappingAreas(): Area2D[] {
    return touchedNodes(monitorOf(bodyOf(this)), true) as Area2D[]
  }

  /** Whether `getOverlappingBodies` has this one. */
  overlapsBody(body: Node2D): boolean {
    return this.getOverlappingBodies().includes(body)
  }

  /** Whether `getOverlappingAreas` has this one. */
  overlapsArea(area: Area2D): boolean {
    return this.getOverlappingAreas().includes(area)
  }

  [HOLDS_POINTER](point: Vector2): boolean {
    const { x, y } = this.toGlobal(point)
    return Boolean(collisionKernel().probeTouches(aimProbe(POINT, x, y), this[BODY].id))
  }
}
