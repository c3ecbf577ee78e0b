import { loadBindings, pressedControl, resetBindings, saveBindings, v } from 'ironbark'
import { expect, test } from 'vitest'
import { inputGame, Listener } from './support.ts'

const code = (code: string) => expect.objectContaining({ code })

async function edgeGame() {
  const made = await inputGame()
  const { tree, input, log } = made
  const look = (where: string) => () => {
    if (input.isActionJustPressed('jump')) log.push(`${where} press`)
    if (input.isActionJustReleased('jump')) log.push(`${where} release`)
  }
  tree.processFrame.connect(look('frame'))
  tree.physicsFrame.connect(look('step'))
  return made
}

test('state changes at the start of the next frame', async () => {
  const { input, player, game } = await inputGame()
  player.keyDown('KeyA')
  expect(input.isKeyDown('KeyA')).toBe(false)
  game.step()
  expect([input.isKeyDown('KeyA'), input.isActionPressed('left'), input.getAxis('left', 'right')]).toEqual([
    true,
    true,
    -1,
  ])
})

test.each([
  ['a frame with no step', 1 / 240, ['frame press', 'frame release', 'step press', 'step release']],
  ['a frame with two steps', 2 / 60, ['step press', 'step release', 'frame press', 'frame release']],
])('one frame and one step see a tap that comes in %s', async (_, seconds, expected) => {
  const { game, player, log } = await edgeGame()
  // A step runs as soon as time enters it, so the first frame always has one.
  game.advance(seconds)
  player.tapKey('Space')
  for (let i = 0; i < 12; i++) game.advance(seconds)
  expect(log).toEqual(expected)
})

test('an action with two controls is pressed by the first and released by the last, whatever repeats', async () => {
  const { player, frame } = await edgeGame()
  player.keyDown('Space')
  expect(frame()).toEqual(['step press', 'frame press'])
  player.keyDown('Space')
  player.keyDown('KeyW')
  player.keyUp('Space')
  expect(frame()).toEqual([])
  player.keyUp('KeyW')
  expect(frame()).toEqual(['step release', 'frame release'])
})

test('strength starts at the dead zone, and a vector has a round one', async () => {
  const { input, player, game } = await inputGame()
  const push = (right: number, down: number) => {
    player.gamepad('PadLeftStickRight', right)
    player.gamepad('PadLeftStickDown', down)
    game.step()
    return input.getVector('left', 'right', 'up', 'down')
  }
  expect(push(0.1, 0.1)).toEqual(v(0, 0))
  expect(input.isActionPressed('right')).toBe(false)
  expect(push(0.6, 0).x).toBeCloseTo(0.5)
  expect(input.getActionStrength('right')).toBeCloseTo(0.5)
  expect(push(0.9, 0.1).angle()).toBeCloseTo(Math.atan2(0.1, 0.9))
  expect(push(1, 1).length()).toBeCloseTo(1)
})

test('a binding can name one gamepad, and a disconnection releases only what that one held', async () => {
  const { input, player, game } = await inputGame({ input: { actions: { one: ['PadA@0'], two: ['PadA@1'] } } })
  const held = () => (game.step(), ['one', 'two'].filter((action) => input.isActionPressed(action)))
  player.gamepad('PadA', 1, 1)
  expect(held()).toEqual(['two'])
  player.gamepad('PadA', 1, 0)
  input.push({ type: 'gamepadDisconnected', gamepad: 1 })
  expect(held()).toEqual(['one'])
  expect([...input.gamepads]).toEqual([0])
})

test('each turn of the wheel is a press and a release', async () => {
  const { input, player, game } = await inputGame({ input: { actions: { next: ['WheelDown'] } } })
  for (const delta of [100, 100, -100]) {
    player.wheel(delta)
    game.step()
    expect([input.isActionJustPressed('next'), input.isActionPressed('next')]).toEqual([delta > 0, false])
  }
})

test('a callback can tell which event pressed and released an action', async () => {
  const { input, player, game, scene } = await inputGame()
  const seen = []
  scene.add(new Listener('a', [])).onInput = (event) =>
    seen.push([input.isActionPress(event, 'jump'), input.isActionRelease(event, 'jump'), pressedControl(event)])
  player.keyDown('Space')
  player.tapKey('Space')
  game.step()
  expect(seen).toEqual([
    [true, false, 'Space'],
    [false, false, null],
    [false, true, null],
  ])
})

test('rebinding releases the old control, and waits for a fresh press of the new one', async () => {
  const { input, player, frame } = await edgeGame()
  player.keyDown('Space')
  player.keyDown('KeyJ')
  frame()
  input.setBindings('jump', ['KeyJ'])
  player.keyDown('KeyJ')
  expect(frame()).toEqual(['step release', 'frame release'])
  player.keyUp('KeyJ')
  player.keyDown('KeyJ')
  expect(frame()).toEqual(['step press', 'frame press'])
})

test('saved bindings hold only the changes, and a bad save changes nothing', async () => {
  const first = await inputGame()
  first.input.setBindings('jump', ['KeyJ'])
  const saved = JSON.parse(JSON.stringify(saveBindings(first.input)))
  expect(saved).toEqual({ version: 1, actions: { jump: ['KeyJ'] } })

  const { input } = await inputGame()
  loadBindings(input, { ...saved, actions: { ...saved.actions, retired: ['KeyQ'] } })
  for (const bad of [
    null,
    { version: 2, actions: {} },
    { version: 1 },
    { version: 1, actions: { jump: [], fire: [7] } },
  ]) {
    expect(() => loadBindings(input, bad as never)).toThrow(code('INVALID_ARGUMENT'))
  }
  expect(input.getBindings('jump')).toEqual(['KeyJ'])
  resetBindings(input)
  expect(input.getBindings('jump')).toEqual(['Space', 'KeyW', 'PadA'])
})

test('mistakes are refused by name', async () => {
  const { input, player } = await inputGame()
  expect(() => input.isActionPressed('jmup')).toThrow(/no action "jmup". Did you mean "jump"/)
  expect(() => player.pressAction('fly')).toThrow(code('UNKNOWN_ACTION'))
  expect(() => player.mouseMove(v(NaN, 0))).toThrow(code('NOT_FINITE'))
  expect(() => input.isKeyDown('a' as never)).toThrow(/like "KeyA"/)
  await expect(inputGame({ input: { actions: { go: ['W' as never] } } })).rejects.toThrow(/like "KeyA"/)
  await expect(inputGame({ input: { action: {} } as never })).rejects.toThrow(code('UNKNOWN_OPTION'))
})
