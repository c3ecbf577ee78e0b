import { PackedScene, sceneClasses, sceneFromJson, sceneToJson, Sprite2D } from 'ironbark'
import { expect, onTestFinished, test, vi } from 'vitest'
import { FRAME } from '../../../src/resources/textures/texture.ts'
import { project, scene } from './support.ts'

/** Opens a sprite with a gradient from black to white, or with the resource `part` of that. */
async function openGradient(properties: string, shown = 'whole') {
  vi.stubGlobal(
    'ImageData',
    class {
      constructor(width, height) {
        Object.assign(this, { width, height, data: new Uint8ClampedArray(width * height * 4) })
      }
    },
  )
  onTestFinished(() => void vi.unstubAllGlobals())
  const { game, open, warn } = await project(
    {
      'main.tscn': scene(`[sub_resource type="Gradient" id="ramp"]
[sub_resource type="GradientTexture2D" id="whole"]
gradient = SubResource("ramp")
${properties}
[sub_resource type="AtlasTexture" id="part"]
atlas = SubResource("whole")
region = Rect2(1, 0, 2, 1)
[node name="Root" type="Sprite2D"]
texture = SubResource("${shown}")`),
    },
    {},
    [sceneClasses({ Sprite2D })],
  )
  return { tree: game.tree, sprite: await open(), warn }
}

const redsOf = ({ texture }) => [...texture[FRAME]().page.image.data].filter((_, at) => at % 4 === 0)
const STRIP = 'width = 5\nheight = 1\n'
const CENTERED = 'width = 3\nheight = 2\nfill_from = Vector2(0.5, 0)\nfill_to = Vector2(0.5, 2)\n'

test.each([
  [STRIP, [0, 64, 128, 191, 255]],
  [`${STRIP}fill_to = Vector2(0, 0)`, [0, 0, 0, 0, 0]],
  [`${STRIP}fill_to = Vector2(0.5, 0)`, [0, 128, 255, 255, 255]],
  [`${STRIP}fill_to = Vector2(0.5, 0)\nrepeat = 1`, [0, 128, 0, 128, 0]],
  [`${STRIP}fill_to = Vector2(0.5, 0)\nrepeat = 2`, [0, 128, 255, 128, 0]],
  [CENTERED, [0, 0, 0, 128, 128, 128]],
  [`${CENTERED}fill = 1`, [64, 0, 64, 143, 128, 143]],
  [`${CENTERED}fill = 2`, [64, 0, 64, 128, 128, 128]],
])('a gradient texture is painted (%#)', async (properties, reds) => {
  expect(redsOf((await openGradient(properties)).sprite)).toEqual(reds)
})

test.each([
  ['whole', 5],
  ['part', 2],
])('a gradient texture is saved with a scene, with no URL (%s)', async (shown, width) => {
  const { tree, sprite } = await openGradient(STRIP, shown)
  const saved = JSON.stringify(sceneToJson(PackedScene.pack(sprite, { inherit: false }), tree))
  const copy = tree.root.add((await sceneFromJson(JSON.parse(saved), tree)).instantiate())
  expect(saved).not.toContain('data:')
  expect([copy.texture.width, redsOf(copy)]).toEqual([width, redsOf(sprite)])
})

test('a gradient texture that is too large is left out', async () => {
  const { sprite, warn } = await openGradient('width = 5000')
  expect(sprite.texture).toBe(null)
  expect(String(warn.mock.calls)).toContain('from 1 to 4096, not 5000')
})
