import { rect, Sprite2D, Texture, v } from 'ironbark'
import { expect, test } from 'vitest'

const changes = {
  pivot: v(0, 0),
  offset: v(3, 4),
  flipH: true,
  flipV: true,
  blendMode: 'add',
  region: rect(0, 0, 4, 4),
  hframes: 2,
  vframes: 2,
  texture: Texture.fromImage({ width: 2, height: 2 }),
}

test.each(Object.entries(changes))('setting %s leaves other sprites of the same texture alone', (key, value) => {
  for (const texture of [null, Texture.fromImage({ width: 8, height: 8 })]) {
    const [changed, earlier] = [new Sprite2D({ texture }), new Sprite2D({ texture })]
    const before = earlier[key]
    changed[key] = value
    expect([changed[key], earlier[key], new Sprite2D({ texture })[key]]).toEqual([value, before, before])
  }
})
