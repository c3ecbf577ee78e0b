import { createHash } from 'node:crypto'
import { AnimationLibrary, AnimationPlayer, BakedAnimation, BakedMesh2D, Bone2D, ColorRect, createGame } from 'ironbark'
import { Mesh2D, MeshData, Node2D, Polygon2D, Random, Scene, Skeleton2D, Transform2D, v } from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'
import { reals } from '../../../src/core/kernel/arena.ts'
import { views } from '../../../src/core/kernel/index.ts'
import { SLOT } from '../../../src/core/scene/nodes/symbols.ts'
import { blendBones } from '../../../src/graphics/meshes/influences.ts'
import { MESH } from '../../../src/graphics/meshes/mesh-base.ts'

async function stage() {
  const game = await createGame({ main: Scene })
  onTestFinished(() => game.destroy())
  return game
}

/** What the kernel hands to the shader and to culling. */
function drawn(node: Mesh2D | Polygon2D) {
  const { geometry, shape, pose } = node[MESH]
  const words = new Float32Array(geometry!.influences!.paths.length * 6)
  pose!.copyBones(words, 0)
  const bones = geometry!.influences!.paths.map((_, i) => new Transform2D(...words.subarray(i * 6, i * 6 + 6)))
  const vertices = Array.from({ length: geometry!.ownVertices }, (_, i) =>
    blendBones(geometry!.influences!, i, bones).apply(v(shape!.positions[i * 2], shape!.positions[i * 2 + 1])),
  )
  return { words, vertices, box: views.quadRects.slice(views.quadStart[node[SLOT]] * 4).slice(0, 4) }
}

type Point = [number, number]
interface Place {
  x: number
  y: number
  rotation: number
  scale: { x: number; y: number }
}
const turn = ([x, y]: Point, by: number): Point => [
  x * Math.cos(by) - y * Math.sin(by),
  x * Math.sin(by) + y * Math.cos(by),
]
function outOf([x, y]: Point, place: Place): Point {
  const turned = turn([x * place.scale.x, y * place.scale.y], place.rotation)
  return [turned[0] + place.x, turned[1] + place.y]
}
function into([x, y]: Point, place: Place): Point {
  const turned = turn([x - place.x, y - place.y], -place.rotation)
  return [turned[0] / place.scale.x, turned[1] / place.scale.y]
}

/** A random rig in a random pose, and its vertices worked out one point at a time. */
function randomRig(seed: number, distance: number) {
  const random = new Random(seed)
  const between = (least: number, most: number) => random.range(least, most)
  const point = () => v(between(-50, 50), between(-50, 50))
  const place = (): Place => ({
    x: between(-50, 50),
    y: between(-50, 50),
    rotation: between(-3, 3),
    scale: { x: between(0.7, 1.4) * Math.sign(between(-1, 4)), y: between(0.7, 1.4) },
  })
  const root = new Node2D({ ...place(), x: distance, y: -distance })
  const [skeletonPlace, meshPlace] = [place(), place()]
  const skeleton = root.add(new Skeleton2D({ name: 'Skeleton', ...skeletonPlace }))
  const bones: { node: Bone2D; rests: Place[]; poses: Place[]; weights: number[] }[] = []
  for (let i = 0; i < 8; i++) {
    const parent = bones[Math.floor(between(-1, i))]
    const [rest, pose] = [place(), place()]
    const node = (parent?.node ?? skeleton).add(new Bone2D({ name: `B${i}`, ...rest }))
    node.rest = node.transform
    Object.assign(node, pose)
    const weights = Array.from({ length: 12 }, (_, vertex) => vertex && Math.max(0, between(-1, 2)))
    bones.push({ node, rests: [...(parent?.rests ?? []), rest], poses: [pose, ...(parent?.poses ?? [])], weights })
  }
  const [vertices, offsets] = [0, 1].map(() => Array.from({ length: 12 }, point))
  const data = new MeshData({
    vertices,
    triangles: [...vertices.keys()],
    morphs: { puff: offsets },
    bones: Object.fromEntries(bones.map(({ node, weights }) => [skeleton.getPathTo(node), weights])),
  })
  const mesh = root.add(new Mesh2D({ morphs: { puff: 0.4 }, mesh: data, skeleton: '../Skeleton', ...meshPlace }))
  const expected = vertices.map(({ x, y }, i): Point => {
    const morphed: Point = [x + offsets[i].x * 0.4, y + offsets[i].y * 0.4]
    const strongest = [...bones].sort((a, b) => b.weights[i] - a.weights[i]).slice(0, 4)
    const total = strongest.reduce((sum, { weights }) => sum + weights[i], 0)
    if (total === 0) return morphed
    const sum: Point = [0, 0]
    for (const { rests, poses, weights } of strongest) {
      const moved = poses.reduce(outOf, rests.reduce(into, into(outOf(morphed, meshPlace), skeletonPlace)))
      for (const axis of [0, 1]) sum[axis] += (moved[axis] * weights[i]) / total
    }
    return into(outOf(sum, skeletonPlace), meshPlace)
  })
  return { root, mesh, expected }
}

test.each([0, 1e9])('vertices agree with a plain reference, inside their bounds, %d px out', async (distance) => {
  const game = await stage()
  for (let seed = 1; seed <= 25; seed++) {
    const { root, mesh, expected } = randomRig(seed, distance)
    const loose = mesh.getDeformedVertices()
    game.scene.add(root)
    game.step()
    const { vertices, box } = drawn(mesh)
    expected.forEach(([x, y], i) => {
      for (const found of [loose, vertices]) expect(found[i].distanceTo({ x, y })).toBeLessThan(1e-3)
      expect(Math.min(x - box[0], y - box[1], box[0] + box[2] - x, box[1] + box[3] - y)).toBeGreaterThan(-1e-3)
    })
    root.free()
  }
})

test('a mesh that moves against its skeleton is bent from its new place', async () => {
  const game = await stage()
  const { root, mesh } = randomRig(3, 0)
  game.scene.add(root)
  for (const move of [() => (mesh.x += 0.01), () => (mesh.rotation += 1), () => (root.rotation += 1)]) {
    game.step()
    move()
    game.step()
    const { vertices } = drawn(mesh)
    mesh.getDeformedVertices().forEach((vertex, i) => expect(vertices[i].distanceTo(vertex)).toBeLessThan(1e-3))
  }
})

test('both kernels give the same bits', async () => {
  const game = await stage()
  const rigs = [1, 2, 3, 4].map((seed) => randomRig(seed, 1e6))
  for (const { root } of rigs) game.scene.add(root)
  game.step()
  const hash = createHash('sha1')
  for (const { words, box } of rigs.map(({ mesh }) => drawn(mesh))) hash.update(words).update(box)
  expect(hash.digest('hex')).toMatchInlineSnapshot(`"c248d2f5211ff5ab0cb0e114e4f87146bf9e738c"`)
})

const library = new AnimationLibrary({
  lift: {
    tracks: {
      'Skeleton/Arm/Hand:y': [
        [0, 0],
        [1, 100],
      ],
    },
  },
  wave: {
    loopMode: 'pingPong',
    tracks: {
      'Skeleton/Arm/Hand:rotation': [
        [0, 0],
        [0.5, 1],
      ],
    },
  },
})

class Arm extends Node2D {
  skeleton = this.add(new Skeleton2D({ name: 'Skeleton' }))
  hand = this.skeleton.add(new Bone2D({ name: 'Arm' })).add(new Bone2D({ name: 'Hand', x: 50 }))
  skin = this.add(
    new Polygon2D({
      name: 'Skin',
      polygon: [v(0, -8), v(100, -8), v(100, 8), v(0, 8), v(50, 0)],
      internalVertexCount: 1,
      polygons: [
        [0, 1, 4],
        [1, 2, 4],
        [2, 3, 0, 4],
      ],
      skeleton: '../Skeleton',
      bones: { Arm: [1, 0, 0, 1, 3], 'Arm/Hand': [0, 1, 1, 0, 3], Unused: [0, 0, 0, 0, 0] },
    }),
  )
}

test('a skin follows its bones to where interpolation draws them', async () => {
  const game = await stage()
  class Riser extends Arm {
    override physicsProcess() {
      this.x += 30
      this.hand.y += 10
    }
  }
  const arm = game.scene.add(new Riser())
  game.step(2)
  game.advance(0.5 / 60)
  expect(arm.skin.getDeformedVertices()[2]).toEqual(v(100, 38))
  expect(drawn(arm.skin).vertices[2].y).toBeCloseTo(33)
  expect(views.origin[arm.skin[SLOT] * 2]).toBeCloseTo(75)
})

test('a clip animates morph weights', async () => {
  const game = await stage()
  const vertices = [v(0, 0), v(10, 0), v(0, 10)]
  const mesh = new MeshData({ vertices, triangles: [0, 1, 2], morphs: { grow: vertices } })
  const face = game.scene.add(new Mesh2D({ name: 'Face', mesh }))
  const grin = {
    tracks: {
      'Face:morphs:grow': [
        [0, 0],
        [1, 2],
      ],
    },
  } as const
  game.scene.add(new AnimationPlayer({ library: new AnimationLibrary({ grin }), autoplay: 'grin' }))
  game.step(30)
  expect(face.getDeformedVertices()[1].x).toBeCloseTo(20)
  expect(() => (face.morphs = { grwo: 1 })).toThrow(/no morph target "grwo". Did you mean "grow"/)
})

test('bones that leave are reported, found again when they return, and leak nothing', async () => {
  const game = await stage()
  const before = reals.used
  const arm = game.scene.add(new Arm())
  game.step()
  const parent = arm.hand.parent!
  parent.remove(arm.hand)
  expect(() => game.step()).toThrow(/Skin" has weights for a bone that is missing.*"Arm\/Hand"/)
  game.step()
  parent.add(arm.hand).y = 20
  game.step()
  expect(drawn(arm.skin).vertices[4]).toEqual(v(50, 10))
  arm.hand.rest = arm.hand.transform
  game.step()
  expect(drawn(arm.skin).vertices[4]).toEqual(v(50, 0))
  game.scene.remove(arm)
  game.scene.add(arm)
  game.step()
  expect(reals.used).toBeGreaterThan(before)
  arm.queueFree()
  game.step(2)
  expect(reals.used).toBe(before)
})

test('bad input names its cause', async () => {
  const game = await stage()
  const triangle = { vertices: [v(0, 0), v(1, 0), v(0, 1)], triangles: [0, 1, 2] }
  for (const [change, message] of [
    [{ uv: [v(0, 0)] }, /3 vertices but 1 entries in uv/],
    [{ morphs: { wink: [v(0, 0)] } }, /in the morph "wink"/],
    [{ bones: { Hip: [1, 1] } }, /2 entries in the weights of "Hip"/],
    [{ bones: { Hip: [1, 1, -1] } }, /weight of "Hip" must be at least 0/],
    [{ triangles: [0, 1, 3] }, /index in triangles .* not 3/],
    [{ triangles: [0, 1] }, /2 indices in triangles/],
  ] as const)
    expect(() => new MeshData({ ...triangle, ...change })).toThrow(message)
  const { skin } = game.scene.add(new Arm())
  skin.skeleton = '../Skelton'
  expect(() => game.step()).toThrow(/"..\/Skelton".*Did you mean "Skeleton"/)
  skin.polygons = [[0, 1, 9]]
  expect(() => game.step()).toThrow(/Skin" has 5 corners but the index 9 in polygons/)

  const baked = new BakedAnimation({ model: () => new Arm(), library })
  expect(() => new BakedMesh2D({ baked, animation: 'wove' })).toThrow(/"wove". Did you mean "wave"/)
  expect(() => new BakedAnimation({ model: () => new Arm(), library, frameRate: 1e7 })).toThrow(/more than 2097152/)
  expect(() => new BakedAnimation({ model: () => new ColorRect({ name: 'Box' }), library })).toThrow(/"Box" cannot be/)
  const bakeTrack = (path: string, value: unknown) => () =>
    new BakedAnimation({
      model: () => new Arm(),
      library: new AnimationLibrary({ odd: { tracks: { [path]: [[0, value]] } } }),
    })
  expect(bakeTrack('Skeleton/Leg:x', 1)).toThrow(/Skeleton\/Leg/)
  expect(bakeTrack('Skin:color', '#f00')).toThrow(/Skin" cannot be baked: "odd" changes/)
})

test('baked characters keep their own clip, time and speed, and obey pauses and time scales', async () => {
  const game = await stage()
  const baked = new BakedAnimation({ model: () => new Arm(), library })
  expect(baked.bounds.bottom).toBeCloseTo(108)
  const crowd = [
    {},
    { speedScale: 2 },
    { animation: 'wave', animationTime: 0.2 },
    { timeScale: 0.5 },
    { processMode: 'disabled' as const },
    { animation: 'wave', speedScale: -0.2 },
  ].map((options) => game.scene.add(new BakedMesh2D({ ...options, baked })))
  const finished: string[] = []
  crowd[1].animationFinished.connect((name) => finished.push(name))
  game.step(36)
  game.tree.paused = true
  game.step(10)
  expect(crowd.map(({ animationTime }) => animationTime)).toEqual(
    [0.6, 1, 0.2, 0.3, 0, 0.12].map((t) => expect.closeTo(t)),
  )
  expect(finished).toEqual(['lift'])
})

test('a baked character follows a player', async () => {
  const game = await stage()
  const player = game.scene.add(new Arm()).add(new AnimationPlayer({ library, autoplay: 'wave' }))
  const baked = new BakedAnimation({ model: () => new Arm(), library })
  const double = game.scene.add(new BakedMesh2D({ baked, followedPlayer: player }))
  game.step(40)
  expect([double.animation, double.animationTime]).toEqual(['wave', player.currentAnimationPosition])
  player.free()
  game.step()
  expect(double.followedPlayer).toBe(null)
})

test('baking keeps the parts that ready makes, and leaves nothing in the game', async () => {
  class Armed extends Arm {
    override ready() {
      this.hand.add(new Polygon2D({ polygon: [v(0, 0), v(200, 0), v(0, 5)] }))
    }
  }
  const bake = () => new BakedAnimation({ model: () => new Armed(), library })
  expect(bake).toThrow(/need a game/)
  const { tree } = await stage()
  expect(bake().bounds.right).toBeCloseTo(250)
  expect(tree.nodeCount).toBe(2)
})

test('a baked character is picked on the visible triangles of its present pose', async () => {
  const game = await stage()
  const model = () => {
    const arm = new Arm()
    arm.add(new Polygon2D({ polygon: [v(0, 60), v(20, 60), v(0, 80)], visible: false }))
    return arm
  }
  const baked = new BakedAnimation({ model, library })
  const mesh = game.scene.add(new BakedMesh2D({ baked, animation: 'lift', position: v(100, 100) }))
  mesh.pointerDown.connect(() => {})
  const hits = () => [v(195, 100), v(195, 148), v(105, 165)].map((point) => game.tree.input.nodesAt(point).length)
  expect(hits()).toEqual([1, 0, 0])
  game.step(31)
  expect([mesh.animationTime > 0.5, hits()]).toEqual([true, [0, 1, 0]])
})
