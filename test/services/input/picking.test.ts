import { Camera2D, CanvasLayer, INPUT_PIPELINE, Node2D, rect, v } from 'ironbark'
import { expect, test } from 'vitest'
import { box, inputGame, Listener, watch } from './support.ts'

const ON = v(200, 200)
const OFF = v(600, 600)

async function boxGame() {
  const made = await inputGame()
  const names = (point = ON) => made.input.nodesAt(point).map((node) => node.name)
  return { ...made, names, a: watch(made.scene.add(box({ name: 'a' })), made.log) }
}

test('a tap enters, presses, releases, clicks and exits; the mouse stays', async () => {
  const { player, frame } = await boxGame()
  player.tap(ON)
  expect(frame()).toEqual(['a entered', 'a down', 'a up', 'a clicked', 'a exited'])
  player.click(ON)
  player.click(ON, 'MouseRight')
  expect(frame()).toEqual(['a entered', 'a down', 'a up', 'a clicked', 'a down', 'a up'])
})

test('a pressed node keeps the pointer, and a release elsewhere is no click', async () => {
  const { player, frame, scene, log } = await boxGame()
  watch(scene.add(box({ name: 'b', position: OFF })), log)
  player.mouseDown(ON)
  player.mouseMove(OFF)
  player.mouseUp()
  expect(frame()).toEqual(['a entered', 'a down', 'a exited', 'a moved', 'a up', 'b entered'])
})

test.each([
  ['hidden', ({ a }) => (a.visible = false)],
  ['paused', ({ tree }) => (tree.paused = true)],
  ['removed', ({ scene, a }) => scene.remove(a)],
])('a press that is %s ends with no click', async (_, interrupt) => {
  const made = await boxGame()
  made.player.touchDown(ON)
  made.frame()
  interrupt(made)
  expect(made.frame()).toEqual(['a canceled', 'a exited'])
  made.player.touchUp()
  expect(made.frame()).toEqual([])
})

test('a cancelled touch is no click', async () => {
  const { player, frame } = await boxGame()
  player.touchDown(ON)
  player.touchCancel()
  expect(frame()).toEqual(['a entered', 'a down', 'a canceled', 'a exited'])
})

test('a node may free itself as it is pressed', async () => {
  const { a, player, frame } = await boxGame()
  a.pointerDown.connect(() => a.free())
  player.click(ON)
  expect(frame()).toEqual(['a entered', 'a down'])
})

test('a release that a script handles cancels the press', async () => {
  const { scene, player, frame, input } = await boxGame()
  scene.add(new Listener('thief', [])).onInput = (event) => event.type === 'pointerUp' && input.setHandled()
  player.click(ON)
  expect(frame()).toEqual(['a entered', 'a down', 'a canceled'])
})

test('hover follows nodes and the GUI under a still mouse', async () => {
  const { a, player, frame, tree } = await boxGame()
  player.mouseMove(OFF)
  expect(frame()).toEqual([])
  a.position = OFF
  expect(frame()).toEqual(['a entered'])
  tree.get(INPUT_PIPELINE).gui.add({ handle: () => false, covers: () => true })
  expect(frame()).toEqual(['a exited'])
})

test('layers outrank z, z outranks tree order, and the camera moves only the world', async () => {
  const { scene, log, names, a } = await boxGame()
  const hud = scene.add(new CanvasLayer())
  watch(hud.add(box({ name: 'hud', zIndex: -5 })), log)
  watch(scene.add(box({ name: 'b' })), log)
  scene.add(box({ name: 'deaf' }))
  expect(names()).toEqual(['hud', 'b', 'a'])
  a.zIndex = 9
  expect(names()).toEqual(['hud', 'a', 'b'])
  const camera = scene.add(new Camera2D({ position: ON }))
  expect([names(), names(v(640, 360))]).toEqual([['hud'], ['a', 'b']])
  hud.visible = false
  a.visibilityLayers = 2
  camera.visibilityMask = 1
  expect([names(), names(v(640, 360))]).toEqual([[], ['b']])
})

test('signals give the point on the screen, in the layer and in the node', async () => {
  const { scene, a, player, game } = await boxGame()
  scene.add(new Camera2D({ position: ON }))
  a.scale = v(2, 2)
  const seen = []
  a.clicked.connect((info) => seen.push(info))
  player.tap(v(660, 350), 3)
  game.step()
  expect(seen).toEqual([{ pointer: 3, button: 0, screen: v(660, 350), global: v(220, 190), local: v(10, -5) }])
})

test('what children draw counts for a node, unless it has a hit area', async () => {
  const { scene, log, names } = await boxGame()
  const group = watch(scene.add(new Node2D({ name: 'group', position: OFF })), log)
  group.add(new Node2D()).add(box({ x: 0, y: 0 }))
  expect(names(OFF)).toEqual(['group'])
  group.hitArea = rect(-410, -410, 20, 20)
  expect([names(OFF), names()]).toEqual([[], ['group', 'a']])
  group.zIndex = -1
  expect(names()).toEqual(['a', 'group'])
  group.visible = false
  expect(names()).toEqual(['a'])
})

test('hits match a plain model among turned, skewed and mirrored sprites', async () => {
  const { scene, tree, input, log } = await inputGame()
  const between = (low: number, high: number) => low + tree.rng.float() * (high - low)
  const sprites = Array.from({ length: 203 }, (_, i) => {
    const pose = {
      rotation: between(0, 7),
      skew: between(-1, 1),
      scale: v(between(-2, 2), i % 50 ? between(-2, 2) : 0),
    }
    const options = { ...pose, x: between(0, 400), y: between(0, 400), zIndex: i % 3, flipH: i % 2 === 0 }
    return watch(scene.add(box(options, 80, 20)), log, ['clicked'])
  })
  const frontToBack = [...sprites].sort((a, b) => a.zIndex - b.zIndex).reverse()
  let hits = 0
  for (let i = 0; i < 200; i++) {
    const point = v(between(0, 400), between(0, 400))
    const expected = frontToBack.filter((node) => node.scale.y !== 0 && node.getRect().hasPoint(node.toLocal(point)))
    expect(input.nodesAt(point).map((node) => node.name)).toEqual(expected.map((node) => node.name))
    expect(input.nodeAt(point)).toBe(expected[0] ?? null)
    hits += expected.length
  }
  expect(hits).toBeGreaterThan(100)
})

test('of two y-sorted sprites at one height the later takes the click, while others come and go', async () => {
  const { scene, tree, player, log, frame } = await inputGame()
  scene.ySort = true
  const add = (name: string, y: number) => watch(scene.add(box({ name, y })), log, ['clicked'])
  const lower = add('lower', 210)
  lower.visible = false
  add('earlier', 200)
  add('later', 200)
  const crowd = Array.from({ length: 200 }, () => scene.add(box()))
  for (let i = 0; i < 300; i++) {
    crowd.shift().free()
    crowd.push(scene.add(box()))
    for (const other of crowd) other.y = 200 + (tree.rng.float() - 0.5) * 2000
    player.click(ON)
    expect(frame()).toEqual(['later clicked'])
  }
  lower.visible = true
  player.click(ON)
  expect(frame()).toEqual(['lower clicked'])
  scene.ySort = false
  player.click(ON)
  expect(frame()).toEqual(['later clicked'])
})
