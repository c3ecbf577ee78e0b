import { CanvasLayer, type InputEvent, Node, Node2D, rect, v } from 'ironbark'
import { Button, CheckBox, Control, Panel, ScrollContainer, Slider, VBoxContainer } from 'ironbark/ui'
import { describe, expect, test } from 'vitest'
import { counter, fill, middleOf, uiGame } from './support.ts'

const [ON, OFF] = [v(150, 120), v(900, 600)]
const PLACE = { position: v(100, 100), size: v(200, 50) }

async function buttonGame() {
  const made = await uiGame()
  const button = made.layer.add(new Button(PLACE))
  return { ...made, button, presses: counter(button.pressed) }
}

test('a click presses a button, and neither scripts nor nodes in the world hear of it', async () => {
  const { game, player, frame, button, presses } = await buttonGame()
  const [clicks, ground] = [button, game.scene.add(new Node2D({ hitArea: rect(0, 0, 1280, 720) }))].map((node) =>
    counter(node.clicked),
  )
  player.click(ON)
  player.click(ON, 'MouseRight')
  player.tap(ON)
  expect([frame(), presses.count, clicks.count, ground.count]).toEqual([[], 2, 2, 0])
  player.click(OFF)
  expect(frame()).toContain('pointerUp')
  expect([presses.count, ground.count, button.hasFocus]).toEqual([2, 1, false])
})

test('a press belongs to where it began', async () => {
  const { player, frame, button, presses } = await buttonGame()
  player.mouseDown(ON)
  expect([frame(), button.isHeld]).toEqual([[], true])
  player.mouseMove(OFF)
  expect([frame(), button.isHeld]).toEqual([[], false])
  player.mouseUp()
  expect(frame()).toEqual([])
  player.mouseDown()
  player.mouseMove(ON)
  player.mouseUp()
  expect([frame(), presses.count]).toEqual([['pointerDown', 'pointerMove', 'pointerUp'], 0])
})

test.each(['cancelled', 'hidden', 'paused', 'disabled', 'removed'])(
  'a touch that is %s clicks nothing',
  async (how) => {
    const { tree, layer, player, frame, button, presses } = await buttonGame()
    const clicks = counter(button.clicked)
    player.touchDown(ON)
    frame()
    if (how === 'cancelled') player.touchCancel()
    if (how === 'removed') layer.remove(button)
    button.visible = how !== 'hidden'
    button.disabled = how === 'disabled'
    tree.paused = how === 'paused'
    frame()
    if (how !== 'cancelled') player.touchUp()
    expect([frame(), presses.count, clicks.count, button.isHeld]).toEqual([[], 0, 0, false])
  },
)

test('a release that a script takes first ends the press', async () => {
  const { layer, tree, player, frame, button, presses } = await buttonGame()
  class Thief extends Node {
    override input({ type }: InputEvent) {
      if (type === 'pointerUp') tree.input.setHandled()
    }
  }
  layer.add(new Thief())
  player.click(ON)
  frame()
  expect([button.isHeld, presses.count]).toEqual([false, 0])
})

test('fingers work separate controls at once, and one control only once', async () => {
  const { layer, player, frame, presses } = await buttonGame()
  const check = layer.add(new CheckBox({ position: v(500, 100) }))
  player.touchDown(ON, 1)
  player.touchDown(middleOf(check), 2)
  player.touchDown(ON, 3)
  player.touchDown(OFF, 4)
  for (const finger of [3, 1, 2, 4]) player.touchUp(finger)
  expect([frame(), presses.count, check.buttonPressed]).toEqual([['pointerDown', 'pointerUp'], 1, true])
})

test('a pause menu works while the controls under it rest', async () => {
  const { layer, tree, player, frame, presses } = await buttonGame()
  const resume = layer.add(new Button({ x: 500, processMode: 'whenPaused' }))
  resume.pressed.connect(() => (tree.paused = false))
  tree.paused = true
  player.click(ON)
  player.click(middleOf(resume))
  player.click(ON)
  frame()
  expect([tree.paused, presses.count]).toEqual([false, 1])
})

test('mouse filters, and the order of drawing, decide who is hit', async () => {
  const { game, layer, player, frame, button, presses } = await buttonGame()
  const cover = layer.add(new Control(PLACE))
  const click = () => (player.tap(ON), [frame().length, presses.count])
  expect(click()).toEqual([0, 0])
  cover.mouseFilter = 'pass'
  expect(click()).toEqual([2, 0])
  cover.mouseFilter = 'ignore'
  expect(click()).toEqual([0, 1])
  button.add(new Control({ anchorPreset: 'fullRect', mouseFilter: 'pass' }))
  cover.mouseFilter = 'stop'
  cover.zIndex = -1
  expect(click()).toEqual([0, 2])
  const above = game.scene.add(new CanvasLayer({ layer: 2, scale: v(2, 2) }))
  above.add(new Panel({ size: v(80, 80) }))
  expect(click()).toEqual([0, 2])
  above.visible = false
  expect(click()).toEqual([0, 3])
})

test('a listener may free the menu that it was called from', async () => {
  const { layer, player, frame } = await uiGame()
  const check = new CheckBox()
  const menu = layer.add(fill(new VBoxContainer(), check))
  check.toggled.connect(() => menu.free())
  player.click(middleOf(check))
  expect([frame(), frame(), check.isFreed]).toEqual([[], [], true])
})

test('a slider follows a drag past its ends, and a cancelled touch puts it back', async () => {
  const { layer, player, frame } = await uiGame()
  const slider = layer.add(new Slider({ size: v(230, 30) }))
  const values: number[] = []
  slider.valueChanged.connect((value) => values.push(value))
  player.mouseDown(v(65, 15))
  player.mouseMove(v(900, 400))
  player.mouseUp()
  player.touchDown(v(115, 15))
  player.touchCancel()
  frame()
  expect(values).toEqual([25, 100, 50, 100])
})

describe('a scroll container', () => {
  async function listGame() {
    const made = await uiGame({ theme: { separationY: 0 } })
    const buttons = Array.from({ length: 20 }, () => new Button({ minSize: v(0, 50) }))
    const list = new ScrollContainer({ size: v(300, 200), scrollModeX: 'disabled' })
    made.layer.add(fill(list, fill(new VBoxContainer(), ...buttons)))
    const pressed: number[] = []
    buttons.forEach((button, index) => button.pressed.connect(() => pressed.push(index)))
    return { ...made, list, buttons, pressed }
  }

  test('turns with the wheel, and what it hides cannot be clicked', async () => {
    const { player, frame, list, pressed } = await listGame()
    player.mouseMove(v(50, 25))
    player.wheel(120)
    player.click()
    expect([frame(), list.scrollPosition.y, pressed]).toEqual([[], 120, [2]])
    player.click(v(50, 300))
    expect(frame()).toContain('pointerDown')
    expect(pressed).toEqual([2])
  })

  test('takes a dragging finger from a button, and glides on after it', async () => {
    const { player, frame, list, pressed } = await listGame()
    player.touchDown(v(50, 180))
    for (const y of [160, 140, 120, 100]) {
      player.touchMove(v(50, y))
      frame()
    }
    expect(list.scrollPosition.y).toBe(60)
    player.touchUp()
    for (let i = 0; i < 60; i++) frame()
    const rest = list.scrollPosition.y
    frame()
    expect(rest).toBeGreaterThan(150)
    expect([list.scrollPosition.y, pressed]).toEqual([rest, []])
  })

  test('stops gliding at a touch, which presses nothing', async () => {
    const { player, frame, list, pressed } = await listGame()
    player.touchDown(v(50, 180))
    for (const y of [160, 120]) player.touchMove(v(50, y))
    frame()
    player.touchUp()
    frame()
    const caughtAt = list.scrollPosition.y
    player.tap(v(50, 100))
    frame()
    frame()
    expect([list.scrollPosition.y, pressed]).toEqual([caughtAt, []])
  })

  test('leaves a sideways drag to a slider, and undoes what an upward one did to it', async () => {
    const { player, frame, list } = await listGame()
    const slider = new Slider()
    list.getChild(0).moveChild(list.getChild(0).add(slider), 0)
    for (const [to, expected] of [
      [v(141, 0), [0, 0]],
      [v(290, 40), [100, 0]],
    ] as const) {
      player.touchDown(v(141, 15))
      player.touchMove(to)
      player.touchUp()
      frame()
      expect([slider.value, list.scrollPosition.y]).toEqual(expected)
    }
  })

  test('follows its thumb', async () => {
    const { player, frame, list } = await listGame()
    player.mouseDown(v(295, 10))
    player.mouseMove(v(400, 90))
    frame()
    expect(list.scrollPosition.y).toBe(400)
  })

  test('follows the focus to the end of the list before that leaves it', async () => {
    const { layer, player, frame, list, buttons } = await listGame()
    const ok = layer.add(new Button({ y: 205 }))
    buttons[0].grabFocus()
    for (let i = 0; i < 6; i++) player.tapKey('ArrowDown')
    frame()
    expect([buttons[6].hasFocus, list.scrollPosition.y]).toEqual([true, 154])
    ok.grabFocus()
    player.tapKey('ArrowDown')
    frame()
    expect(ok.hasFocus).toBe(true)
  })
})
