import { Color, ColorRect, NineSliceSprite2D, Rect2, Texture, v } from 'ironbark'
import { expect, test } from 'vitest'
import { stage } from './stage.ts'

test('a ColorRect follows its size, pivot and colour', async () => {
  const { game, screen, boxes } = await stage()
  const rect = game.scene.add(new ColorRect({ position: v(100, 50), size: v(40, 10), color: 0xff0000 }))
  expect(boxes()).toEqual([[100, 50, 40, 10]])
  expect(screen.draw()[0].color).toEqual([1, 0, 0, 1])
  rect.width = 20
  rect.pivot = v(0.5, 1)
  expect(boxes()).toEqual([[90, 40, 20, 10]])
  expect(rect.getRect()).toEqual(new Rect2(-10, -10, 20, 10))
  expect(() => (rect.size = v(5, -1))).toThrow('size must be at least 0')
  expect(rect.size).toEqual(v(20, 10))
})

test('nine slices keep their corners, and shrink them in a box that is too small', async () => {
  const { game, boxes } = await stage()
  const texture = Texture.fromImage({ width: 30, height: 30 })
  const borders = { left: 4, top: 6, right: 12, bottom: 2 }
  const panel = game.scene.add(new NineSliceSprite2D({ texture, borders }))
  const diagonal = () => boxes().filter((_, index) => index % 4 === 0)
  expect(panel.size).toEqual(v(30, 30))
  panel.size = v(100, 50)
  expect(diagonal()).toEqual([
    [0, 0, 4, 6],
    [4, 6, 84, 42],
    [88, 48, 12, 2],
  ])
  panel.width = 8
  expect(diagonal()).toEqual([
    [0, 0, 2, 6],
    [2, 6, 0, 42],
    [2, 48, 6, 2],
  ])
  panel.width = 100
  panel.borders = 15
  expect(diagonal()[1]).toEqual([15, 15, 70, 20])
  panel.texture = null
  expect(boxes()).toEqual([])
  expect(() => (panel.borders = { lefft: 1 } as never)).toThrow('Did you mean "left"?')
})

test('a pivot that is no vector is refused by name, and the old one stays', () => {
  const rect = new ColorRect({ pivot: v(1, 1) })
  expect(() => (rect.pivot = 0.5 as never)).toThrow('pivot must be a vector with x and y, not 0.5.')
  expect(() => (rect.pivot = null)).toThrow('pivot must be a vector with x and y, not null.')
  expect(() => (rect.pivot = v(0, NaN))).toThrow('pivot must be a finite number, not NaN.')
  expect(rect.pivot).toEqual(v(1, 1))
})

test('a colour that cannot be drawn is refused when it is set', () => {
  const rect = new ColorRect()
  expect(() => (rect.color = new Color(NaN, 0, 0))).toThrow('is not a colour')
  expect(rect.color).toEqual(Color.WHITE)
})
