import earcut, { deviation, refine } from 'earcut'
import { checkInteger, checkKeys, checkList, checkNumber, invalid } from '../../../core/checks.ts'
import { EngineError } from '../../../core/errors.ts'
import { checkPoints } from '../../../core/math/check-vector.ts'
import { Rect2, type Vector2, type Vector2Like } from '../../../core/math/index.ts'
import { declareBuiltInResource } from '../../../core/properties/resources.ts'
import { turn } from './plane.ts'

/** Three indices into `vertices` for each triangle, clockwise on screen. */
export const TRIANGLES: unique symbol = Symbol('triangles')

/** The share of a shape's area by which its triangles may be off through rounding. */
const ROUNDING = 1e-6

type Ring = readonly Vector2Like[]

/** A mesh as an outline with holes, or as polygons. Corners may go either way round. */
export interface NavigationPolygonOptions {
  /** The edge of the ground. */
  outline?: Rect2 | Ring
  /** Shapes inside the outline that cannot be crossed. They may not overlap. Default none. */
  holes?: readonly Ring[]
  /** The corners that `polygons` share. */
  vertices?: Ring
  /** Each polygon's corners, as indices into `vertices`. Those that touch along an edge are joined. */
  polygons?: readonly (readonly number[])[]
  /** How far the mesh already stands back from the real walls, in pixels. Default 0. */
  agentRadius?: number
}

function checkRing(what: string, ring: Ring): readonly Vector2[] {
  const points = checkPoints(what, ring)
  if (points.length >= 3) return points
  throw invalid(`The number of points in ${what}`, 'at least 3', points.length)
}

export function checkOutline(outline: Rect2 | Ring): readonly Vector2[] {
  if (!(outline instanceof Rect2)) return checkRing('outline', outline)
  const { position, end } = outline
  return checkRing('outline', [position, position.withX(end.x), end, position.withY(end.y)])
}

export function checkHoles(holes: readonly Ring[]): (readonly Vector2[])[] {
  return checkList('holes', holes).map((hole) => checkRing('a hole', hole))
}

/** Delaunay triangles of an outline and its holes, as indices into all their points, and whether they fit its area. */
export function triangulateRings(rings: readonly Ring[]): { triangles: number[][]; fits: boolean } {
  const flat = rings.flat().flatMap(({ x, y }) => [x, y])
  let end = 0
  const holeStarts = rings.slice(0, -1).map((ring) => (end += ring.length))
  const corners = earcut(flat, holeStarts)
  const fits = deviation(flat, holeStarts, 2, corners) < ROUNDING
  refine(corners, flat)
  return { triangles: Array.from({ length: corners.length / 3 }, (_, i) => corners.slice(i * 3, i * 3 + 3)), fits }
}

function trianglesOf(rings: readonly Ring[]): number[][] {
  const { triangles, fits } = triangulateRings(rings)
  if (fits) return triangles
  throw new EngineError(
    'INVALID_ARGUMENT',
    "A NavigationPolygon's edges cross, or a hole is not inside its outline. List each shape's corners in order " +
      'round it, or use bakeNavigationPolygon, which takes shapes that overlap.',
  )
}

/** Where the centre of an agent may go, in a region's own space. It is immutable, so regions may share one. */
export class NavigationPolygon {
  static {
    declareBuiltInResource(this, {
      argumentsOf: ({ vertices, polygons, agentRadius }) => [{ vertices, polygons, agentRadius }],
    })
  }

  /** Every corner. */
  readonly vertices: readonly Vector2[]
  /** Each polygon's corners, as indices into `vertices`. An outline is cut into triangles. */
  readonly polygons: readonly (readonly number[])[]
  /** How far the mesh stands back from the real walls, in pixels. */
  readonly agentRadius: number
  readonly [TRIANGLES]: readonly (readonly number[])[]

  constructor(options: NavigationPolygonOptions = {}) {
    checkKeys('NavigationPolygon', options, ['outline', 'holes', 'vertices', 'polygons', 'agentRadius'])
    const { outline, holes, vertices, polygons, agentRadius = 0 } = options
    if ((outline || holes) && (vertices || polygons)) {
      throw new EngineError('INVALID_ARGUMENT', 'Give a NavigationPolygon an outline or polygons, and not both.')
    }
    this.agentRadius = checkNumber('agentRadius', agentRadius, 0)
    if (outline || holes) {
      const rings = [checkOutline(outline!), ...checkHoles(holes ?? [])]
      this.vertices = Object.freeze(rings.flat())
      this.polygons = Object.freeze(trianglesOf(rings))
    } else {
      this.vertices = checkPoints('vertices', vertices ?? [])
      const listed = checkList('polygons', vertices ? polygons! : (polygons ?? []))
      this.polygons = Object.freeze(listed.map((polygon) => this.#checkPolygon(polygon)))
    }
    this[TRIANGLES] = this.polygons.flatMap((polygon) => this.#cut(polygon))
  }

  #checkPolygon(polygon: readonly number[]): number[] {
    checkNumber("The number of a polygon's corners", checkList('A polygon', polygon).length, 3)
    return polygon.map((index) => checkInteger("A polygon's corner", index, 0, this.vertices.length - 1))
  }

  #cut(polygon: readonly number[]): number[][] {
    const points = polygon.map((index) => this.vertices[index])
    return (polygon.length === 3 ? [[0, 1, 2]] : trianglesOf([points])).map(([a, b, c]) =>
      (turn(points[a], points[b], points[c]) < 0 ? [a, c, b] : [a, b, c]).map((corner) => polygon[corner]),
    )
  }
}
