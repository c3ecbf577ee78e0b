import { INPUT_PIPELINE, InputDevices, type Module, Node, pressedControl, TouchButton, v } from 'ironbark'
import { expect, test } from 'vitest'
import { box, inputGame, Listener, watch } from './support.ts'

const ORDER = ['c input', 'b input', 'a input', 'gui', 'c unhandled', 'b unhandled', 'a unhandled', 'box down']

async function stagedGame() {
  const made = await inputGame()
  const { scene, tree, log } = made
  const a = scene.add(new Listener('a', log))
  const b = a.add(new Listener('b', log))
  const c = scene.add(new Listener('c', log))
  const gui = { takes: false, handle: () => (log.push('gui'), gui.takes), covers: () => false }
  tree.get(INPUT_PIPELINE).gui.add(gui)
  watch(scene.add(box({ name: 'box' })), log, ['pointerDown'])
  made.player.mouseDown(v(200, 200))
  return { ...made, a, b, c, gui }
}

test('each stage ends before the next, in reverse tree order whatever the priority', async () => {
  const { frame, a } = await stagedGame()
  a.processPriority = 9
  expect(frame()).toEqual(ORDER)
})

test.each(['b input', 'gui', 'b unhandled'])('handling in "%s" stops the rest, but not polling', async (last) => {
  const { frame, b, gui, input } = await stagedGame()
  if (last === 'gui') gui.takes = true
  else b[last === 'b input' ? 'onInput' : 'onUnhandled'] = () => input.setHandled()
  expect(frame()).toEqual(ORDER.slice(0, ORDER.indexOf(last) + 1))
  expect(input.isActionPressed('fire')).toBe(true)
})

test('a node that leaves or joins during a stage is skipped until the next', async () => {
  const { frame, a, b, c, log } = await stagedGame()
  c.onInput = () => {
    a.add(a.remove(b))
    c.add(new Listener('d', log))
  }
  expect(frame()).toEqual(['c input', 'a input', 'gui', 'd unhandled', ...ORDER.slice(4)])
})

test('a callback that throws keeps the event from nobody', async () => {
  const { game, c, log } = await stagedGame()
  c.onInput = () => {
    throw new Error('broken')
  }
  expect(() => game.step()).toThrow('broken')
  expect(log).toEqual(ORDER)
})

test('a child added to a paused branch gets no input, while a menu that always runs does', async () => {
  const { scene, tree, player, log, game } = await inputGame()
  const branch = scene.add(new Node())
  scene.add(new Listener('menu', log)).processMode = 'always'
  tree.paused = true
  branch.add(new Listener('child', log))
  for (let i = 0; i < 30; i++) {
    player.keyDown('Space')
    game.step()
  }
  expect(new Set(log)).toEqual(new Set(['menu input', 'menu unhandled']))
})

test('a callback that pushes an event for each one that it gets does not hang the frame', async () => {
  const { scene, player, log, frame } = await inputGame()
  scene.add(new Listener('echo', log)).onInput = () => player.pressAction('jump')
  player.keyDown('KeyE')
  expect(frame().filter((line) => line === 'echo input')).toHaveLength(2)
})

test("a module's device is polled before dispatch, and stopped with the game", async () => {
  let stopped = false
  const pedal: Module = {
    name: 'pedal',
    start: {
      servers: (context) =>
        context.register(InputDevices, 'pedal', (port) => {
          port.onPoll(() => port.emit({ type: 'control', control: 'Pedal' as never, value: 0.6 }))
          port.onStop(() => (stopped = true))
        }),
    },
  }
  const actions = { go: { bindings: ['Pedal' as never], deadZone: 0 } }
  const { game, input } = await inputGame({ modules: [pedal], input: { actions } })
  game.step()
  expect(input.getActionStrength('go')).toBe(0.6)
  game.destroy()
  expect(stopped).toBe(true)
})

test('tapped events replay through JSON, with live input muted and derived events not doubled', async () => {
  async function play(tap, act) {
    const { tree, scene, player, game } = await inputGame()
    const seen = []
    tree.get(INPUT_PIPELINE).tap = tap
    scene.add(new TouchButton({ action: 'jump' }))
    scene.add(new Listener('a', [])).onInput = (event) => seen.push([tree.frameCount, event.type])
    act(player)
    game.step(2)
    return seen
  }
  const tape = []
  const recorded = await play(
    (events) => (tape.push(JSON.stringify(events)), events),
    (player) => player.touchDown(v(0, 0)),
  )
  expect(recorded).toEqual([
    [1, 'pointerDown'],
    [1, 'action'],
  ])
  const replayed = await play(
    () => JSON.parse(tape.shift()),
    (player) => player.keyDown('KeyA'),
  )
  expect(replayed).toEqual(recorded)
})

test('a stick whose push an input callback handles is kept from the later stages until it is at rest', async () => {
  const { scene, input, player, log, frame } = await inputGame()
  scene.add(new Listener('a', log)).onInput = (event) => input.isActionPress(event, 'right') && input.setHandled()
  const unhandled = (...values: number[]) =>
    values.filter((value) => (player.gamepad('PadLeftStickRight', value), frame().includes('a unhandled')))
  expect(unhandled(0.1, 0.3, 0.6, 1, 0.4, 0.15, 0)).toEqual([0.1, 0.15, 0])
})

test('one push of a stick answers one rebinding prompt, and does not trigger the action', async () => {
  const { scene, input, player, log, frame } = await inputGame()
  const prompts = ['jump', 'fire']
  scene.add(new Listener('a', log)).onInput = (event) => {
    const control = pressedControl(event)
    if (control && prompts.length > 0) input.setBindings(prompts.shift(), [control])
  }
  const jumps = (...values: number[]) =>
    values.map((value) => (player.gamepad('PadRightStickUp', value), frame(), input.isActionPressed('jump')))
  expect([jumps(0.3, 0.6, 0.9, 1, 0.4, 0), prompts]).toEqual([Array(6).fill(false), ['fire']])
  expect(jumps(0.4)).toEqual([true])
})
