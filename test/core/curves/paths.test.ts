import { Curve, Curve2D, Gradient, Path2D, PathFollow2D, v } from 'ironbark'
import { expect, test } from 'vitest'

const corner = new Curve2D([v(0, 0), v(100, 0), v(100, 0), v(100, 50)])
const HANDLE = 55.228

test('a curve is straight without tangents, and a cubic with them', () => {
  expect([-1, 0.25, 0.75, 2].map((x) => new Curve([0, 4, 2]).sample(x))).toEqual(
    [0, 2, 3, 2].map((y) => expect.closeTo(y)),
  )
  const eased = new Curve([
    { x: 1, y: 1, leftTangent: 0 },
    { x: 0, y: 0, rightTangent: 0 },
  ])
  expect(eased.sample(0.25)).toBeCloseTo(0.15625)
  expect(() => new Curve([NaN])).toThrow(/curve's point/)
})

test('a gradient blends or steps', () => {
  expect(new Gradient([0x000000, '#ff0000', 0xffffff]).sample(0.25).toCss()).toBe('#800000')
  expect(new Gradient([0x000000, '#ff0000', 0xffffff], 'constant').sample(0.9).toCss()).toBe('#ff0000')
  expect(() => new Gradient([])).toThrow(/at least one/)
})

test('a Bézier quarter circle is walked at an even pace', () => {
  const arc = new Curve2D([
    { position: v(100, 0), out: v(0, HANDLE) },
    { position: v(0, 100), in: v(HANDLE, 0) },
  ])
  expect(arc.length).toBeCloseTo(50 * Math.PI, 1)
  for (const angle of [0, 0.2, 0.9, Math.PI / 2]) {
    expect(arc.sampleBaked(angle * 100).distanceTo(v(100, 0).rotated(angle))).toBeLessThan(0.1)
    expect(arc.sampleDirection(angle * 100).angleTo(v(0, 1).rotated(angle))).toBeCloseTo(0, 2)
  }
  expect(corner.getClosestOffset(v(130, 20))).toBe(120)
})

test('a follower moves, turns, wraps and stops', () => {
  const follower = new Path2D({ curve: corner }).add(new PathFollow2D({ progressRatio: 0.8, vOffset: 5 }))
  expect([follower.progress, follower.x, follower.y, follower.rotation]).toEqual([120, 95, 20, Math.PI / 2])
  follower.progress = 160
  expect([follower.progress, follower.x, follower.y, follower.rotation]).toEqual([10, 10, 5, 0])
  follower.progressRatio = 1
  expect(follower.progressRatio).toBe(1)
  follower.loop = false
  follower.progress = -5
  expect(follower.progress).toBe(0)
})

test('a follower takes up a new curve, even one with no length', () => {
  const path = new Path2D()
  const follower = path.add(new PathFollow2D({ progress: 30 }))
  path.curve = corner
  expect(follower.x).toBe(30)
  path.curve = new Curve2D([v(4, 5)])
  expect([follower.x, follower.y, follower.progressRatio]).toEqual([4, 5, 0])
})
