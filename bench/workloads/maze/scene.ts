import { seededRandom, shuffle } from '../../stages/movers.ts'
import type { Size } from '../../stages/view.ts'

export const TILE = 32
export const RADIUS = 6
export const SPEED = 70
/** Two seconds, in which the crowd leaves its even spread and forms its streams. */
export const CHECK_RUNS = 120

/** Characters that only walls stop, characters that also stop each other, or solid hitboxes. */
export type Crowd = 'walls' | 'horde' | 'solid'
export type Variant = 'plain' | 'nested' | 'mixed' | 'polygons' | 'bevels'

export interface Point {
  x: number
  y: number
}

/** The cells from one wall to the next, and those in each arm of its L. */
const PITCH = 8
const ARM = 4
/** A runner that comes within this many cells of a goal starts again. */
const GOAL_REACH = 2
const CORNERS = [-1, 1].flatMap((x) => [-1, 1].map((y) => ({ x, y })))

/** An arena with a border and L-shaped walls: 120 x 68 cells for 5,000 runners, and as crowded at any other size. */
export class Maze {
  readonly columns: number
  readonly rows: number
  readonly size: Size
  /** The outline of each wall, in pixels. */
  readonly outlines: Point[][] = []
  /** By cell, row after row. */
  readonly isWall: boolean[]
  /** Where each runner starts. No two overlap. */
  readonly homes: Point[]
  readonly #waypoints: (Point | null)[]

  /** It has a goal in the middle of each of `across` x `down` districts. */
  constructor(count: number, across = 1, down = 1) {
    const scale = Math.max(Math.sqrt(count / (across * down) / 5000), 0.25)
    const [width, height] = [Math.round(120 * scale), Math.round(68 * scale)]
    this.columns = width * across
    this.rows = height * down
    this.size = { width: this.columns * TILE, height: this.rows * TILE }
    this.isWall = Array.from({ length: this.columns * this.rows }, () => false)
    const goals: number[] = []
    for (let top = 0; top < this.rows; top += height) {
      for (let left = 0; left < this.columns; left += width) {
        this.#buildDistrict(left, top, width, height)
        goals.push(this.isWall.indexOf(false, (top + (height >> 1)) * this.columns + left + (width >> 1)))
      }
    }
    this.#waypoints = this.#findWays(goals)

    const random = seededRandom()
    const spots = this.#waypoints.flatMap((waypoint, cell) => {
      if (!waypoint || this.isWall[cell]) return []
      const { x, y } = this.#centerOf(cell)
      return CORNERS.map((corner) => ({ x: x + corner.x * (7.5 + random()), y: y + corner.y * (7.5 + random()) }))
    })
    this.homes = shuffle(spots, random, count)
  }

  /** The centre of the next cell on the way from a point to its goal, or null once it is there. */
  waypointAt(x: number, y: number): Point | null {
    return this.#waypoints[this.#cellAt(x, y)]
  }

  /**
   * Engines resolve contacts differently, so they need only agree that the crowd has advanced and stayed out of the
   * walls, and that a horde has kept apart. Runners that nothing stops fail both of the last two.
   */
  check(places: readonly Point[], crowd: Crowd): number[] {
    const shareOf = (test: (place: Point, index: number) => boolean) => places.filter(test).length / places.length
    const gap = (from: Point, to: Point) => Math.hypot(from.x - to.x, from.y - to.y)
    const byCell = new Map<number, Point[]>()
    for (const place of places) {
      const cell = this.#cellAt(place.x, place.y)
      byCell.set(cell, [...(byCell.get(cell) ?? []), place])
    }
    const stalled = shareOf((place, i) => gap(place, this.homes[i]) < TILE)
    const buried = shareOf(({ x, y }) => CORNERS.some((to) => this.isWall[this.#cellAt(x + to.x, y + to.y)]))
    const stacked = shareOf((place) =>
      byCell.get(this.#cellAt(place.x, place.y))!.some((other) => other !== place && gap(place, other) < RADIUS / 2),
    )
    const fail = (share: number, what: string) => new Error(`${(share * 100).toFixed(1)}% of the runners ${what}.`)
    if (stalled > 0.2) throw fail(stalled, 'have hardly left home')
    if (buried > 0.005) throw fail(buried, 'are in a wall')
    if (crowd !== 'walls' && stacked > 0.02) throw fail(stacked, 'stand on another')
    return [places.length]
  }

  #cellAt(x: number, y: number): number {
    return Math.floor(y / TILE) * this.columns + Math.floor(x / TILE)
  }

  #centerOf(cell: number): Point {
    return { x: ((cell % this.columns) + 0.5) * TILE, y: (Math.floor(cell / this.columns) + 0.5) * TILE }
  }

  #buildDistrict(left: number, top: number, width: number, height: number): void {
    // The border is two walls, one of them turned half round.
    this.#buildWall(left, top, width, height)
    this.#buildWall(left + width, top + height, 1 - width, 1 - height)
    for (let y = 3; y + ARM < height - 1; y += PITCH) {
      for (let x = 3; x + ARM < width - 1; x += PITCH) this.#buildWall(left + x, top + y, ARM, ARM)
    }
  }

  /** An L, one cell thick, whose arms run from a corner of the grid. Both are positive, or both negative. */
  #buildWall(x: number, y: number, armX: number, armY: number): void {
    const way = Math.sign(armX)
    const corner = way > 0 ? y * this.columns + x : (y - 1) * this.columns + x - 1
    for (let i = 0; i !== armX; i += way) this.isWall[corner + i] = true
    for (let i = 0; i !== armY; i += way) this.isWall[corner + i * this.columns] = true
    const point = (across: number, down: number) => ({ x: (x + across) * TILE, y: (y + down) * TILE })
    this.outlines.push([
      point(0, 0),
      point(armX, 0),
      point(armX, way),
      point(way, way),
      point(way, armY),
      point(0, armY),
    ])
  }

  /** The ways cut corners, so runners meet the walls and must slide round them. */
  #findWays(goals: number[]): (Point | null)[] {
    const { columns, isWall } = this
    const sides = [-1, 1, -columns, columns]
    const steps = isWall.map(() => Infinity)
    for (const goal of goals) steps[goal] = 0
    const queue = [...goals]
    for (const cell of queue) {
      for (const next of sides.map((side) => cell + side)) {
        if (isWall[next] || steps[next] < Infinity) continue
        steps[next] = steps[cell] + 1
        queue.push(next)
      }
    }
    const around = [...sides, ...CORNERS.map(({ x, y }) => y * columns + x)]
    return steps.map((remaining, cell) => {
      if (remaining <= GOAL_REACH) return null
      const best = around.reduce((best, side) => (steps[cell + side] < steps[best] ? cell + side : best), cell)
      return this.#centerOf(best)
    })
  }
}
