// A node can outlast the scene whose assets it shows: in an autoload, or on a persistent layer.
import {
  Line2D,
  Mesh2D,
  MeshData,
  NineSliceSprite2D,
  Particles2D,
  Polygon2D,
  Sprite2D,
  tex,
  TilingSprite2D,
  TouchStick,
  v,
} from 'ironbark'
import { Button, Panel, textureBox, TextureRect } from 'ironbark/ui'
import { expect, test } from 'vitest'
import { project } from '../../formats/godot/support.ts'

const points = [v(0, 0), v(9, 0), v(0, 9)]
const texture = tex('image.svg')

test.each([
  [Sprite2D, () => ({ texture }), { hframes: 2 }],
  [NineSliceSprite2D, () => ({ texture }), { borders: 2 }],
  [TilingSprite2D, () => ({ texture }), { width: 9 }],
  [Particles2D, () => ({ texture }), { amount: 2 }],
  [Line2D, () => ({ texture, points }), { width: 2 }],
  [Polygon2D, () => ({ texture, polygon: points }), { color: '#f00' }],
  [Mesh2D, () => ({ texture }), { mesh: new MeshData({ vertices: points, triangles: [0, 1, 2] }) }],
  [TouchStick, () => ({ texture, knobTexture: texture }), { radius: 9 }],
  [TextureRect, () => ({ texture }), { minSize: v(9, 9) }],
  [Button, () => ({ icon: texture }), { text: 'Go' }],
  [Panel, () => ({ size: v(9, 9), theme: { panel: textureBox({ texture }) } }), { minSize: v(20, 20) }],
] as any[])('a node can be redrawn after its texture has been unloaded (%#)', async (type, options, change) => {
  const { game } = await project({})
  await game.tree.assets.load(texture)
  const node = game.scene.add(new type(options()))
  game.step()
  game.tree.assets.unload(texture)
  expect(game.tree.assets.isLoaded(texture)).toBe(false)
  Object.assign(node, change)
  expect(() => game.step()).not.toThrow()
})
