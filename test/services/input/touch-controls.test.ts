import { Camera2D, CanvasLayer, TouchButton, TouchStick, v } from 'ironbark'
import { expect, test } from 'vitest'
import { box, inputGame, Listener, watch } from './support.ts'

async function touchGame() {
  const made = await inputGame()
  const hud = made.scene.add(new CanvasLayer())
  const stick = hud.add(new TouchStick({ x: 200, y: 500, actions: ['left', 'right', 'up', 'down'] }))
  hud.add(new TouchButton({ x: 1000, y: 500, action: 'jump' }))
  const held = () => (made.game.step(), ['left', 'right', 'jump'].filter((name) => made.input.isActionPressed(name)))
  return { ...made, hud, stick, held }
}

test('the stick acts in the frame of the touch, follows it past its edge, and ignores the camera', async () => {
  const { player, held, input, scene } = await touchGame()
  scene.add(new Camera2D({ x: 5000 }))
  player.touchDown(v(150, 502))
  expect(held()).toEqual(['left'])
  player.touchMove(v(500, 900))
  expect(held()).toEqual(['right'])
  expect(input.getVector('left', 'right', 'up', 'down').isEqualApprox(v(0.6, 0.8))).toBe(true)
})

test('lifting one finger leaves the other, cancelling releases all with no click, and a new tap works', async () => {
  const { player, held, input, scene, log } = await touchGame()
  watch(scene.add(box({ name: 'box' })), log, ['clicked'])
  player.touchDown(v(260, 500), 1)
  player.touchDown(v(1000, 500), 2)
  expect(held()).toEqual(['right', 'jump'])
  player.touchUp(2)
  expect(held()).toEqual(['right'])
  player.touchDown(v(1000, 500), 3)
  player.touchDown(v(200, 200), 4)
  for (const finger of [1, 3, 4]) player.touchCancel(finger)
  expect([held(), input.touches.size, log]).toEqual([[], 0, []])
  player.tap(v(200, 200), 5)
  expect([held(), log]).toEqual([[], ['box clicked']])
})

test('a control keeps its touches from the world, and does not release a key', async () => {
  const { player, held, scene, log } = await touchGame()
  scene.add(new Listener('world', [])).onUnhandled = (event) => 'pointer' in event && log.push(event.type)
  watch(scene.add(box({ name: 'box', x: 1000, y: 500 })), log)
  player.keyDown('Space')
  player.tap(v(1000, 500))
  expect([held(), log]).toEqual([['jump'], []])
})

test.each([
  ['freed', ({ stick }) => stick.free()],
  ['paused', ({ tree }) => (tree.paused = true)],
  ['disabled', ({ stick }) => (stick.processMode = 'disabled')],
  ['in a hidden layer', ({ hud }) => (hud.visible = false)],
  [
    'kept from the release',
    ({ scene, input, player }) => {
      scene.add(new Listener('thief', [])).onInput = () => input.setHandled()
      player.touchUp()
    },
  ],
])('a stick that is %s lets go', async (_, interrupt) => {
  const made = await touchGame()
  made.player.touchDown(v(260, 500))
  expect(made.held()).toEqual(['right'])
  interrupt(made)
  made.game.step()
  expect(made.held()).toEqual([])
})

test('an unknown action is refused as the control enters the tree', async () => {
  const { scene } = await inputGame()
  expect(() => scene.add(new TouchButton({ action: 'fly' }))).toThrow(/no action "fly"/)
})

test('a stick grabs a finger that is down already, and no other', async () => {
  const { player, held, stick } = await touchGame()
  player.touchDown(v(600, 500))
  expect(held()).toEqual([])
  stick.grab(2)
  expect(stick.isHeld).toBe(false)
  stick.grab(1)
  expect(held()).toEqual(['right'])
  player.touchMove(v(100, 500))
  expect(held()).toEqual(['left'])
  player.touchUp()
  expect(held()).toEqual([])
})
