import { Camera2D, createGame, Node, Scene, Sprite2D, Texture, v } from 'ironbark'
import { expect, test, vi } from 'vitest'
import { codeOf, liveSlots, namesOf, setUp } from '../../core/scene/support.ts'
import { Screen } from '../../graphics/draw-lists/screen.ts'

test('autoloads come before the first scene, and the viewport is 1280 x 720', async () => {
  class Music extends Node {}
  class Level extends Scene {}
  const { game, tree } = await setUp({ main: Level, autoloads: [Music] })
  expect([namesOf(tree.root.children), tree.viewport.size]).toEqual(['Music Level', v(1280, 720)])
  expect(game.scene).toBeInstanceOf(Level)
})

test.for([
  ['UNKNOWN_OPTION', { scene: Scene }],
  ['INVALID_ARGUMENT', { main: Node }],
  ['INVALID_ARGUMENT', { kernel: 'native' }],
  ['INVALID_ARGUMENT', { viewport: { width: 0 } }],
])('bad options give %s (case %#)', async ([code, options]) => {
  await expect(createGame(options as never)).rejects.toMatchObject({ code })
})

test('a first scene that throws leaves nothing running', async () => {
  class Broken extends Scene {
    override ready() {
      throw new Error('broken scene')
    }
  }
  const [slots, stop] = [liveSlots(), vi.fn()]
  await expect(createGame({ main: Broken, modules: [{ name: 'm', stop: { core: stop } }] })).rejects.toThrow('broken')
  expect(stop).toHaveBeenCalledOnce()
  expect(liveSlots()).toBeLessThanOrEqual(slots)
})

test('two games share neither time, pause, groups, queues nor pictures', async () => {
  const [one, two] = [await setUp(), await setUp()]
  const texture = Texture.fromImage({ width: 4, height: 4 })
  const [a, b] = [one, two].map(({ scene, spy }) => scene.add(spy('node', {}, { groups: ['g'] })))
  const sprite = b.add(new Sprite2D({ texture }))
  const screens = [new Screen(one.tree), new Screen(two.tree)]
  const quadCounts = () => screens.map((screen) => screen.draw().length)
  a.queueFree()
  one.tree.paused = true
  two.game.step(2)
  expect([one.take('process'), two.take('process')]).toEqual(['', 'node:process node:process'])
  expect([a.isFreed, one.tree.time, one.tree.getNodesInGroup('g'), quadCounts()]).toEqual([false, 0, [a], [0, 1]])

  sprite.reparent(one.scene)
  two.game.destroy()
  one.game.step()
  expect([a.isFreed, b.isFreed, sprite.tree, screens[0].draw().length]).toEqual([true, true, one.tree, 1])
})

test('a script cannot step the game, and its destroy waits for the end of the frame', async () => {
  const { game, scene, spy, take } = await setUp()
  const codes = []
  scene.add(spy('a', { process: () => [codes.push(codeOf(() => game.step())), game.destroy()] }))
  scene.add(spy('b'))
  game.step(5)
  expect(take('process', 'exit')).toBe('a:process b:process b:exit a:exit')
  expect([...codes, codeOf(() => game.step())]).toEqual(['REENTRANT_STEP', 'GAME_DESTROYED'])
})

test('what exit callbacks add and queue while the game ends is freed too', async () => {
  const { game, tree, scene, spy, take } = await setUp()
  const late = spy('late')
  scene.add(spy('a', { exit: () => tree.root.add(late).queueFree() }))
  take()
  game.destroy()
  expect([take('enter', 'PREDELETE'), late.isFreed]).toEqual(['a:PREDELETE late:PREDELETE', true])
})

test('the first camera is current and centres the view, and the next takes over from it', async () => {
  const { tree, scene } = await setUp()
  const first = scene.add(new Camera2D({ position: v(100, 50), zoom: 2 }))
  const second = scene.add(new Camera2D())
  expect(tree.viewport.worldToScreen(v(110, 50))).toEqual(v(660, 360))
  first.free()
  expect([second.isCurrent, tree.viewport.screenToWorld(v(0, 0))]).toEqual([true, v(-640, -360)])
})

test('a script’s rejection is thrown by its own game', async () => {
  const [one, two] = [await setUp(), await setUp()]
  one.scene.add(Object.assign(new Node(), { ready: () => Promise.reject(new Error('late')) }))
  await Promise.resolve()
  expect(() => two.game.step()).not.toThrow()
  expect(() => one.game.step()).toThrow('late')
})
