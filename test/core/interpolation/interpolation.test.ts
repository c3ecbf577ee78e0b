import { Camera2D, Hitbox, Hitboxes, Node2D, Random, Transform2D, v } from 'ironbark'
import { expect, test } from 'vitest'
import { seeds } from '../scene/support.ts'
import { display, Mover } from './support.ts'

const RATES = [30, 59.94, 60, 75, 144, 165]
const walk = (node: Node2D, dt: number) => (node.x += 120 * dt)
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 6))

const cameras = {
  'carried by': (hero: Node2D) => hero.add(new Camera2D()),
  following: (hero: Node2D) => hero.parent.add(new Camera2D({ followTarget: hero })),
  trailing: (hero: Node2D) => hero.add(new Camera2D({ smoothing: 0.02 })),
}

test.each(RATES.flatMap((rate) => Object.keys(cameras).map((kind) => [rate, kind] as const)))(
  'at %d Hz, with a camera %s the hero, the hero stands still on screen and the world glides',
  async (rate, kind) => {
    const { scene, frame } = await display()
    const hero = scene.add(new Mover(walk))
    const badge = cameras[kind](hero).add(new Node2D())
    let last
    for (let i = 0; i < rate / 2; i++) last = frame(60 / rate)
    for (let i = 0; i < 100; i++) {
      const drawn = frame(60 / rate)
      expect(drawn.onScreen(hero).x).toBeCloseTo(last.onScreen(hero).x, 4)
      expect(drawn.onScreen(badge).x).toBeCloseTo(last.onScreen(badge).x, 4)
      expect(last.onScreen(scene).x - drawn.onScreen(scene).x).toBeCloseTo(120 / rate, 4)
      last = drawn
    }
  },
)

test('600 steps, with their hits, queries and screen points, are identical at every rate', async () => {
  const runs = []
  for (const rate of RATES) {
    const { game, scene, tree } = await display()
    const log = []
    const hero = scene.add(new Mover((node, dt) => (walk(node, dt), (node.rotation += 0.3))))
    scene.add(new Camera2D({ followTarget: hero }))
    const sword = new Hitbox(hero.add(new Node2D({ x: 20 })), { size: v(30, 2) })
    sword.entered.connect(({ node }) => log.push(['hit', tree.physicsStepCount, node.x]))
    for (let x = 0; x < 1000; x += 37) new Hitbox(scene.add(new Node2D({ x, y: 25 })), { radius: 3 })
    tree.physicsFrame.connect(() => {
      const found = Hitboxes.of(tree).inRadius(hero.position.add(v(20, 0)), 4).length
      if (tree.physicsStepCount <= 600) log.push([hero.x, found, tree.viewport.screenToWorld(v(0, 0)).x])
    })
    while (tree.physicsStepCount < 600) game.advance(1 / rate)
    runs.push(log)
  }
  expect(runs[0].length).toBeGreaterThan(620)
  for (const run of runs) expect(run).toEqual(runs[0])
})

test('game.step draws a node where its step has just put it', async () => {
  const { scene, frame } = await display()
  const hero = scene.add(new Mover(walk))
  for (let i = 1; i < 200; i++) expect(frame(1).at(hero).x).toBe(hero.x)
})

test('between steps, properties read the true values, and a node that stops is drawn where it is', async () => {
  const { scene, frame } = await display()
  const hero = scene.add(new Mover(walk))
  expect([frame(0.25).at(hero).x, hero.x, hero.globalPosition.x]).toEqual([0.5, 2, 2])
  hero.setPhysicsProcess(false)
  expect([frame(0.5).at(hero).x, frame(0.5).at(hero).x]).toEqual([1.5, 2])
})

test('a node that has only moved glides into its first turn', async () => {
  const { scene, frame } = await display()
  let spin = 0
  const hero = scene.add(new Mover((node, dt) => (walk(node, dt), spin && (node.rotation += spin))))
  const hand = hero.add(new Node2D({ x: 10 }))
  hero.rotation = 1
  frame(0.5)
  frame(1)
  spin = 0.4
  expect(frame(1).at(hand).y).toBeCloseTo(10 * Math.sin(1.2), 6)
})

test('what is set in process is drawn exactly, also on or under a node that steps move', async () => {
  const { scene, tree, frame } = await display()
  const hero = scene.add(new Mover(walk))
  const gun = hero.add(new Node2D())
  tree.processFrame.connect(() => {
    gun.x += 10
    hero.scale = v(1, hero.scale.y + 1)
  })
  for (let i = 1; i < 9; i++) {
    const drawn = frame(0.5)
    expect([drawn.at(gun).x, drawn.axesOf(hero)[3]]).toEqual(near(i * 11, i + 1))
  }
  frame(0.25)
  hero.position = v(500, 0)
  expect(frame(0.25).at(hero).x).toBe(500)
})

test('rotation goes the short way at full size, and a mirror is instant', async () => {
  const { scene, frame } = await display()
  const wheel = scene.add(new Mover((node) => (node.rotation = -node.rotation), { rotation: 3 }))
  const face = scene.add(new Mover((node) => (node.scale = v(-node.scale.x, 1))))
  for (const side of [-1, 1, -1]) {
    const drawn = frame(0.5)
    expect([...drawn.axesOf(wheel), ...drawn.axesOf(face)]).toEqual(near(-1, 0, 0, -1, side, 0, 0, 1))
    frame(0.5)
  }
})

test('a spawn, a reuse and a reappearance are drawn at the new place with no call', async () => {
  const { scene, tree, frame } = await display()
  const [pooled, hidden] = [scene.add(new Mover(walk)), scene.add(new Mover(walk, { visible: false }))]
  frame(3)
  const bullet = new Node2D()
  const spark = bullet.add(new Node2D())
  tree.physicsFrame.once(() => {
    scene.add(bullet)
    Hitboxes.of(tree).inRadius(v(0, 0), 1)
    scene.add(scene.remove(pooled))
    hidden.visible = true
    bullet.position = v(900, 300)
    pooled.x = hidden.x = spark.x = 500
  })
  const { at } = frame(0.5)
  expect([at(bullet), at(spark), at(pooled), at(hidden)]).toEqual([v(900, 300), v(1400, 300), v(502, 0), v(502, 0)])
  frame(0.5)
  expect(frame(0.5).at(pooled).x).toBe(503)
})

test.each(Object.keys(cameras))(
  'one call covers a teleport, with the children and a camera %s the hero',
  async (kind) => {
    const { scene, tree, frame } = await display()
    const hero = scene.add(new Mover(walk))
    const pet = hero.add(new Mover(walk))
    const badge = cameras[kind](hero).add(new Node2D())
    frame(2)
    tree.physicsFrame.once(() => {
      hero.resetInterpolation()
      hero.x = 5000
      pet.x = -100
    })
    const { at, onScreen } = frame(0.5)
    expect([at(hero).x, at(pet).x, at(badge).x, onScreen(hero).x]).toEqual([5002, 4904, 5002, 640])
  },
)

test('a branch can opt out, and a new node in its place does not', async () => {
  const { scene, frame } = await display()
  const branch = scene.add(new Node2D({ physicsInterpolation: false }))
  const piece = branch.add(new Mover(walk))
  expect([frame(0.5).at(piece).x, branch.physicsInterpolation]).toEqual([2, false])
  branch.free()
  expect([new Node2D(), new Node2D()].map((node) => node.physicsInterpolation)).toEqual([true, true])
})

test.each(seeds(8))('random branches are drawn as their local transforms blend, seed %d', async (seed) => {
  const random = new Random(seed)
  const spread = (size: number) => (random.float() * 2 - 1) * size
  const { scene, tree, frame } = await display()
  const other = await display()
  other.scene.add(new Mover(walk))
  const local = ({ x, y, rotation, skew, scale }: Node2D) => [x, y, rotation, skew, scale.x, scale.y]
  const before = new Map<Node2D, number[]>()
  const shuffle = (node: Node2D) => {
    before.set(node, local(node))
    if (random.float() < 0.4) node.position = v(spread(100), spread(100))
    if (random.float() < 0.3) node.rotation += spread(2)
    if (random.float() < 0.1) Hitboxes.of(tree).nearest(v(0, 0))
    if (random.float() < 0.1) node.skew = spread(0.4)
    if (random.float() < 0.2) node.scale = v(Math.sign(node.scale.x) * (1 + spread(0.5)), 1 + spread(0.5))
  }
  const nodes: Node2D[] = []
  for (let i = 0; i < 15; i++) {
    const parent = nodes[Math.floor(spread(i))] ?? scene
    nodes.push(parent.add(new Mover(shuffle, { scale: v(i % 3 ? 1 : -1, 1) })))
  }
  let time = 0
  for (let i = 0; i < 60; i++) {
    const length = random.float() * 1.5
    const drawn = frame(length)
    other.frame(0.3)
    time += length
    const lead = tree.physicsStepCount - time
    const expected = (node): Transform2D => {
      if (node === scene) return Transform2D.IDENTITY
      const [x, y, rotation, skew, sx, sy] = local(node).map((to, k) => to - (to - before.get(node)[k]) * lead)
      return expected(node.parent).mul(Transform2D.compose(v(x, y), rotation, v(sx, sy), skew))
    }
    for (const node of nodes) {
      const { a, b, c, d, tx, ty } = expected(node)
      expect([...drawn.axesOf(node), drawn.at(node).x, drawn.at(node).y]).toEqual(near(a, b, c, d, tx, ty))
    }
  }
})
