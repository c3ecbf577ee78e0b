// Scenes that use other features come back from JSON, and go on as the originals do.
import {
  AnimationLibrary,
  AnimationPlayer,
  atlas,
  Bone2D,
  Mesh2D,
  MeshData,
  Node2D,
  Rect2,
  sceneClasses,
  Skeleton2D,
  Sprite2D,
  tex,
  TileMapLayer,
  TileSet,
  v,
} from 'ironbark'
import { godotScene } from 'ironbark/godot'
import { CollisionShape2D, physics, PinJoint2D, RigidBody2D } from 'ironbark/physics'
import { expect, test } from 'vitest'
import { circle } from '../../world/physics/support.ts'
import { project, scene } from '../godot/support.ts'
import { everything, jsonOf, own, throughJson } from './support.ts'

test('a skinned character keeps its rests, morphs and blend times', async () => {
  const { game } = await project({}, {}, [everything()])
  const library = new AnimationLibrary({
    idle: {},
    wave: {
      tracks: {
        'Skeleton/Arm:rotation': [
          [0, 0],
          [1, 2],
        ],
      },
    },
  })
  const mesh = new MeshData({
    vertices: [v(0, 0), v(50, 0), v(50, 9)],
    triangles: [0, 1, 2],
    morphs: { swell: [v(0, 0), v(0, -4), v(0, 4)] },
    bones: { Arm: [0, 1, 1] },
  })
  const root = game.scene.add(new Node2D())
  own(own(root, new Skeleton2D({ name: 'Skeleton' })), new Bone2D({ name: 'Arm', x: 10 }))
  const skin = own(root, new Mesh2D({ name: 'Skin', mesh, skeleton: '../Skeleton', morphs: { swell: 0.5 } }))
  own(root, new AnimationPlayer({ name: 'Player', library, autoplay: 'wave' })).setBlendTime('wave', 'idle', 0.3)
  game.step(30)
  const copy = await throughJson(root, game.tree)
  expect(copy.getNode('Skin', Mesh2D).getDeformedVertices()).toEqual(skin.getDeformedVertices())
  expect(skin.getDeformedVertices()[1].y).toBeGreaterThan(20)
  expect(copy.getNode('Player', AnimationPlayer).getBlendTime('wave', 'idle')).toBe(0.3)
})

test('tiles stay solid, and joints keep their bodies', async () => {
  const { game } = await project({}, {}, [physics(), everything()])
  const tileSet = new TileSet({ tileSize: 16 })
  const rock = tileSet.addAtlas(await game.tree.assets.load(tex('image.svg'))).addTile(0, 0, { collision: true })
  const root = new Node2D()
  own(root, new TileMapLayer({ tileSet })).fillCells(new Rect2(-5, 10, 10, 1), rock)
  const [, bob] = [0, 100].map((x) => own(root, new RigidBody2D({ x })))
  for (const body of root.children.slice(1)) own(body, new CollisionShape2D({ shape: circle(8) }))
  own(root, new PinJoint2D({ x: 60, nodeA: bob }))
  const copy = game.scene.add(await throughJson(root, game.tree))
  game.step(90)
  const [, fallen, hung] = copy.children as Node2D[]
  expect(fallen.y).toBeCloseTo(152, 0)
  expect(hung.position.distanceTo(v(60, 0))).toBeCloseTo(40, 0)
})

test.each([{}, { godotScene }])(
  'an instance of a Godot scene is saved as its changes, with %o listed',
  async (listed) => {
    const main = scene(`[sub_resource type="Animation" id="1"]
[sub_resource type="AnimationLibrary" id="2"]
_data = {"a": SubResource("1"), "b": SubResource("1")}
[node name="Level" type="Node2D"]
[node name="Player" type="AnimationPlayer" parent="."]
libraries = {"": SubResource("2")}
blend_times = [&"a", &"b", 0.25]`)
    const { game, open, load } = await project({ 'main.tscn': main }, {}, [sceneClasses(listed)])
    const level = (await open()) as Node2D
    level.x = 7
    const copy = await throughJson(level, game.tree)
    expect([copy.x, copy.getNode('Player', AnimationPlayer).getBlendTime('a', 'b')]).toEqual([7, 0.25])
    expect((await load()).leftOut).toEqual([])
  },
)

test("an atlas's frames are stored by their names, turned or not", async () => {
  const frame = { x: 0, y: 0, w: 4, h: 8 }
  const frames = { plain: { frame }, turned: { frame, rotated: true } }
  const { game } = await project({ 'a.json': JSON.stringify({ frames, meta: { image: 'image.svg' } }) }, {}, [
    everything(),
  ])
  const pictures = atlas('a.json')
  await game.tree.assets.load(pictures)
  const root = new Node2D()
  for (const index of [1, 0]) own(root, new Sprite2D({ texture: pictures.frame(index) }))
  const stored = jsonOf(root, game.tree).resources.filter(({ type }) => type === 'frame')
  expect(stored.map((resource) => resource.arguments[1])).toEqual(['turned', 'plain'])
})
