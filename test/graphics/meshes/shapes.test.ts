import fc from 'fast-check'
import { createGame, Curve, Drawing2D, Line2D, type Options, type Pen, Polygon2D, Scene, v, Vector2 } from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'
import { MESH, type MeshBase } from '../../../src/graphics/meshes/mesh-base.ts'

async function stage() {
  const game = await createGame({ main: Scene })
  onTestFinished(() => game.destroy())
  return game
}

/** The area of all the triangles, which counts any overlap twice. */
function areaOf(node: MeshBase): number {
  const { positions, indices } = node[MESH].geometry!
  const corner = (i: number) => v(positions[indices[i] * 2], positions[indices[i] * 2 + 1])
  let area = 0
  for (let i = 0; i < indices.length; i += 3)
    area +=
      Math.abs(
        corner(i + 1)
          .sub(corner(i))
          .cross(corner(i + 2).sub(corner(i))),
      ) / 2
  return area
}

test.each<[Options<Line2D>, number]>([
  [{}, 4000],
  [{ jointMode: 'bevel' }, 3950],
  [{ jointMode: 'round' }, 3900 + 25 * Math.PI],
  [{ sharpLimit: 1.2 }, 3950],
  [{ beginCapMode: 'box', endCapMode: 'round' }, 4200 + 50 * Math.PI],
  [{ points: [v(0, 0), v(100, 0), v(100, 100), v(0, 100), v(0, 0)], closed: true }, 8000],
])('a line with %o covers its area once', async (options, area) => {
  const game = await stage()
  const line = game.scene.add(new Line2D({ points: [v(0, 0), v(100, 0), v(100, 100)], width: 20, ...options }))
  game.step()
  expect(Math.abs(areaOf(line) - area)).toBeLessThan(2)
})

test('a star covers its area once, whichever way it goes round', async () => {
  const game = await stage()
  const star = game.scene.add(new Polygon2D())
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 99 }), { minLength: 3, maxLength: 30 }),
      fc.boolean(),
      (radii, back) => {
        const points = radii.map((radius, i) =>
          Vector2.fromAngle((back ? -2 : 2) * Math.PI * (i / radii.length), radius),
        )
        star.polygon = points
        game.step()
        const area = points.reduce((sum, point, i) => sum + points.at(i - 1)!.cross(point) / 2, 0)
        expect(areaOf(star)).toBeCloseTo(Math.abs(area), 1)
      },
    ),
    { seed: 1 },
  )
})

test('repeated points and hairpins give finite vertices near the line', async () => {
  const game = await stage()
  const line = game.scene.add(new Line2D({ endCapMode: 'round' }))
  const point = fc.record({ x: fc.integer({ min: 0, max: 2 }), y: fc.integer({ min: 0, max: 2 }) })
  const joint = fc.constantFrom('sharp', 'bevel', 'round')
  fc.assert(
    fc.property(fc.array(point, { maxLength: 6 }), joint, fc.boolean(), (points, jointMode, closed) => {
      Object.assign(line, { points, jointMode, closed })
      game.step()
      const { geometry } = line[MESH]
      expect(geometry !== null).toBe(new Set(points.map(({ x, y }) => x * 3 + y)).size > 1)
      if (!geometry) return
      expect(geometry.positions.every((value) => Math.abs(value) <= 12)).toBe(true)
      expect(
        new Float32Array(geometry.skins.slice().buffer).every((value, i) => i % 8 === 7 || Number.isFinite(value)),
      ).toBe(true)
    }),
    { seed: 1, numRuns: 300 },
  )
})

test('draw runs once, and once for any number of requests in a frame', async () => {
  const game = await stage()
  const pens: Pen[] = []
  class Dot extends Drawing2D {
    override draw(pen: Pen) {
      pen.circle(v(0, 0), pens.push(pen) * 10, { fill: '#fff' })
    }
  }
  const dot = game.scene.add(new Dot())
  game.step(3)
  dot.queueRedraw()
  dot.queueRedraw()
  game.step(3)
  expect(pens.length).toBe(2)
  expect(areaOf(dot) / (400 * Math.PI)).toBeCloseTo(1, 1)
  expect(() => pens[0].line(v(0, 0), v(1, 1), { stroke: 0 })).toThrow(/only during draw/)
})

test('draw may ask for redraws, or free its node', async () => {
  const game = await stage()
  let draws = 0
  class Echo extends Drawing2D {
    override draw(pen: Pen) {
      pen.circle(v(0, 0), 5, { fill: 0 })
      if (++draws === 6) this.free()
      for (const child of game.scene.children) (child as Echo).queueRedraw()
    }
  }
  game.scene.add(new Echo())
  game.scene.add(new Echo())
  game.step(4)
  expect([draws, game.scene.children.length]).toEqual([7, 1])
})

test('bad input names its cause', async () => {
  const game = await stage()
  expect(() => new Line2D({ points: [v(0, NaN)] })).toThrow(/points/)
  expect(() => new Line2D().removePoint(0)).toThrow(/removePoint/)
  game.scene.add(new Polygon2D({ name: 'hill', polygon: [v(0, 0), v(1, 0), v(0, 1)], vertexColors: [0] }))
  expect(() => game.step()).toThrow(/hill" has 3 corners but 1 entries in vertexColors/)
})

test('a line follows the tangents of its width curve between two points', async () => {
  const game = await stage()
  // The width is x squared.
  const widthCurve = new Curve([
    { x: 0, y: 0, rightTangent: 0 },
    { x: 1, y: 1, leftTangent: 2 },
  ])
  const line = game.scene.add(new Line2D({ points: [v(0, 0), v(100, 0)], width: 30, widthCurve }))
  game.step()
  expect(areaOf(line)).toBeCloseTo(1000, -1)
})

test('a polygon that crosses itself is covered once, and keeps its own vertices', async () => {
  const game = await stage()
  const polygon = [0, 2, 4, 1, 3].map((i) => Vector2.fromAngle((i * 2 * Math.PI) / 5, 100))
  const star = game.scene.add(new Polygon2D({ polygon }))
  game.step()
  // Ten triangles about the centre, each between a tip and a notch.
  const notch = (100 * Math.cos((2 * Math.PI) / 5)) / Math.cos(Math.PI / 5)
  expect(areaOf(star)).toBeCloseTo(5 * 100 * notch * Math.sin(Math.PI / 5), 1)
  expect(star.getDeformedVertices()).toHaveLength(5)
})

test('a scribble that crosses itself without end is refused, and the game goes on', async () => {
  const game = await stage()
  game.scene.add(new Polygon2D({ polygon: Array.from({ length: 2000 }, (_, i) => Vector2.fromAngle(i * 3, 100)) }))
  expect(() => game.step()).toThrow('cross more than 5000 times')
  game.step()
})
