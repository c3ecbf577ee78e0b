import { CapsuleShape2D, Hitbox, Node2D, PolygonShape2D, RectangleShape2D } from 'ironbark'
import { SegmentShape2D, v } from 'ironbark'
import { AnimatableBody2D, CollisionShape2D, physics, StaticBody2D } from 'ironbark/physics'
import { expect, test } from 'vitest'
import { display } from '../../core/interpolation/support.ts'
import { codeOf, setUp } from '../../core/scene/support.ts'
import { everything, throughJson } from '../../formats/packed/support.ts'
import { addTiles, addWalker, addWall, placesOf, sunflower, Walker } from './support.ts'

const near = (x: number, y: number) => ({ x: expect.closeTo(x, 4), y: expect.closeTo(y, 4) })
const box = (width: number, height: number) => new RectangleShape2D({ size: v(width, height) })
const withPhysics = () => setUp({ modules: [physics()] })

test.each([
  ['equal weights', {}, -2, 10],
  ['three times the weight', { weight: 3 }, -1, 11],
  ['a mask that does not name the other', { mask: 0 }, 0, 12],
  ['no solidity', { solid: false }, 0, 8],
  ['no part in things', { enabled: false }, 0, 8],
])('two that overlap part in one step, given %s', async (_, options, left, right) => {
  const { game, scene } = await setUp()
  const pair = [addWalker(scene, v(0, 0), options), addWalker(scene, v(8, 0))]
  game.step()
  expect(placesOf(pair)).toMatchObject([near(left, 0), near(right, 0)])
})

test('what has been pushed out still touches, and is heard once', async () => {
  const { game, scene, log } = await setUp()
  addTiles(scene, ['#'])
  const [a, b] = [addWalker(scene, v(60, 16)), addWalker(scene, v(200, 16))]
  const c = addWalker(scene, v(220, 16))
  a.goal = v(0, 16)
  b.goal = v(900, 16)
  a.hitbox.bodyEntered.connect(() => log.push('wall'))
  b.hitbox.entered.connect(({ node }) => log.push(String(node === c)))
  game.step(60)
  expect(log).toEqual(['true', 'wall'])
})

test('a paused one stays put, and still pushes', async () => {
  const { game, scene, tree } = await setUp()
  const pair = [addWalker(scene, v(0, 0)), addWalker(scene, v(8, 0))]
  tree.paused = true
  game.step()
  expect(placesOf(pair)).toEqual([v(0, 0), v(8, 0)])
  pair[1].processMode = 'always'
  game.step()
  expect(placesOf(pair)).toMatchObject([v(0, 0), near(12, 0)])
})

test('a push is in global pixels under any parent, also one that is solid itself', async () => {
  const { game, scene } = await setUp()
  const turned = scene.add(new Node2D({ x: 70, rotation: 1, scale: v(-2, 0.5) }))
  const a = addWalker(turned, v(0, 0), { radius: 3 })
  const b = addWalker(scene, v(8, 0))
  const [rider, c] = [addWalker(b, v(0, 100)), addWalker(scene, v(0, 108))]
  game.step()
  expect(placesOf([a, b, rider, c])).toMatchObject([near(-2, 0), near(10, 0), near(0, 98), near(0, 110)])
})

test('a node’s solid hitboxes move as one, with their weights added', async () => {
  const { game, scene } = await setUp()
  const long = addWalker(scene, v(0, 0))
  new Hitbox(long, { radius: 6, offset: v(5, 30), solid: true, weight: 2 })
  const other = addWalker(scene, v(13, 30))
  game.step()
  expect(placesOf([long, other])).toMatchObject([near(-1, 0), near(16, 30)])
})

test('a push is drawn as part of its step’s move', async () => {
  const { scene, frame } = await display()
  const [a, b] = [addWalker(scene, v(0, 0)), addWalker(scene, v(12, 0))]
  frame(1)
  Object.assign(a, { goal: v(900, 0), speed: 4 })
  const drawn = [1, 2, 3, 4].map(() => frame(0.5).at(b).x)
  expect(drawn).toEqual([1, 2, 3, 4].map((x) => expect.closeTo(12 + x, 4)))
})

test.each([{ radius: 6 }, { size: v(12, 12) }, { shape: new CapsuleShape2D({ radius: 4, height: 12 }) }])(
  'one slides along tiles at full speed, with no physics module: %#',
  async (form) => {
    const { game, scene, tree } = await setUp()
    addTiles(scene, ['########'])
    const slider = addWalker(scene, v(10, -6), form)
    tree.physicsFrame.connect(() => (slider.position = slider.position.add(v(1.3, 1))))
    game.step(150)
    expect(slider.position).toMatchObject(near(205, -6))
  },
)

test('one that is put inside something comes out on the nearest side', async () => {
  const { game, scene } = await withPhysics()
  addTiles(scene, ['#####', '#####', '#####', '#####', '#####'])
  const points = [v(0, 0), v(200, 0), v(200, 60), v(60, 60), v(60, 200), v(0, 200)]
  addWall(scene, new PolygonShape2D({ points }), v(1000, 0))
  const buried = [v(66, 50), v(150, 96), v(1040, 21)].map((place) => addWalker(scene, place))
  game.step()
  expect(placesOf(buried)).toMatchObject([near(66, -6), near(166, 96), near(1040, -6)])
})

test('a wall stops a move of up to twice the hitbox’s width, and a longer one is a jump', async () => {
  const { game, scene } = await withPhysics()
  addWall(scene, new SegmentShape2D({ a: v(0, -99), b: v(0, 99) }))
  const walker = addWalker(scene, v(-7, 0))
  game.step()
  walker.x += 24
  game.step()
  expect(walker.position).toMatchObject(near(-6, 0))
  walker.x += 25
  game.step()
  expect(walker.position).toMatchObject(near(19, 0))
})

test('a moving body pushes one along, but never through a wall', async () => {
  const { game, scene, tree } = await withPhysics()
  addWall(scene, new SegmentShape2D({ a: v(0, -999), b: v(0, 999) }))
  const press = addWall(scene, box(40, 400), v(-60, 0), new AnimatableBody2D())
  const walker = addWalker(scene, v(-25, 0))
  const xs: number[] = []
  tree.physicsFrame.connect(() => (xs.push(walker.x), (press.x += 1)))
  game.step(90)
  expect(Math.max(...xs)).toBeCloseTo(-6, 4)
})

test('a one-way wall stops only what comes from above, and a body that it carries never does', async () => {
  const { game, scene } = await withPhysics()
  scene.add(new StaticBody2D()).add(new CollisionShape2D({ shape: box(200, 4), oneWayCollision: true }))
  const [falling, rising] = [-1, 1].map((way) => addWalker(scene, v(way * 30, way * 20)))
  for (const each of [falling, rising]) each.goal = v(each.x, -each.y)
  const carrier = addWalker(scene, v(0, 300))
  addWall(carrier, box(5, 5))
  game.step(60)
  expect(placesOf([falling, rising, carrier])).toMatchObject([near(-30, -8), near(30, -20), v(0, 300)])
})

test('a boss parts a crowd that would stop one of its own weight', async () => {
  const crossed = async (weight: number) => {
    const { game, scene } = await setUp()
    for (const place of sunflower(300, 12)) addWalker(scene, place).goal = v(0, 0)
    const boss = addWalker(scene, v(-170, 0), { radius: 24, weight })
    boss.goal = v(900, 0)
    game.step(300)
    return boss.x + 170
  }
  expect(await crossed(1000)).toBeGreaterThan(280)
  expect(await crossed(1)).toBeLessThan(150)
})

test('a packed copy keeps its shape, solidity and weight', async () => {
  const { game, scene, tree } = await setUp({ modules: [everything({ Walker })] })
  const original = new Walker()
  Object.assign(original.hitbox, { shape: box(12, 30), weight: 3 })
  new Hitbox(original, { radius: 1, offset: v(0, 90), solid: true, weight: 4 })
  const copy = scene.add(await throughJson(original, tree))
  const other = addWalker(scene, v(4, 0))
  game.step()
  expect(copy.hitbox).toMatchObject({ shape: box(12, 30), radius: null, size: null, solid: true, weight: 3 })
  expect(placesOf([copy, other])).toMatchObject([near(-1, 0), near(11, 0)])
})

test('a weight must be a number above 0', async () => {
  const { scene } = await setUp()
  const { hitbox } = addWalker(scene, v(0, 0))
  expect(codeOf(() => new Hitbox(scene, { radius: 1, weight: 0 }))).toBe('INVALID_ARGUMENT')
  expect([-1, NaN].map((weight) => codeOf(() => (hitbox.weight = weight)))).toEqual(['INVALID_ARGUMENT', 'NOT_FINITE'])
  expect(hitbox.weight).toBe(1)
})
