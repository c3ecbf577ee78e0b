// A shortest path bends only at corners that jut into the mesh, where the cost of the ground changes, and at links.
// Those are the sites of this graph. What each one sees is worked out when a search first asks, and then kept.
import type { Vector2 } from '../../../core/math/index.ts'
import type { NavigationLink2D } from './navigation-link2d.ts'
import { distance, nearestAlong, turn } from './plane.ts'
import { NEXT, type Surface, type Triangle } from './stitch.ts'
import { isOneZone, type Place, TOUCHING, type TriangleMesh, type Wall } from './triangle-mesh.ts'

/** A step that is not a walk within a zone: over the border of one, or along a link. */
interface Hop {
  readonly to: Site
  readonly cost: number
  readonly link: NavigationLink2D | null
}

/** Pixels between the sites along a border, at most, unless it would take more than `MOST_CROSSINGS`. */
const CROSSING_SPACING = 32
const MOST_CROSSINGS = 16

export class Site implements Place {
  readonly point: Vector2
  readonly triangles: readonly Triangle[]
  readonly surface: Surface
  readonly hops: Hop[] = []
  /** For a corner, the far ends of its two walls. */
  flanks: readonly [Vector2, Vector2] | null = null
  /** For a crossing, the edge between zones that it lies on. */
  border: Wall | null = null
  inSight: readonly Site[] | null = null
  /** Whether it is made for one path alone, so that no other site sees it. */
  isLoose = true

  constructor({ point, triangles }: Place) {
    this.point = point
    this.triangles = triangles
    this.surface = triangles[0].surface
  }

  /** Whether a taut string from that point could bend here, which it cannot if it points into the corner. */
  isTangentTo(point: Vector2): boolean {
    const { flanks } = this
    if (!flanks) return true
    const first = turn(point, this.point, flanks[0])
    const second = turn(point, this.point, flanks[1])
    return Math.min(first, second) > -TOUCHING || Math.max(first, second) < TOUCHING
  }
}

function neighborInZone({ neighbors, surface }: Triangle, side: number): Triangle | null {
  const neighbor = neighbors[side]
  return neighbor && isOneZone(surface, neighbor.surface) ? neighbor : null
}

export class VisibilityGraph {
  readonly #mesh: TriangleMesh
  /** By triangle. */
  readonly #sitesOn: Site[][]

  constructor(mesh: TriangleMesh) {
    this.#mesh = mesh
    this.#sitesOn = mesh.triangles.map(() => [])
    for (const triangle of mesh.triangles) {
      for (const [side, neighbor] of triangle.neighbors.entries()) {
        if (neighborInZone(triangle, side)) continue
        this.#addCorner(triangle, side)
        if (neighbor && neighbor.index > triangle.index) this.#addCrossings(triangle, side)
      }
    }
  }

  add(site: Site): Site {
    site.isLoose = false
    for (const { index } of site.triangles) this.#sitesOn[index].push(site)
    return site
  }

  /** Loose crossings at the nearest points of the borders round a site, since on costly ground a few pixels count. */
  crossingsNear({ point, triangles }: Site): Site[] {
    const around = triangles.flatMap((triangle) => [0, 1, 2].map((side) => neighborInZone(triangle, side) ?? triangle))
    return [...new Set([...triangles, ...around])].flatMap((triangle) =>
      triangle.neighbors.flatMap((neighbor, side) => {
        if (!neighbor || neighborInZone(triangle, side)) return []
        return this.#crossing(triangle, side, nearestAlong(triangle.corners[side], triangle.corners[NEXT[side]], point))
      }),
    )
  }

  /** The sites of its zone that a taut path can go to straight from this one. */
  seenFrom(site: Site): readonly Site[] {
    return (site.inSight ??= this.#look(site))
  }

  /** Adds the end of this side, if the zone's edge turns outwards there. */
  #addCorner(first: Triangle, firstSide: number): void {
    const point = first.corners[NEXT[firstSide]]
    const triangles: Triangle[] = []
    for (let at: Triangle | null = first; at; at = neighborInZone(at, at.corners.indexOf(point))) triangles.push(at)
    const { corners } = triangles.at(-1)!
    const flanks = [first.corners[firstSide], corners[NEXT[corners.indexOf(point)]]] as const
    if (turn(flanks[0], point, flanks[1]) < 0) this.add(new Site({ point, triangles })).flanks = flanks
  }

  #addCrossings(triangle: Triangle, side: number): void {
    const length = distance(triangle.corners[side], triangle.corners[NEXT[side]])
    const gaps = Math.min(Math.ceil(length / CROSSING_SPACING), MOST_CROSSINGS)
    for (let i = 0; i <= gaps; i++) for (const site of this.#crossing(triangle, side, i / gaps)) this.add(site)
  }

  /** A site in each of the two zones, at one point of the side between them. */
  #crossing(triangle: Triangle, side: number, along: number): Site[] {
    const border = { from: triangle.corners[side], to: triangle.corners[NEXT[side]] }
    const point = border.from.lerp(border.to, along)
    const pair = [triangle, triangle.neighbors[side]!].map((holder) => new Site(this.#mesh.placeOn(holder, point)))
    for (const [which, site] of pair.entries()) {
      const to = pair[1 - which]
      site.border = border
      site.hops.push({ to, cost: to.surface.enterCost, link: null })
    }
    return pair
  }

  /** Follows cones of sight from triangle to triangle, narrowing them at each corner. */
  #look(site: Site): Site[] {
    const eye = site.point
    const found = new Set<Site>()
    const note = (other: Site): void => {
      if (other !== site && other.isTangentTo(eye) && site.isTangentTo(other.point)) found.add(other)
    }
    // Each cone leaves a triangle by a side, between the rays through `left` and `right`.
    const cones: { triangle: Triangle; side: number; left: Vector2; right: Vector2 }[] = []
    for (const triangle of site.triangles) {
      this.#sitesOn[triangle.index].forEach(note)
      for (const [side, left] of triangle.corners.entries()) {
        const right = triangle.corners[NEXT[side]]
        if (turn(left, right, eye) > TOUCHING * distance(left, right)) cones.push({ triangle, side, left, right })
      }
    }
    for (let cone = cones.pop(); cone; cone = cones.pop()) {
      const triangle = neighborInZone(cone.triangle, cone.side)
      if (!triangle) continue
      const { left, right } = cone
      for (const other of this.#sitesOn[triangle.index]) {
        if (turn(eye, left, other.point) >= -TOUCHING && turn(eye, right, other.point) <= TOUCHING) note(other)
      }
      const leftSide = triangle.corners.indexOf(cone.triangle.corners[cone.side])
      const rightSide = NEXT[leftSide]
      const apex = triangle.corners[rightSide]
      const opensLeft = turn(eye, left, apex) > 0
      const opensRight = turn(eye, right, apex) < 0
      if (opensLeft) cones.push({ triangle, side: leftSide, left, right: opensRight ? apex : right })
      if (opensRight) cones.push({ triangle, side: rightSide, left: opensLeft ? apex : left, right })
    }
    return [...found]
  }
}
