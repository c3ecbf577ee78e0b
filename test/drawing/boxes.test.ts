import { ColorRect, NineSliceSprite2D, Rect2, Texture, v } from 'ironbark'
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
  expect(() => (rect.size = v(5, -1))).toThrow('height must be at least 0')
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
