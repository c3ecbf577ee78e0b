import fc from 'fast-check'
import { Rect2 } from 'ironbark'
import { expect, test } from 'vitest'
import { ShelfPacker } from '../../../src/resources/textures/shelf-packer.ts'

test('rectangles stay on the page and clear of each other, and the first always fits', () => {
  const side = fc.integer({ min: 1, max: 64 })
  const property = fc.property(fc.array(fc.tuple(side, side), { minLength: 1, maxLength: 30 }), (sizes) => {
    const packer = new ShelfPacker(64)
    const taken: Rect2[] = []
    for (const [width, height] of sizes) {
      const corner = packer.take(width, height)
      if (!corner) continue
      const box = new Rect2(corner.x, corner.y, width, height)
      expect(Math.max(box.right, box.bottom)).toBeLessThanOrEqual(64)
      expect(taken.filter((other) => other.intersects(box))).toEqual([])
      taken.push(box)
    }
    expect([taken[0].width, taken[0].height]).toEqual(sizes[0])
  })
  fc.assert(property, { seed: 1, numRuns: 100 })
})

test('squares of one size fill the page', () => {
  const packer = new ShelfPacker(64)
  expect(Array.from({ length: 20 }, () => packer.take(16, 15)).indexOf(null)).toBe(16)
})
