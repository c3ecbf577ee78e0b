import { v } from 'ironbark'
import { Button, focusedControl, GridContainer, Slider, VBoxContainer } from 'ironbark/ui'
import { expect, test } from 'vitest'
import { counter, fill, uiGame } from './support.ts'

/** Buttons named a to i, in three rows. */
async function gridGame() {
  const made = await uiGame()
  const buttons = Object.fromEntries('abcdefghi'.split('').map((name) => [name, new Button({ name })]))
  const grid = made.layer.add(fill(new GridContainer({ columns: 3 }), ...Object.values(buttons)))
  const focused = () => focusedControl(made.tree)?.name ?? '-'
  /** Where the focus is after each key. */
  const walk = (...keys: Parameters<typeof made.player.tapKey>[0][]) =>
    keys.map((key) => (made.player.tapKey(key), made.frame(), focused())).join('')
  return { ...made, grid, buttons, focused, walk }
}

test("keys are the game's until Tab or a script focuses a control", async () => {
  const { player, frame, walk } = await gridGame()
  player.tapKey('ArrowDown')
  player.tapKey('Space')
  expect(frame()).toHaveLength(4)
  expect(walk('Tab')).toBe('a')
  player.tapKey('ArrowDown')
  player.tapKey('Space')
  player.tapKey('KeyW')
  expect(frame()).toEqual(['keyDown', 'keyUp'])
})

test('Tab goes round in tree order, past hidden, disabled and click-only controls', async () => {
  const { player, buttons, walk } = await gridGame()
  buttons.b.visible = false
  buttons.c.disabled = true
  buttons.d.focusMode = 'click'
  expect(walk('Tab', 'Tab')).toBe('ae')
  player.keyDown('ShiftLeft')
  expect(walk('Tab', 'Tab')).toBe('ai')
})

test('arrows go by geometry, stop at the edge, and obey chosen neighbours', async () => {
  const { buttons, walk } = await gridGame()
  buttons.a.grabFocus()
  expect(walk('ArrowRight', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowLeft', 'ArrowUp')).toBe('behhgd')
  buttons.e.disabled = true
  expect(walk('ArrowRight')).toBe('f')
  buttons.f.focusNeighbors = { right: buttons.e }
  buttons.e.focusNeighbors = { right: buttons.a }
  expect(walk('ArrowRight')).toBe('a')
})

test('Enter, Space and A press on their release, once, unless the focus has moved', async () => {
  const { player, frame, buttons } = await gridGame()
  const [a, b] = [counter(buttons.a.pressed), counter(buttons.b.pressed)]
  buttons.a.grabFocus()
  player.keyDown('Enter')
  player.keyDown('Enter')
  frame()
  expect([buttons.a.isHeld, a.count]).toEqual([true, 0])
  player.keyUp('Enter')
  player.tapKey('Space')
  player.gamepad('PadA', 1)
  player.gamepad('PadA', 0)
  player.keyDown('Space')
  player.tapKey('Tab')
  player.keyUp('Space')
  expect([frame(), a.count, b.count, buttons.a.isHeld]).toEqual([[], 3, 0, false])
})

test('a stick moves the focus once for each push, and repeats while it is held', async () => {
  const { player, frame, buttons, focused } = await gridGame()
  buttons.a.grabFocus()
  for (const value of [0.4, 0.6, 0.45, 0.9]) player.gamepad('PadLeftStickDown', value)
  for (let i = 0; i < 20; i++) frame()
  expect(focused()).toBe('d')
  for (let i = 0; i < 6; i++) frame()
  expect(focused()).toBe('g')
  player.gamepad('PadLeftStickDown', 0)
  player.gamepad('PadRight', 1)
  frame()
  expect(focused()).toBe('h')
})

test('the focus leaves a control that is hidden, paused or freed, and goes on from a disabled one', async () => {
  const { tree, layer, frame, buttons, focused, walk } = await gridGame()
  const exits = counter(buttons.a.focusExited)
  const endings = [(on: boolean) => (layer.visible = !on), (on: boolean) => (tree.paused = on)]
  for (const end of endings) {
    buttons.a.grabFocus()
    end(true)
    frame()
    expect(focused()).toBe('-')
    end(false)
  }
  expect(exits.count).toBe(2)
  buttons.a.grabFocus()
  buttons.a.disabled = true
  expect(walk('Enter', 'ArrowDown')).toBe('-d')
  buttons.d.free()
  expect(walk('ArrowDown')).toBe('e')
})

test('a dialog traps the focus', async () => {
  const { layer, walk } = await gridGame()
  const [y, n] = ['y', 'n'].map((name) => new Button({ name }))
  layer.add(fill(new VBoxContainer({ position: v(400, 0), trapsFocus: true }), y, n))
  y.grabFocus()
  expect(walk('Tab', 'Tab', 'ArrowLeft')).toBe('nyy')
})

test('a slider takes the arrows along it, and passes on the others', async () => {
  const { layer, walk } = await gridGame()
  const slider = layer.add(new Slider({ name: 's', y: 300, maxValue: 1, step: 0.1 }))
  slider.grabFocus()
  expect(walk('ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft', 'ArrowUp')).toBe('sssssg')
  expect(slider.value).toBe(0.3)
})
