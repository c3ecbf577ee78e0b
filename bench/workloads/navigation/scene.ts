import type { Trial } from '../../workload.ts'
import type { Point } from '../maze/scene.ts'
import { Dijkstra } from './dijkstra.ts'
import { centerOf, type MapKind, SIDE, tripsOf, type Walls, wallsOf } from './maps.ts'

/** Searches of one map. Diagonal steps, where there are any, cut no corner. */
export interface Trips {
  walls: Walls
  hasDiagonals: boolean
  trips: [from: Point, to: Point][]
}

export function tripsOn(kind: MapKind, hasDiagonals: boolean, count: number): Trips {
  const walls = wallsOf(kind)
  return { walls, hasDiagonals, trips: tripsOf(new Dijkstra(walls).flood(centerOf(walls)), count) }
}

/** Times all the trips. Contenders agree on the mean length of the paths, unless one does not promise the shortest. */
export function pathTrial<Step>(
  { walls, trips }: Trips,
  find: (from: Point, to: Point) => Step[],
  pointOf: (step: Step) => Point,
  measure = find,
): Trial {
  const lengthOf = (steps: Step[], [from, to]: Point[]): number => {
    const path = steps.map(pointOf)
    const gaps = path.map(({ x, y }, i) => Math.hypot(x - (path[i - 1] ?? from).x, y - (path[i - 1] ?? from).y))
    const arrives = path.at(-1)?.x === to.x && path.at(-1)?.y === to.y
    if (!arrives || gaps.some((gap) => gap > 1.5) || path.some(({ x, y }) => walls[y * SIDE + x]))
      throw new Error('A path does not lead to its goal.')
    return gaps.reduce((sum, gap) => sum + gap)
  }
  const checked = trips.slice(0, 50)
  return {
    run() {
      for (const [from, to] of trips) find(from, to)
    },
    state() {
      for (const trip of checked) lengthOf(find(...trip), trip)
      return [checked.reduce((sum, trip) => sum + lengthOf(measure(...trip), trip), 0) / checked.length]
    },
  }
}

/** Times a field whose goal is in one of two places by turns. Contenders agree on the distances. */
export function fieldTrial(walls: Walls, flood: (goal: number) => void, distanceAt: (cell: number) => number): Trial {
  const goals = [centerOf(walls), walls.indexOf(0, 70 * SIDE + 50)]
  let runs = 0
  return {
    run: () => flood(goals[runs++ % 2]),
    state() {
      flood(goals[(runs = 1) - 1])
      const cells = [...walls.keys()].filter((cell) => cell % 331 === 0 && !walls[cell])
      return cells.map(distanceAt).filter(Number.isFinite)
    },
  }
}
