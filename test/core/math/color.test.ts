import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Color, packColor, unpackColor } from '../../../src/core/math/color.ts'
import { expectCode, holds } from './support.ts'

test('every spelling packs with red in the low byte and alpha in the high one', () => {
  for (const opaque of [0xff3300, '#f30', '#F30F', '#ff3300', '#FF3300ff', new Color(1, 0.2, 0)]) {
    expect(packColor(opaque)).toBe(0xff0033ff | 0)
    expect(Color.from(opaque)).toEqual(new Color(1, 0.2, 0, 1))
  }
  expect(['#1234', '#11223344'].map(packColor)).toEqual([0x44332211, 0x44332211])
  expect(packColor(0)).toBe(0xff000000 | 0)
})

test('channels out of range are clamped', () => {
  expect(packColor(new Color(2, -1, 0.5, 7))).toBe(0xff8000ff | 0)
})

test('anything else is refused, and named', () => {
  const numbers = [-1, 0x1000000, 0.5, NaN, Infinity]
  const strings = ['', 'red', 'ff0000', '#ff', '#12345', '#1234567', '#ggg', '#fff\n']
  for (const bad of [...numbers, ...strings, null, undefined, {}, ['#fff'], new Color(NaN, 0, 0), new Color(1, 1)]) {
    expectCode(() => packColor(bad), 'INVALID_ARGUMENT')
  }
  expect(() => Color.from('teal')).toThrow('"teal" is not a colour')
})

test('packing and CSS both round-trip', () => {
  expect([Color.BLACK, Color.from(0x0a0b0c).withAlpha(0.5)].map((color) => color.toCss())).toEqual([
    '#000000',
    '#0a0b0c80',
  ])
  holds(
    fc.property(fc.integer(), (packed) => {
      expect(packColor(unpackColor(packed))).toBe(packed)
      expect(packColor(unpackColor(packed).toCss())).toBe(packed)
    }),
  )
})

test('blending works channel by channel', () => {
  expect(Color.WHITE.lerp('#f000', 0.25)).toEqual(new Color(1, 0.75, 0.75, 0.75))
  expect(new Color(0.5, 0.5, 0.5, 0.5).mul(0xff0033)).toEqual(new Color(0.5, 0, 0.1, 0.5))
  expect([Color.WHITE.equals('#fff'), Color.WHITE.equals(Color.TRANSPARENT)]).toEqual([true, false])
})
