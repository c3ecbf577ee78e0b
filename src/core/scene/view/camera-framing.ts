import { checkKeys, checkNumber, checkPositive, invalid } from '../../checks.ts'
import { Vector2 } from '../../math/index.ts'
import { Node2D } from '../nodes/node2d.ts'

/** Nodes that a camera keeps in view, by moving and zooming. */
export interface CameraFraming {
  /** Those that are freed or out of the tree do not count. */
  readonly targets: readonly Node2D[]
  /** The world pixels that are shown around each. Default 100. */
  readonly margin?: number
  /** How far out it may zoom. Default 0: as far as the limits allow. */
  readonly minZoom?: number
  /** How far in it may zoom. Default 1, or `minZoom` if that is more. */
  readonly maxZoom?: number
}

export type CheckedFraming = Required<CameraFraming>

export function checkFraming(framing: CameraFraming): CheckedFraming {
  checkKeys('framing', framing, ['targets', 'margin', 'minZoom', 'maxZoom'])
  const { targets, margin = 100, minZoom = 0, maxZoom = Math.max(1, minZoom) } = framing
  if (!Array.isArray(targets) || !targets.every((node) => node instanceof Node2D))
    throw invalid("The framing's targets", 'an array of Node2D', targets)
  return Object.freeze({
    targets: Object.freeze([...targets]),
    margin: checkNumber('margin', margin, 0),
    minZoom: checkNumber('minZoom', minZoom, 0),
    maxZoom: checkNumber('maxZoom', checkPositive('maxZoom', maxZoom), minZoom),
  })
}

/** The smallest box round some points whose sides lie along those of a view that is turned by `rotation`. */
export function boxAround(points: readonly Vector2[], rotation: number): { center: Vector2; size: Vector2 } {
  const turned = points.map((point) => point.rotated(-rotation))
  const low = turned.reduce((least, point) => new Vector2(Math.min(least.x, point.x), Math.min(least.y, point.y)))
  const high = turned.reduce((most, point) => new Vector2(Math.max(most.x, point.x), Math.max(most.y, point.y)))
  return { center: low.add(high).div(2).rotated(rotation), size: high.sub(low) }
}

/** The zoom at which a view shows `wanted` pixels of the world. `least` keeps it within the camera's limits. */
export function zoomToShow(wanted: Vector2, view: Vector2, least: number, framing: CheckedFraming): number {
  const { x, y } = view.div(wanted.add(new Vector2(2, 2).mul(framing.margin)))
  return Math.min(Math.max(Math.min(x, y), least, framing.minZoom), framing.maxZoom)
}
