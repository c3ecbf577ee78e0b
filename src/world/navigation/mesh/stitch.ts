// Sews the triangles of several regions into one mesh, in which neighbours share whole edges.
import { type Transform2D, Vector2 } from '../../../core/math/index.ts'
import { BoxTree, Probe } from './box-tree.ts'
import { type NavigationPolygon, TRIANGLES } from './navigation-polygon.ts'
import type { NavigationRegion2D } from './navigation-region2d.ts'
import { distance, GRID, nearestAlong, squaredDistanceToSegment, turn } from './plane.ts'

/** A region, as it was when the mesh was made. */
export interface Surface {
  readonly region: NavigationRegion2D
  readonly polygon: NavigationPolygon
  readonly transform: Transform2D
  readonly travelCost: number
  readonly enterCost: number
}

/** Side `i` runs from corner `i` to corner `NEXT[i]`, with the triangle on its right. */
export class Triangle {
  readonly corners: readonly Vector2[]
  readonly surface: Surface
  /** What lies across each side, or null for a wall. */
  readonly neighbors: (Triangle | null)[] = [null, null, null]
  /** Its place in the mesh. */
  index = -1
  /** Triangles have the same one if there is a walk between them. */
  island = -1
  /** The last search that came by. */
  stamp = 0

  constructor(corners: readonly Vector2[], surface: Surface) {
    this.corners = corners
    this.surface = surface
  }
}

export const NEXT = [1, 2, 0] as const

/** How near to an edge of its own region a corner must be to lie on it: as near as the grid leaves it. */
const ON_EDGE = 2 / GRID

const snap = (coordinate: number): number => Math.round(coordinate * GRID) / GRID + 0
const hasArea = ([a, b, c]: readonly Vector2[]): boolean => turn(a, b, c) > 0

/** Regions are joined where they come within `margin` of each other. */
export function stitch(surfaces: readonly Surface[], margin: number): Triangle[] {
  const apart = surfaces.flatMap((surface) => join(place(surface)))
  const rim = new Rim(apart, Math.max(margin, ON_EDGE))
  const sewn = new Map(surfaces.map((surface): [Surface, Triangle[]] => [surface, []]))
  for (const { corners, neighbors, surface } of apart) {
    const welded = corners.map((corner) => rim.weldOf(corner))
    const stops = neighbors.map((neighbor, side) => (neighbor ? [] : rim.cornersAlong(welded, side, surface)))
    for (const piece of split(welded, stops)) if (hasArea(piece)) sewn.get(surface)!.push(new Triangle(piece, surface))
  }
  // Each region is joined to itself first, so that regions which overlap stay whole.
  return join([...sewn.values()].flatMap(join))
}

/** Corners at one place become one object. */
function place(surface: Surface): Triangle[] {
  const { polygon, transform } = surface
  const known = new Map<string, Vector2>()
  const points = polygon.vertices.map((vertex) => {
    const { x, y } = transform.apply(vertex)
    const point = new Vector2(snap(x), snap(y))
    const key = point.toString()
    return known.get(key) ?? known.set(key, point).get(key)!
  })
  return polygon[TRIANGLES].flatMap(([a, b, c]) => {
    const corners = (transform.determinant < 0 ? [a, c, b] : [a, b, c]).map((index) => points[index])
    return hasArea(corners) ? new Triangle(corners, surface) : []
  })
}

/** Makes neighbours of the triangles that have the same side, and none across it yet. */
function join(triangles: Triangle[]): Triangle[] {
  const waiting = new Map<Vector2, Triangle[]>()
  for (const triangle of triangles) {
    for (let side = 0; side < 3; side++) {
      if (triangle.neighbors[side]) continue
      const from = triangle.corners[side]
      const to = triangle.corners[NEXT[side]]
      const other = waiting.get(to)?.find(({ corners, neighbors }) => {
        const theirs = corners.indexOf(to)
        return corners[NEXT[theirs]] === from && !neighbors[theirs]
      })
      if (other) (triangle.neighbors[side] = other).neighbors[other.corners.indexOf(to)] = triangle
      else if (!waiting.get(from)?.push(triangle)) waiting.set(from, [triangle])
    }
  }
  return triangles
}

/** Cuts a triangle at the stops along each of its sides. */
function split(corners: readonly Vector2[], stops: readonly (readonly Vector2[])[]): (readonly Vector2[])[] {
  const side = stops.findIndex(({ length }) => length > 0)
  if (side < 0) return [corners]
  const [after, before] = [NEXT[side], NEXT[NEXT[side]]]
  const middle = stops[side].length >> 1
  const stop = stops[side][middle]
  return [
    ...split([corners[side], stop, corners[before]], [stops[side].slice(0, middle), [], stops[before]]),
    ...split([stop, corners[after], corners[before]], [stops[side].slice(middle + 1), stops[after], []]),
  ]
}

/** The corners on the regions' edges. Those of different regions that nearly meet are welded into one. */
class Rim {
  readonly #surfaces = new Map<Vector2, Surface>()
  readonly #welds = new Map<Vector2, Vector2>()
  readonly #tree = new BoxTree()
  readonly #corners: Vector2[]
  readonly #margin: number

  constructor(triangles: readonly Triangle[], margin: number) {
    this.#margin = margin
    for (const { corners, neighbors, surface } of triangles) {
      for (let side = 0; side < 3; side++) if (!neighbors[side]) this.#surfaces.set(corners[side], surface)
    }
    this.#corners = [...this.#surfaces.keys()]
    for (const corner of this.#corners) this.#tree.add(corner, corner)
    for (const [corner, surface] of this.#surfaces) {
      if (this.#welds.has(corner)) continue
      for (const other of this.#within(corner, margin)) {
        if (this.#welds.has(other)) continue
        if (other === corner || this.#surfaces.get(other) !== surface) this.#welds.set(other, corner)
      }
    }
  }

  weldOf(corner: Vector2): Vector2 {
    return this.#welds.get(corner) ?? corner
  }

  /** The corners of other triangles that lie part way along a side of this one, in order. */
  cornersAlong(corners: readonly Vector2[], side: number, surface: Surface): Vector2[] {
    const [from, to] = [corners[side], corners[NEXT[side]]]
    const along = (corner: Vector2): number => nearestAlong(from, to, corner)
    return this.#within(from.lerp(to, 0.5), distance(from, to) / 2 + this.#margin)
      .filter((corner) => {
        const reach = this.#surfaces.get(corner) === surface ? ON_EDGE : this.#margin
        if (squaredDistanceToSegment(from, to, corner) > reach * reach) return false
        return this.weldOf(corner) === corner && !corners.includes(corner) && along(corner) % 1 !== 0
      })
      .sort((a, b) => along(a) - along(b))
  }

  #within(center: Vector2, range: number): Vector2[] {
    const found: Vector2[] = []
    this.#tree.search(new Probe((item) => found.push(this.#corners[item])).aim(center, range + 1 / GRID))
    return found
  }
}
