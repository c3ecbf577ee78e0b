import type { Vector2 } from '../../../core/math/index.ts'
import { type HeapEntry, TimerHeap } from '../../../core/time/timer-heap.ts'
import type { NavigationLink2D } from './navigation-link2d.ts'
import { distance } from './plane.ts'
import { isOneZone, type Place, type TriangleMesh } from './triangle-mesh.ts'
import { Site, VisibilityGraph } from './visibility-graph.ts'
import { finishPath, type Waypoint } from './waypoints.ts'

/** The best way to a site that a search has found so far. */
interface Visit extends HeapEntry {
  readonly site: Site
  readonly cost: number
  readonly from: Visit | null
  readonly link: NavigationLink2D | null
}

/** The end of a path, and the crossings round it, each with the sites of the graph that see it. */
interface Goal {
  readonly site: Site
  readonly approaches: ReadonlyMap<Site, ReadonlySet<Site>>
}

const islandsOf = ({ triangles }: Place): number[] => triangles.map(({ island }) => island)

/** A* over the visibility graph of a mesh and its links. */
export class PathFinder {
  readonly mesh: TriangleMesh
  readonly #graph: VisibilityGraph
  /** For each island, those that its links lead to. */
  readonly #onward = new Map<number, Set<number>>()
  /** The least that a pixel costs, so that the estimate of what is left is never too high. */
  #cheapest: number
  /** The last goal, since a crowd often shares one. */
  #goal: Goal | null = null

  constructor(mesh: TriangleMesh, links: readonly NavigationLink2D[], linkRadius: number) {
    this.mesh = mesh
    this.#graph = new VisibilityGraph(mesh)
    this.#cheapest = mesh.triangles.reduce((least, { surface }) => Math.min(least, surface.travelCost), Infinity)
    for (const link of links) this.#addLink(link, linkRadius)
  }

  /** The cheapest path from the ground nearest to `from`, to the reachable ground nearest to `to`. Empty with no ground. */
  find(from: Vector2, to: Vector2, radius: number): Waypoint[] {
    const start = this.mesh.nearest(from)
    if (!start) return []
    const goal = this.mesh.nearest(to, this.#islandsReachedFrom(start)) ?? start
    const path: Waypoint[] = []
    let link: NavigationLink2D | null = null
    for (let at: Visit | null = this.#search(new Site(start), goal); at; link = at.link, at = at.from) {
      path.push({ position: at.site.point, surface: at.site.surface, border: at.site.border, link })
    }
    return finishPath(this.mesh, path.reverse(), radius)
  }

  #addLink(link: NavigationLink2D, radius: number): void {
    const [start, end] = [link.globalStartPosition, link.globalEndPosition].map((point) => {
      const place = this.mesh.nearest(point)
      return place && distance(place.point, point) <= radius ? place : null
    })
    if (!start || !end) return
    const bridge = (from: Site, to: Site): void => {
      const entering = from.surface === to.surface ? 0 : to.surface.enterCost
      from.hops.push({ to, link, cost: link.enterCost + distance(from.point, to.point) * link.travelCost + entering })
      for (const island of islandsOf(from)) {
        this.#onward.set(island, new Set([...(this.#onward.get(island) ?? []), ...islandsOf(to)]))
      }
    }
    const [first, second] = [start, end].map((place) => this.#graph.add(new Site(place)))
    bridge(first, second)
    if (link.bidirectional) bridge(second, first)
    this.#cheapest = Math.min(this.#cheapest, link.travelCost)
  }

  /** Knowing these spares a search of everything for a goal that cannot be reached. */
  #islandsReachedFrom(start: Place): Set<number> {
    const islands = new Set(islandsOf(start))
    for (const island of islands) for (const next of this.#onward.get(island) ?? []) islands.add(next)
    return islands
  }

  #search(start: Site, end: Place): Visit {
    const first: Visit = { site: start, cost: 0, from: null, link: null, due: 0, index: -1 }
    if (start.surface.travelCost === this.#cheapest && this.mesh.isClear(start.point, end.point, start.surface)) {
      return { ...first, site: new Site(end), from: first }
    }
    const { site: goal, approaches } = this.#goalAt(end)
    const loose = [...approaches.keys(), ...this.#graph.crossingsNear(start)]
    const visits = new Map<Site, Visit>()
    const open = new TimerHeap<Visit>()
    const reach = (site: Site, from: Visit, step: number, link: NavigationLink2D | null): void => {
      const cost = from.cost + step
      const known = visits.get(site)
      if (known && (known.cost <= cost || known.index < 0)) return
      if (known) open.remove(known)
      const due = cost + distance(site.point, goal.point) * this.#cheapest
      const visit = { site, cost, from, link, due, index: -1 }
      visits.set(site, visit)
      open.add(visit)
    }
    const walk = (from: Visit, to: Site): void =>
      reach(to, from, distance(from.site.point, to.point) * from.site.surface.travelCost, null)
    for (let visit: Visit | undefined = first; visit; visit = open.entries[0]) {
      const { site } = visit
      if (site === goal) return visit
      open.remove(visit)
      for (const next of this.#graph.seenFrom(site)) walk(visit, next)
      for (const { to, cost, link } of site.hops) reach(to, visit, cost, link)
      for (const next of loose) {
        if (site.isLoose ? this.#sees(site, next) : approaches.get(next)?.has(site)) walk(visit, next)
      }
    }
    return first
  }

  #sees(site: Site, other: Site): boolean {
    return isOneZone(site.surface, other.surface) && this.mesh.isClear(site.point, other.point, site.surface)
  }

  #goalAt(place: Place): Goal {
    const last = this.#goal?.site
    if (last?.point.equals(place.point) && islandsOf(last).join() === islandsOf(place).join()) return this.#goal!
    const site = new Site(place)
    const ends = [site, ...this.#graph.crossingsNear(site)]
    return (this.#goal = { site, approaches: new Map(ends.map((end) => [end, new Set(this.#graph.seenFrom(end))])) })
  }
}
