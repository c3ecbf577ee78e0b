// Cuts solids out of the ground. Clipper does the clipping, in whole steps of the grid. The solids are grown here, since
// Clipper's own offsetting uses functions that JS engines round differently, and its index would keep it all in a bundle.
import { ClipType, FillRule, type Path64 } from 'clipper2-ts/dist/Core.js'
import { Clipper64, type PolyPath64, PolyTree64 } from 'clipper2-ts/dist/Engine.js'
import { Vector2 } from '../../../core/math/index.ts'
import { signedArea } from '../../../graphics/meshes/triangulate.ts'
import { mergeBoxes } from './merge-boxes.ts'
import { triangulateRings } from './navigation-polygon.ts'
import { GRID, roundCorner } from './plane.ts'

/** All that is within `radius` of a point, a segment or a polygon. */
export interface Solid {
  readonly points: readonly Vector2[]
  readonly radius: number
}

/** How much further than its radius a round edge may reach, in pixels. Less would take more corners. */
const SLACK = 1.5
/** Slanted solids grow at least this much, or rounding would leave cracks between those that touch. */
const SEAL = 2 / GRID

const toPath = (points: readonly Vector2[]): Path64 =>
  points.map(({ x, y }) => ({ x: Math.round(x * GRID), y: Math.round(y * GRID) }))
const toRing = (path: Path64): Vector2[] => path.map(({ x, y }) => new Vector2(x / GRID, y / GRID))

/** Triangles that cover what is inside an outline and outside every solid. */
export function carve(
  outline: readonly Vector2[],
  solids: readonly Solid[],
): { vertices: Vector2[]; polygons: number[][] } {
  const clipper = new Clipper64()
  clipper.preserveCollinear = false
  clipper.addSubject([toPath(outline)])
  clipper.addClip(mergeBoxes(solids).flatMap(grow).map(toPath))
  const tree = new PolyTree64()
  clipper.execute(ClipType.Difference, FillRule.NonZero, tree)

  const vertices: Vector2[] = []
  const polygons: number[][] = []
  const islands = childrenOf(tree)
  for (const island of islands) {
    const holes = childrenOf(island)
    const rings = [island, ...holes].map(({ polygon }) => toRing(polygon!))
    for (const triangle of triangulateRings(rings).triangles) polygons.push(triangle.map((i) => i + vertices.length))
    for (const point of rings.flat()) vertices.push(point)
    for (const inner of holes.flatMap(childrenOf)) islands.push(inner)
  }
  return { vertices, polygons }
}

function childrenOf(path: PolyPath64): PolyPath64[] {
  return Array.from({ length: path.count }, (_, i) => path.child(i))
}

/** The edges of a ring, each as a solid. */
export function edgesOf(ring: readonly Vector2[], radius: number): Solid[] {
  return ring.map((to, i) => ({ points: [ring.at(i - 1)!, to], radius }))
}

/** Clockwise rings that together cover a solid. */
function grow({ points, radius }: Solid): (readonly Vector2[])[] {
  const distinct = points.filter((point, i) => !point.equals(points.at(i - 1)!))
  if (distinct.length <= 2)
    return radius > 0 ? [capsule(distinct[0] ?? points[0], distinct[1] ?? points[0], radius)] : []
  const ring = signedArea(distinct) < 0 ? distinct.reverse() : distinct
  const isUpright = ring.every(({ x, y }, i) => x === ring.at(i - 1)!.x || y === ring.at(i - 1)!.y)
  if (radius === 0) return isUpright ? [ring] : grow({ points, radius: SEAL })
  const normals = ring.map((to, i) =>
    ring
      .at(i - 1)!
      .directionTo(to)
      .orthogonal(),
  )
  const after = (i: number): Vector2 => normals[(i + 1) % ring.length]
  const isConvex = normals.every((normal, i) => normal.cross(after(i)) > 0)
  if (!isConvex) return [ring, ...edgesOf(ring, radius).flatMap(grow)]
  return [ring.flatMap((corner, i) => roundCorner(corner, normals[i], after(i), radius, SLACK))]
}

function capsule(from: Vector2, to: Vector2, radius: number): Vector2[] {
  const ahead = from.equals(to) ? Vector2.RIGHT : from.directionTo(to)
  const ways = [ahead.orthogonal(), ahead, ahead.orthogonal().neg(), ahead.neg()]
  return ways.flatMap((way, i) => roundCorner(i < 2 ? to : from, way, ways[(i + 1) % 4], radius, SLACK))
}
