import fc from 'fast-check'
import { expect, test } from 'vitest'
import { angleDifference, v, Vector2 } from '../../../src/core/math/index.ts'
import { angles, expectClose, holds, vectors } from './support.ts'

test('arithmetic gives new vectors, and takes plain objects', () => {
  const a = v(6, -8)
  const b = { x: 2, y: 4 }
  expect([a.add(b), a.sub(b), a.neg()]).toEqual([v(8, -4), v(4, -12), v(-6, 8)])
  expect([a.mul(b), a.mul(2), a.div(b), a.div(2)]).toEqual([v(12, -32), v(12, -16), v(3, -2), v(3, -4)])
  expect([a.withX(1), a.withY(1), a.abs(), a.clamp(Vector2.ZERO, b)]).toEqual([v(1, -8), v(6, 1), v(6, 8), v(2, 0)])
  expect([a.dot(b), a.cross(b), a.length(), a.distanceTo(v(9, -4))]).toEqual([-20, 40, 10, 5])
  expect(a).toEqual(v(6, -8))
  expect(String(a)).toBe('(6, -8)')
})

test('rounding', () => {
  const a = v(1.4, -1.6)
  expect([a.floor(), a.ceil(), a.round()]).toEqual([v(1, -2), v(2, -1), v(1, -2)])
})

test('equality', () => {
  const sum = v(0.1, 1).add(v(0.2, 0))
  expect([sum.equals(v(0.3, 1)), sum.isEqualApprox(v(0.3, 1)), sum.isEqualApprox(v(0.3, 2))]).toEqual([
    false,
    true,
    false,
  ])
  expect(Vector2.from({ x: 1, y: 2 }).equals(v(1, 2))).toBe(true)
})

test('the shared constants cannot be changed', () => {
  for (const name of ['ZERO', 'ONE', 'UP', 'DOWN', 'LEFT', 'RIGHT']) {
    expect(() => (Vector2[name].x = 5)).toThrow(TypeError)
  }
})

test('y points down, so positive angles turn clockwise', () => {
  expect([Vector2.DOWN.angle(), Vector2.UP.angle()]).toEqual([Math.PI / 2, -Math.PI / 2])
  expect(Vector2.RIGHT.neg().angle()).toBe(Math.PI)
  expect(Vector2.RIGHT.orthogonal()).toEqual(Vector2.UP)
  expect(v(1, 1).angleToPoint(v(1, 5))).toBe(Math.PI / 2)
  expectClose(Vector2.fromAngle(Math.PI / 2, 3), v(0, 3))
})

test('a zero vector never turns into NaN', () => {
  const zero = v(0, 0)
  const results = [
    zero.normalized(),
    zero.directionTo(zero),
    zero.moveToward(zero, 0),
    zero.limitLength(0),
    v(1, 2).project(zero),
  ]
  for (const result of results) expect(result).toEqual(zero)
})

test('moveToward and limitLength keep the direction and stop at the limit', () => {
  expect(v(1, 1).moveToward(v(7, 9), 5)).toEqual(v(4, 5))
  expect(v(1e9, 1).moveToward(v(0.1, 0.2), 2e9)).toEqual(v(0.1, 0.2))
  expect([v(6, 8).limitLength(5), v(6, 8).limitLength(20), v(6, 8).limitLength()]).toEqual([
    v(3, 4),
    v(6, 8),
    v(0.6, 0.8),
  ])
  expect(v(1, 1).directionTo(v(7, 9))).toEqual(v(0.6, 0.8))
})

test('slide and bounce take a normal of any length', () => {
  expect([v(3, 4).slide(v(0, -5)), v(3, 4).bounce(v(0, -5))]).toEqual([v(3, 0), v(3, -4)])
})

test('rotating keeps the length, and angleTo finds the turn', () => {
  holds(
    fc.property(vectors, angles, (a, angle) => {
      const turned = a.rotated(angle)
      expect(turned.length()).toBeCloseTo(a.length(), 8)
      expect(angleDifference(a.angleTo(turned), angle)).toBeCloseTo(0, 8)
    }),
  )
})
