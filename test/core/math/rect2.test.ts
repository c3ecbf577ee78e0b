import fc from 'fast-check'
import { expect, test } from 'vitest'
import { rect, v } from '../../../src/core/math/index.ts'
import { holds } from './support.ts'

const box = rect(10, 20, 30, 40)

test('corners, size and centre', () => {
  expect([box.position, box.size, box.end, box.center]).toEqual([v(10, 20), v(30, 40), v(40, 60), v(25, 40)])
})

test('the right and bottom edges are outside', () => {
  expect([v(10, 20), v(40, 30), v(20, 60)].map((point) => box.hasPoint(point))).toEqual([true, false, false])
  expect(box.intersects(rect(40, 20, 5, 5))).toBe(false)
})

test('grow, expand, merge and abs', () => {
  expect(box.grow(5)).toEqual(rect(5, 15, 40, 50))
  expect(box.expand(v(0, 100))).toEqual(rect(0, 20, 40, 80))
  expect(box.merge(rect(50, 0, 5, 5))).toEqual(rect(10, 0, 45, 60))
  expect(rect(40, 60, -30, -40).abs()).toEqual(box)
})

test('set operations agree with the cells that each rectangle covers', () => {
  const side = fc.integer({ min: 1, max: 5 })
  const rects = fc.tuple(side, side, side, side).map((numbers) => rect(...numbers))
  const grid = Array.from({ length: 100 }, (_, i) => v(i % 10, Math.floor(i / 10)))
  const cells = (area) => grid.filter((cell) => area.hasPoint(cell))
  holds(
    fc.property(rects, rects, (a, b) => {
      const shared = cells(a).filter((cell) => b.hasPoint(cell))
      expect(cells(a.intersection(b))).toEqual(shared)
      expect(a.intersects(b)).toBe(shared.length > 0)
      expect(a.encloses(b)).toBe(shared.length === cells(b).length)
      expect(a.merge(b).equals(a)).toBe(a.encloses(b))
    }),
  )
})
