// Pointers hit what the player sees: inside sub-viewports, at the level of detail shown, and menus over on-screen controls.
import {
  Camera2D,
  CanvasLayer,
  LevelOfDetail2D,
  Node2D,
  SubViewport,
  SubViewportContainer,
  TouchButton,
  TouchStick,
  v,
} from 'ironbark'
import { Button, Panel, Slider, ui } from 'ironbark/ui'
import { describe, expect, test } from 'vitest'
import { box, inputGame, watch } from './support.ts'

async function splitScreen() {
  const stage = await inputGame({ modules: [ui()] })
  const half = { width: 640, height: 720 }
  const left = stage.scene.add(new SubViewportContainer({ name: 'left' })).add(new SubViewport(half))
  const right = stage.scene.add(new SubViewportContainer({ x: 640 })).add(new SubViewport({ ...half, world: left }))
  left.add(new Camera2D({ position: v(0, 0) }))
  right.add(new Camera2D({ position: v(0, 0), zoom: 2 }))
  stage.game.step()
  return { ...stage, left, right }
}

describe('in a sub-viewport', () => {
  test('a node is hit through each camera, and a drag stays in the half where it began', async () => {
    const { left, player, game } = await splitScreen()
    const node = left.add(box({ x: 0, y: 0 }))
    const seen: unknown[] = []
    for (const signal of [node.pointerDown, node.pointerMoved])
      signal.connect(({ pointer, global }) => seen.push([pointer, global.x]))
    player.touchDown(v(330, 360), 1)
    player.touchDown(v(1040, 360), 2)
    player.touchDown(v(400, 360), 3)
    player.touchMove(v(960, 360), 1)
    player.touchMove(v(320, 360), 2)
    game.step()
    expect(seen).toEqual([
      [1, 10],
      [2, 40],
      [1, 640],
      [2, -320],
    ])
  })

  test('the container hears what nothing in it takes, and what is past its edge or covered is missed', async () => {
    const { left, right, scene, player, log, frame } = await splitScreen()
    watch(left.parent as Node2D, log, ['clicked'])
    watch(left.add(box({ name: 'edge', x: 320, y: 0 })), log, ['clicked'])
    watch(scene.add(box({ name: 'cover', x: 600, y: 420 })), log, ['clicked'])
    right.world = null
    for (const point of [v(600, 340), v(100, 100), v(660, 340), v(600, 400)]) player.click(point)
    expect(frame()).toEqual(['edge clicked', 'left clicked', 'cover clicked'])
  })

  test('controls take pointers and the focus', async () => {
    const { right, player, game, log, frame } = await splitScreen()
    const hud = right.add(new CanvasLayer())
    const button = hud.add(new Button({ text: 'Go', size: v(100, 50) }))
    const slider = hud.add(new Slider({ y: 200, size: v(400, 30), maxValue: 100 }))
    button.pressed.connect(() => log.push('pressed'))
    player.click(v(50, 25))
    expect(frame()).toEqual([])
    player.click(v(690, 25))
    player.tapKey('Enter')
    expect(frame()).toEqual(['pressed', 'pressed'])
    player.click(v(840, 215))
    game.step()
    expect(slider.value).toBe(50)
  })

  test('a container that shows the world in which it stands is entered once', async () => {
    const { scene, tree, game, input, log } = await inputGame()
    const node = watch(scene.add(box()), log)
    scene.add(new SubViewportContainer()).add(new SubViewport({ width: 640, height: 360, world: tree.root }))
    game.step()
    expect(input.nodesAt(v(200, 200))).toEqual([node])
  })
})

test('only the level of detail for the size is hit, or both within the hysteresis', async () => {
  const { scene, input, log } = await inputGame()
  const castle = scene.add(new LevelOfDetail2D({ x: 200, y: 200, diameter: 100, thresholds: [50, 10] }))
  for (const name of ['near', 'far']) watch(castle.add(box({ name, x: 0, y: 0 })), log)
  const hitAt = (scale) => ((castle.scale = v(scale, scale)), input.nodesAt(v(200, 200)).map(({ name }) => name))
  expect([1, 0.52, 0.3, 0.05].map(hitAt)).toEqual([['near'], ['far', 'near'], ['far'], []])
})

describe.each([
  ['button', () => new TouchButton({ x: 200, y: 200, action: 'jump' })],
  ['stick', () => new TouchStick({ x: 200, y: 200, actions: ['left', 'right'] })],
])('an on-screen %s', (_, make) => {
  test.each([
    ['a panel', () => new Panel({ size: v(400, 400) })],
    ['a listening sprite', () => box()],
  ])('gives way to %s that is drawn over it, and to none under it', async (_, makeMenu) => {
    const { scene, player, log, frame } = await inputGame({ modules: [ui()] })
    const layer = scene.add(new CanvasLayer({ layer: 3 }))
    watch(layer.add(makeMenu()), log, ['pointerDown']).name = 'menu'
    const control = scene.add(new CanvasLayer({ layer: 2 })).add(make())
    player.touchDown(v(210, 210))
    expect([frame(), control.isHeld]).toEqual([['menu down'], false])
    player.touchUp(v(210, 210))
    frame()
    layer.layer = 1
    player.touchDown(v(210, 210))
    expect([frame(), control.isHeld]).toEqual([[], true])
  })

  test('is pressed through its own icon', async () => {
    const { scene, player, log, frame } = await inputGame()
    const control = watch(scene.add(new Node2D()), log).add(make())
    control.add(box({ x: 0, y: 0 }))
    player.touchDown(v(210, 210))
    expect([frame(), control.isHeld]).toEqual([[], true])
  })
})
