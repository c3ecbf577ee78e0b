import fc from 'fast-check'
import { expect, test } from 'vitest'
import { atan2, cos, exp, sin, Vector2 } from '../../../src/core/math/index.ts'
import { between, holds } from './support.ts'

function expectWithinUlps(actual, expected, ulps) {
  if (Object.is(actual, expected)) return
  expect(Math.abs(actual - expected)).toBeLessThanOrEqual(ulps * Math.max(Math.abs(expected) * 2 ** -52, 5e-324))
}

test('atan2 is within a few ulps of Math.atan2 at every magnitude', () => {
  const numbers = fc.oneof(between(-10, 10), fc.double())
  holds(fc.property(numbers, numbers, (y, x) => expectWithinUlps(atan2(y, x), Math.atan2(y, x), 3)))
  for (let y = 0; y <= 2; y += 1 / 512) expectWithinUlps(atan2(y, 1), Math.atan2(y, 1), 3)
})

test('atan2 is exact on axes and diagonals, and for signed zeros, infinities and NaN', () => {
  const special = [0, -0, 1, -1, Infinity, -Infinity, NaN]
  for (const y of special) for (const x of special) expect(atan2(y, x), `${y}, ${x}`).toBe(Math.atan2(y, x))
})

test('exp is within a few ulps of Math.exp, up to overflow and down to zero', () => {
  const numbers = fc.oneof(between(-2, 2), between(-750, 715), fc.double())
  holds(fc.property(numbers, (x) => expectWithinUlps(exp(x), Math.exp(x), 2)))
  for (const x of [709.78, 709.79, -708.5, -745.1, -745.2]) expectWithinUlps(exp(x), Math.exp(x), 2)
  expect([0, Infinity, -Infinity, NaN].map(exp)).toEqual([1, Infinity, 0, NaN])
})

test('sin and cos agree with Math', () => {
  holds(
    fc.property(between(-1000, 1000), (x) => {
      expect(sin(x)).toBeCloseTo(Math.sin(x), 12)
      expect(cos(x)).toBeCloseTo(Math.cos(x), 12)
    }),
  )
  expect([sin(0), cos(0)]).toEqual([0, 1])
})

test('a vector from an angle has the very bits of cos and sin', () => {
  holds(
    fc.property(fc.oneof(between(-10, 10), fc.double()), (x) => {
      expect(Vector2.fromAngle(x)).toMatchObject({ x: cos(x), y: sin(x) })
    }),
  )
})

test('results keep their bits, since recorded replays depend on them', () => {
  expect([atan2(0.3, 0.7), atan2(-5, -1.1), exp(1.3), exp(-20.5)]).toMatchInlineSnapshot(`
    [
      0.4048917862850835,
      -1.7873466317709858,
      3.6692966676192444,
      1.2501528663867428e-9,
    ]
  `)
})
