// Paths over random ground, against a visibility graph that tries every pair of corners.
import fc from 'fast-check'
import { Random, rect, Transform2D, v, type Vector2 } from 'ironbark'
import { bakeNavigationPolygon, NavigationLink2D, NavigationPolygon, NavigationRegion2D } from 'ironbark/navigation'
import { expect, test } from 'vitest'
import { box, lengthOf, setUpMap } from './mesh-support.ts'

const SIZE = 320
const RUNS = { seed: 17, numRuns: 30 }
/** Corners of meshes are rounded to 1/256 of a pixel. */
const ROUNDING = 0.02

/** Whether a segment goes deeper than `depth` into a clockwise convex polygon. */
function cuts(from: Vector2, to: Vector2, wall: Vector2[], depth: number) {
  let [enters, leaves] = [0, 1]
  for (const [i, corner] of wall.entries()) {
    const way = corner.directionTo(wall[(i + 1) % wall.length])
    const [first, second] = [from, to].map((end) => way.cross(end.sub(corner)) - depth)
    if (first <= 0 && second <= 0) return false
    if (first < 0) enters = Math.max(enters, first / (first - second))
    if (second < 0) leaves = Math.min(leaves, first / (first - second))
  }
  return enters < leaves
}

const toSegment = (point: Vector2, from: Vector2, to: Vector2) => {
  const way = to.sub(from)
  return point.distanceTo(
    from.lerp(to, Math.min(Math.max(point.sub(from).dot(way) / (way.lengthSquared() || 1), 0), 1)),
  )
}

function clearance(from: Vector2, to: Vector2, wall: Vector2[]) {
  if (cuts(from, to, wall, 0)) return 0
  const edges = wall.map((corner, i) => [corner, wall.at(i - 1)!])
  return Math.min(...edges.flatMap(([a, b]) => [toSegment(a, from, to), toSegment(from, a, b), toSegment(to, a, b)]))
}

function naiveLength(from: Vector2, to: Vector2, walls: Vector2[][]) {
  const inside = walls.flat().filter(({ x, y }) => Math.min(x, y) > 0 && Math.max(x, y) < SIZE)
  const open = new Map([from, to, ...inside].map((point) => [point, point === from ? 0 : Infinity]))
  for (;;) {
    const [point, length] = [...open].reduce((best, entry) => (entry[1] < best[1] ? entry : best))
    if (point === to || length === Infinity) return length
    open.delete(point)
    for (const [next, known] of open) {
      const further = length + point.distanceTo(next)
      if (further < known && !walls.some((wall) => cuts(point, next, wall, 1e-6))) open.set(next, further)
    }
  }
}

const anywhere = (random: Random) => v(random.range(0, SIZE), random.range(0, SIZE))
const legsOf = (path: Vector2[]) => path.slice(1).map((to, i) => [path[i], to])

/** Turned boxes that overlap each other and the edge. */
const rubble = (random: Random, count: number) =>
  Array.from({ length: count }, () => {
    const place = Transform2D.compose(anywhere(random), random.range(0, 1) < 0.3 ? 0 : random.range(0, 6))
    return box(0, 0, random.range(4, 140), random.range(4, 40)).map((corner) => place.apply(corner))
  })

test('a path among rubble crosses no wall, and is as short as any', async () => {
  const { scene, map } = await setUpMap()
  const region = scene.add(new NavigationRegion2D())
  let bent = 0
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 16 }), (seed, count) => {
      const random = new Random(seed)
      const walls = rubble(random, count)
      bakeNavigationPolygon(region, { outline: rect(0, 0, SIZE, SIZE), holes: walls, agentRadius: 0 })
      for (let i = 0; i < 4; i++) {
        const [from, to] = [anywhere(random), anywhere(random)]
        const path = map.getPath(from, to)
        for (const [a, b] of legsOf(path)) expect(walls.some((wall) => cuts(a, b, wall, ROUNDING))).toBe(false)
        if (walls.some((wall) => cuts(from, from, wall, 0) || cuts(to, to, wall, 0))) continue
        const shortest = naiveLength(from, to, walls)
        expect(path.at(-1)!.equals(to)).toBe(shortest < Infinity)
        if (shortest < Infinity) expect(lengthOf(path)).toBeCloseTo(shortest, 1)
        if (path.length > 2) bent++
      }
    }),
    RUNS,
  )
  expect(bent).toBeGreaterThan(RUNS.numRuns / 2)
})

test('tiles give the same paths as one mesh, as a region each, and baked', async () => {
  const [TILE, COLUMNS] = [40, 8]
  const { scene, map } = await setUpMap()
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = new Random(seed)
      const cells = Array.from({ length: COLUMNS * COLUMNS }, (_, i) =>
        v(i % COLUMNS, Math.floor(i / COLUMNS)).mul(TILE),
      )
      const solid = cells.filter(() => random.range(0, 1) < 0.25)
      const tiles = cells.filter((cell) => !solid.includes(cell)).map(({ x, y }) => box(x, y, TILE, TILE))
      const polygons = tiles.map((_, i) => [0, 1, 2, 3].map((corner) => i * 4 + corner))
      scene.add(
        new NavigationRegion2D({ navigationPolygon: new NavigationPolygon({ vertices: tiles.flat(), polygons }) }),
      )
      const tile = new NavigationPolygon({ outline: rect(0, 0, TILE, TILE) })
      for (const [position] of tiles) {
        scene.add(new NavigationRegion2D({ position, navigationPolygon: tile, navigationLayers: 2 }))
      }
      const holes = solid.map(({ x, y }) => box(x, y, TILE, TILE))
      const baked = scene.add(new NavigationRegion2D({ navigationLayers: 4 }))
      bakeNavigationPolygon(baked, { outline: rect(0, 0, SIZE, SIZE), holes, agentRadius: 0 })
      // A hair larger, so that nothing slips between two that touch.
      const walls = solid.map(({ x, y }) => box(x - 1e-4, y - 1e-4, TILE + 2e-4, TILE + 2e-4))
      // Centres of tiles line up with many corners at once.
      const [from, to] = [0, 1].map(() => random.pick(tiles)[0].add(v(TILE / 2, TILE / 2)))
      const shortest = naiveLength(from, to, walls)
      const paths = [1, 2, 4].map((navigationLayers) => map.getPath(from, to, { navigationLayers }))
      for (const child of scene.children) child.free()
      for (const path of paths) {
        expect(path.at(-1)!.equals(to)).toBe(shortest < Infinity)
        if (shortest < Infinity) expect(lengthOf(path)).toBeCloseTo(shortest, 1)
        for (const [a, b] of legsOf(path)) expect(walls.some((wall) => cuts(a, b, wall, ROUNDING))).toBe(false)
      }
    }),
    RUNS,
  )
})

test('over regions of many costs and a link, an agent arrives, and pays no more than by the straight line', async () => {
  const [TILE, COLUMNS] = [80, 4]
  const { game, scene, map, ground, walker } = await setUpMap()
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = new Random(seed)
      const costs = Array.from({ length: COLUMNS * COLUMNS }, () => random.pick([0.5, 1, 1, 3, 8]))
      for (const [i, travelCost] of costs.entries()) {
        ground((i % COLUMNS) * TILE, Math.floor(i / COLUMNS) * TILE, TILE, TILE, { travelCost })
      }
      // Along a border, the cheaper side counts.
      const costAt = ({ x, y }: Vector2) =>
        Math.min(...box(x - 0.01, y - 0.01, 0.02, 0.02).map((near) => map.getClosestPointOwner(near)!.travelCost))
      const costOf = (path: Vector2[]) =>
        legsOf(path)
          .flatMap(([a, b]) =>
            Array.from({ length: 50 }, (_, i) => (costAt(a.lerp(b, (i + 0.5) / 50)) * a.distanceTo(b)) / 50),
          )
          .reduce((sum, cost) => sum + cost)
      const [from, to] = [anywhere(random), anywhere(random)]
      const [paid, straight] = [costOf(map.getPath(from, to)), costOf([from, to])]
      scene.add(
        new NavigationLink2D({ startPosition: anywhere(random), endPosition: anywhere(random), travelCost: 0.2 }),
      )
      const { agent } = walker(from, to, { maxSpeed: 600 })
      for (let step = 0; step < 200 && !agent.isTargetReached(); step++) game.step()
      const hasArrived = agent.isTargetReached()
      for (const child of scene.children) child.free()
      expect(hasArrived).toBe(true)
      expect(paid).toBeLessThan(straight * 1.1)
    }),
    RUNS,
  )
})

test("on a baked mesh, an agent's body touches no wall on its way", async () => {
  const { game, scene, walker, map } = await setUpMap()
  const region = scene.add(new NavigationRegion2D())
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 2, max: 14 }), (seed, radius) => {
      const random = new Random(seed)
      const walls = rubble(random, 8)
      bakeNavigationPolygon(region, { outline: rect(0, 0, SIZE, SIZE), holes: walls, agentRadius: radius })
      const { body, agent } = walker(map.getClosestPoint(anywhere(random))!, anywhere(random), {
        radius,
        maxSpeed: 600,
      })
      let least = Infinity
      for (let step = 0; step < 200 && !agent.isNavigationFinished(); step++) {
        const before = body.position
        game.step()
        least = Math.min(least, ...walls.map((wall) => clearance(before, body.position, wall)))
      }
      const isFinished = agent.isNavigationFinished()
      body.free()
      expect(isFinished).toBe(true)
      expect(least).toBeGreaterThan(radius - ROUNDING)
    }),
    RUNS,
  )
})
