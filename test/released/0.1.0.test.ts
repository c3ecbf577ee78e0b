// The files in 0.1.0/ were stored by that release, from its game.mjs. None of them may ever be edited.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createGame, loadBindings, memoryStorage, packedScene, Replay, simulateInput, v } from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'
import { newGame } from '../core/time/support.ts'
import { Door, input, Level, modules } from './0.1.0/game.mjs'

const assetRoot = join(import.meta.dirname, '0.1.0')
const read = (name: string) => JSON.parse(readFileSync(join(assetRoot, name), 'utf8'))

test('a save of 0.1.0 opens', async () => {
  const backend = memoryStorage()
  for (const [key, text] of Object.entries<string>(read('storage.json'))) backend.setItem(key, text)
  const { tree } = await newGame({ id: 'moth-run', storage: { backend } })
  expect(tree.storage.get('run', null)).toStrictEqual({ name: 'Zoë 勇者', gold: 12.5, seen: [1, 2] })
})

test('bindings of 0.1.0 load', async () => {
  const { game, tree } = await newGame({ input })
  loadBindings(tree.input, read('bindings.json'))
  simulateInput(tree).keyDown('KeyW')
  game.step()
  expect(tree.input.isActionPressed('jump')).toBe(true)
})

test('a packed scene of 0.1.0 opens whole', async () => {
  const { game, tree, scene } = await newGame({ assetRoot, modules: modules() })
  const root = scene.add((await tree.assets.load(packedScene('scene.json'))).instantiate())
  const at = (path: string) => root.getNode(path)

  expect(root).toBeInstanceOf(Door)
  expect(root.target).toBe(at('Hero'))
  expect(root.isInGroup('doors')).toBe(true)
  expect([root.leadsTo, [...root.loot], root.x, root.rotation]).toEqual(['cellar', [['key', 2]], 64, 0.25])

  const [picture, sign, ground] = ['Picture', 'Sign', 'Ground'].map(at)
  expect([picture.texture.width, picture.flipH, picture.zIndex, picture.modulate.g]).toEqual([32, true, 3, 0.5])
  expect([sign.text, sign.fontSize, sign.outlineWidth]).toEqual(['Keep out', 22, 2])
  expect([at('Rope').points.length, at('Rope').width, at('Dust').amount, at('Eye').zoom.x]).toEqual([3, 5, 40, 2])
  expect([ground.getUsedCells().length, ground.getCellOrientation(v(1, 0)).flipH]).toEqual([2, true])

  expect([at('Hero').motionMode, at('Hero/Shape').shape.radius]).toEqual(['floating', 9])
  expect([at('Crate').mass, at('Crate/Shape').shape.size.y, at('Zone').collisionMask]).toEqual([3, 20, 6])
  expect([at('Menu/Go').text, at('Menu/Go').themeOverrides.fontSize]).toEqual(['Go', 30])
  expect([at('Menu/Volume').value, at('Menu/Title').text]).toEqual([7, 'Paused'])

  game.step(40)
  expect(root.opened).toBe(1)
})

test('a recording of 0.1.0 replays to its end', async () => {
  const replay = new Replay(read('recording.json'))
  const game = await createGame(replay.attach({ main: Level, input }))
  onTestFinished(() => game.destroy())
  await replay.play(game)
  expect(replay.frame).toBe(replay.length)
  expect(replay.length).toBeGreaterThan(0)
})
