import { MAX_Z, PROCESS } from '../../core/kernel/index.ts'
import { Vector2 } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { setInternalProcess } from '../../core/scene/frame/process-settings.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { ON_PROCESS, RECORD } from '../../core/scene/nodes/symbols.ts'
import { Drawing2D } from '../../graphics/meshes/drawing2d.ts'
import type { Pen } from '../../graphics/meshes/pen.ts'
import { type Bounds, boundsOf } from './geometry.ts'
import { boxPoints, corners, transformOutline } from './outline.ts'
import type { Part } from './part.ts'
import { spaceOf } from './space.ts'

const COLORS = { static: 0x4da3ff, kinematic: 0xffc94d, rigid: 0x5ee06a, area: 0xe070ff, asleep: 0x8a9099 }
/** The length of the tick that shows which way a one-way shape faces, in pixels. */
const TICK = 8
/** The camera may still move after this has drawn. */
const VIEW_MARGIN = 256

function drawPart(pen: Pen, part: Part, view: Bounds): void {
  const { body, outline, radius } = part
  const style = { stroke: COLORS[body.kind === 'rigid' && body.rigid?.isSleeping() ? 'asleep' : body.kind] }
  const flat = corners(part)
  const points = Array.from({ length: flat.length / 2 }, (_, i) => new Vector2(flat[i * 2], flat[i * 2 + 1]))
  const [first, second] = points
  if (outline.isBoundary) {
    // Only the stretch in view, since a line of millions of pixels is too long to draw exactly.
    const along = first.directionTo(second)
    const diagonal = new Vector2(view.right - view.left, view.bottom - view.top)
    const nearest = first.add(new Vector2(view.left, view.top).sub(first).project(along))
    const reach = along.mul(diagonal.length())
    return pen.line(nearest.sub(reach), nearest.add(reach), style)
  }
  if (points.length === 2) pen.line(first, second, style)
  else pen.polygon(points, style)
  const center = new Vector2(part.left + part.right, part.top + part.bottom).div(2)
  if (part.points.length === 2) pen.line(center, center.add(Vector2.fromAngle(body.angle, radius)), style)
  if (outline.oneWay) pen.line(center, center.add({ x: part.upX * TICK, y: part.upY * TICK }), style)
}

/**
 * Outlines every shape in view, where the physics world has it: static in blue, animatable and characters in yellow,
 * rigid in green or grey when asleep, and areas in violet. Add one to the scene.
 */
export class PhysicsDebugDraw2D extends Drawing2D {
  static {
    declareBuiltIn(this)
  }

  constructor(options?: Options<PhysicsDebugDraw2D>) {
    super({ topLevel: true, zIndex: MAX_Z, processMode: 'always' })
    setInternalProcess(this[RECORD], PROCESS)
    applyOptions<PhysicsDebugDraw2D>(this, options)
  }

  override [ON_PROCESS](): void {
    if (this.isVisibleInTree) this.queueRedraw()
  }

  override draw(pen: Pen): void {
    const space = spaceOf(this[RECORD])
    const { viewport } = this.tree
    const { x, y, width, height } = viewport.visibleRect
    const screen = { points: boxPoints(x, y, width, height), radius: 0 }
    const { points } = transformOutline(screen, viewport.canvasTransform.inverse())
    const view = boundsOf({ points, radius: VIEW_MARGIN })
    space.prepareQuery()
    for (const part of space.areas.find(view, space.solids.find(view, []))) drawPart(pen, part, view)
  }
}
