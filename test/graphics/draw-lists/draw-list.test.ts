import * as engine from 'ironbark'
import { Camera2D, CanvasLayer, Node, Node2D, Random, Rect2, Sprite2D, Texture, v } from 'ironbark'
import { expect, test } from 'vitest'
import { seeds, setUp } from '../../core/scene/support.ts'
import { naiveQuads } from './naive-canvas.ts'
import { randomScene } from './random-scene.ts'
import { Screen } from './screen.ts'

function touchesScreen({ corners }) {
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)]
  // A turned quad's box can reach the screen when the quad does not, so only corners count.
  return xs.some((x, i) => x > 0.1 && x < 1279.9 && ys[i] > 0.1 && ys[i] < 719.9)
}

function isSame(drawn, expected) {
  return (
    drawn.textureWidth === expected.textureWidth &&
    drawn.blend === expected.blend &&
    drawn.corners.every((corner, i) => corner.distanceTo(expected.corners[i]) < 0.02) &&
    drawn.color.every((channel, i) => Math.abs(channel - expected.color[i]) < 0.012)
  )
}

/** Returns how many quads were drawn. */
function expectNaivePicture(screen: Screen, frame: number) {
  const drawn = screen.draw()
  let next = 0
  for (const quad of naiveQuads(screen.tree)) {
    if (next < drawn.length && isSame(drawn[next], quad)) next++
    else if (touchesScreen(quad)) expect.fail(`Frame ${frame} has ${JSON.stringify([drawn[next], 'for', quad])}`)
  }
  expect(drawn.length, `the quads of frame ${frame}`).toBe(next)
  return next
}

test.for(seeds(18))('what is drawn matches a naive model (seed %i)', async (seed) => {
  const { game, tree, scene } = await setUp()
  const edit = randomScene(engine, scene, seed)
  const screen = new Screen(tree)
  let seen = 0
  for (let frame = 0; frame < (seed % 4 === 0 ? 25 : 70); frame++) {
    edit()
    game.step()
    seen += expectNaivePicture(screen, frame)
  }
  expect(seen).toBeGreaterThan(100)
})

test.for(seeds(6))('sprites that come and go match the model in every view of their layer (seed %i)', async (seed) => {
  const { game, tree, scene } = await setUp()
  const random = new Random(seed)
  const textures = Array.from({ length: seed * 5 + 1 }, (_, i) => Texture.fromImage({ width: 8 + i, height: 8 }))
  const camera = scene.add(new Camera2D())
  const parents = [scene.add(new CanvasLayer()), scene.add(new Node2D()), scene.add(new Node2D())]
  const place = () => v(random.int(-1000, 1000), random.int(-400, 400))
  const spawn = (parent) => parent.add(new Sprite2D({ texture: random.pick(textures), position: place() }))
  const sprites = Array.from({ length: 150 }, (_, i) => spawn(parents[i % 3]))
  const edits = [
    (at) => (sprites[at].free(), (sprites[at] = spawn(parents[2]))),
    (at) => (sprites[at].free(), (sprites[at] = spawn(parents[0]))),
    (at) => sprites[at].reparent(parents[2], { keepGlobalTransform: false }),
    (at) => (sprites[at].queueFree(), (sprites[at] = spawn(parents[2]))),
    (at) => (sprites[at].visible = !sprites[at].visible),
    (at) => (sprites[at].position = place()),
    () => (camera.x += random.int(-200, 200)),
  ]
  const [always, sometimes] = [new Screen(tree), new Screen(tree)]
  for (let frame = 0; frame < 80; frame++) {
    const choices = random.chance(0.8) ? edits.slice(0, 4) : edits
    for (let count = random.int(0, 4); count > 0; count--) {
      // The newest sprites are the likeliest to go, so that a slot often comes back before the list closes up.
      const at = random.chance(0.5) ? random.int(0, 3) : random.int(0, sprites.length - 1)
      random.pick(choices)(at)
    }
    game.step()
    expect(expectNaivePicture(always, frame)).toBeGreaterThan(40)
    if (random.chance(0.3)) expectNaivePicture(sometimes, frame)
  }
})

test.for(seeds(8))('a crowd in which every sprite moves matches the model (seed %i)', async (seed) => {
  const { game, tree, scene } = await setUp()
  const random = new Random(seed)
  const texture = Texture.fromImage({ width: 80, height: 8 })
  const camera = scene.add(new Camera2D())
  const holder = scene.add(new Node2D({ ySort: seed % 4 >= 2 }))
  const parent = seed === 5 ? holder.add(new Node()) : holder
  // The wide crowds reach out of the window, and the others lie within it.
  const reach = seed % 2 === 0 ? 250 : 1200
  const place = () => v(random.int(-reach, reach), random.int(-250, 250))
  const sprites = Array.from({ length: 300 }, () => parent.add(new Sprite2D({ texture, position: place() })))
  const surprises = [
    () => (holder.x += 30),
    () => (holder.rotation += 0.1),
    () => (camera.x += random.int(-300, 300)),
    (sprite) => (sprite.x += 900),
    (sprite) => (sprite.rotation += 1),
    (sprite) => (sprite.visible = !sprite.visible),
    (sprite) => (sprite.topLevel = !sprite.topLevel),
    (sprite) => sprite.add(new Sprite2D({ texture, x: 5 })),
  ]
  const screen = new Screen(tree)
  for (let frame = 0; frame < 25; frame++) {
    for (const sprite of sprites) sprite.position = sprite.position.add(v(random.int(-40, 40), random.int(-9, 9)))
    if (random.chance(0.4)) random.pick(surprises)(random.pick(sprites))
    game.step()
    expect(expectNaivePicture(screen, frame)).toBeGreaterThan(50)
  }
})

test('replacing a sprite among thousands uploads only the pages of the two', async () => {
  const { game, tree, scene } = await setUp()
  const texture = Texture.fromImage({ width: 8, height: 8 })
  const spawn = () => scene.add(new Sprite2D({ texture, x: 100, y: 100 }))
  const sprites = Array.from({ length: 1500 }, spawn)
  const screen = new Screen(tree)
  game.step()
  screen.draw()
  sprites[0].free()
  spawn()
  game.step()
  expect(screen.draw()).toHaveLength(1500)
  expect(screen.uploaded).toBeLessThanOrEqual(512)
})

test('a canvas root draws after the whole branch that it lies in, even right after another root', async () => {
  const { game, tree, scene } = await setUp()
  const sprite = (width, topLevel) => new Sprite2D({ texture: Texture.fromImage({ width, height: 8 }), topLevel })
  scene.add(sprite(1, true))
  const branch = scene.add(new Node2D({ topLevel: true }))
  branch.add(sprite(3, true))
  branch.add(sprite(2, false))
  game.step()
  expect(new Screen(tree).draw().map((quad) => quad.textureWidth)).toEqual([1, 2, 3])
})

test('a large world is culled, and only change is uploaded', async () => {
  const { game, tree, scene } = await setUp()
  const texture = Texture.fromImage({ width: 8, height: 8 })
  const camera = scene.add(new Camera2D({ position: v(4000, 4000) }))
  for (let i = 0; i < 40_000; i++) scene.add(new Sprite2D({ texture, x: (i % 200) * 40, y: Math.floor(i / 200) * 40 }))
  const mover = scene.add(new Sprite2D({ texture, position: camera.position }))
  const screen = new Screen(tree)
  const frame = (edit: () => unknown) => {
    edit()
    game.step()
    return { count: screen.draw().length, uploaded: screen.uploaded }
  }
  const { count } = frame(() => {})
  expect(count).toBeLessThan(1500)
  expect(frame(() => (camera.x += 20))).toEqual({ count, uploaded: 0 })
  expect(frame(() => (mover.x += 1)).uploaded).toSatisfy((uploaded) => uploaded > 0 && uploaded <= 256)
})

test('regions nest, and are cut to their image', () => {
  const texture = Texture.fromImage({ width: 64, height: 32 }, { resolution: 2 })
  const part = texture.region(new Rect2(8, 0, 16, 16)).region(new Rect2(8, 8, 20, 4))
  expect([texture.size, part.size]).toEqual([v(32, 16), v(20, 4)])
  expect(() => Texture.fromImage({ width: 0, height: 0 })).toThrow('has it loaded?')
})
