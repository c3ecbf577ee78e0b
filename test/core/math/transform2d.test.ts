import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Transform2D, v } from '../../../src/core/math/index.ts'
import { angles, between, expectClose, expectCode, holds, vectors } from './support.ts'

const factors = fc.oneof(between(0.1, 5), between(-5, -0.1))
const transforms = fc
  .tuple(vectors, angles, factors, factors, between(-1.4, 1.4))
  .map(([position, rotation, x, y, skew]) => Transform2D.compose(position, rotation, v(x, y), skew))
const recompose = ({ origin, rotation, scale, skew }) => Transform2D.compose(origin, rotation, scale, skew)

test('compose turns both axes by the rotation, and the y axis also by the skew', () => {
  const { sin, cos } = Math
  const transform = Transform2D.compose(v(7, 8), 0.5, v(2, 3), 0.25)
  expectClose(transform, { a: 2 * cos(0.5), b: 2 * sin(0.5), c: -3 * sin(0.75), d: 3 * cos(0.75), tx: 7, ty: 8 })
  expectClose(transform, { rotation: 0.5, skew: 0.25, determinant: 6 * cos(0.25) })
  expect(Transform2D.compose(v(0, 0))).toEqual(Transform2D.IDENTITY)
})

test('a horizontal mirror decomposes as a half turn and a vertical mirror', () => {
  const { rotation, scale, skew } = Transform2D.compose(v(0, 0), 0, v(-1, 1))
  expect([rotation, scale, skew]).toEqual([Math.PI, v(1, -1), 0])
})

test('decomposing and composing again gives the same matrix', () => {
  holds(fc.property(transforms, (transform) => expectClose(recompose(transform), transform)))
})

test('apply includes the origin, and applyBasis does not', () => {
  const transform = new Transform2D(1, 2, 3, 4, 5, 6)
  expect([transform.apply(v(10, 100)), transform.applyBasis(v(10, 100))]).toEqual([v(315, 426), v(310, 420)])
  expect([transform.equals(new Transform2D(1, 2, 3, 4, 5, 6)), transform.equals(Transform2D.IDENTITY)]).toEqual([
    true,
    false,
  ])
})

test('mul applies its argument first, and inverse undoes it', () => {
  holds(
    fc.property(transforms, transforms, vectors, (parent, child, point) => {
      expectClose(parent.mul(child).apply(point), parent.apply(child.apply(point)))
      expectClose(parent.applyInverse(parent.apply(point)), point)
      expectClose(parent.inverse().mul(parent), Transform2D.IDENTITY)
    }),
  )
})

test('applyInverse stays precise far from the origin', () => {
  const transform = Transform2D.compose(v(1e12, 1e12), 0, v(3, 3))
  expect(transform.applyInverse(v(1e12 + 1, 1e12))).toEqual(v(1 / 3, 0))
})

test.for([v(0, 2), v(2, 0), v(0, 0)])('scale %s decomposes, but has no inverse', (scale) => {
  const transform = Transform2D.compose(v(1, 2), 0.7, scale)
  expectClose(recompose(transform), transform)
  expectCode(() => transform.inverse(), 'SINGULAR_TRANSFORM')
  expectCode(() => transform.applyInverse(v(0, 0)), 'SINGULAR_TRANSFORM')
})
