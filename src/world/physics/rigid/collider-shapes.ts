import type * as Build from '@dimforge/rapier2d-compat'
import { Vector2 } from '../../../core/math/index.ts'
import { winding } from '../../../core/math/winding.ts'
import { EPSILON } from '../../../generated/world/collision/abi.ts'
import type { Outline } from '../../collision/outline.ts'

/** What is used of a Rapier 2D build. */
export type Rapier = Pick<
  typeof Build,
  | 'ActiveEvents'
  | 'ActiveHooks'
  | 'CCDSolver'
  | 'CoefficientCombineRule'
  | 'ColliderDesc'
  | 'EventQueue'
  | 'JointData'
  | 'MotorModel'
  | 'RigidBodyDesc'
  | 'SolverFlags'
  | 'World'
>

/** Below this size, in pixels, Rapier's single precision cannot tell a piece's corners apart. */
const LEAST_SIZE = 1e-3

/** The simplest of Rapier's shapes that is this outline, or null if it is too small to have one. */
export function describeCollider({ ColliderDesc }: Rapier, outline: Outline): Build.ColliderDesc | null {
  const { points, radius } = outline
  const corner = (index: number): Vector2 => new Vector2(points[index * 2], points[index * 2 + 1])
  if (points.length === 0 || (points.length === 2 && radius === 0)) return null
  const first = corner(0)
  if (points.length === 2) return ColliderDesc.ball(radius).setTranslation(first.x, first.y)

  const edge = corner(1).sub(first)
  const middle = first.lerp(corner(1), 0.5)
  if (outline.isBoundary) {
    const normal = edge.orthogonal().normalized()
    const outward = normal.dot(first.sub(corner(3))) > 0 ? normal : normal.neg()
    return ColliderDesc.halfspace(outward).setTranslation(middle.x, middle.y)
  }
  if (radius > 0) {
    const capsule = ColliderDesc.capsule(edge.length() / 2, radius)
    return capsule.setTranslation(middle.x, middle.y).setRotation(edge.angle() - Math.PI / 2)
  }
  if (points.length === 4) return edge.length() < LEAST_SIZE ? null : ColliderDesc.segment(first, corner(1))
  if (Math.abs(winding(points)) < LEAST_SIZE) return null

  const side = corner(2).sub(corner(1))
  if (points.length === 8 && Math.abs(edge.dot(side)) < EPSILON && corner(3).sub(first).isEqualApprox(side)) {
    const center = first.lerp(corner(2), 0.5)
    const box = ColliderDesc.cuboid(edge.length() / 2, side.length() / 2)
    return box.setTranslation(center.x, center.y).setRotation(edge.angle())
  }
  const hull = ColliderDesc.convexHull(Float32Array.from(points, (value, i) => value - points[i % 2]))
  // Rapier finds out that points have no hull only as it builds one.
  const built = hull?.shape.intoRaw()
  built?.free()
  return built ? hull!.setTranslation(first.x, first.y) : null
}
