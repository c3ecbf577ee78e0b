import { createGame, Recorder, Replay, simulateInput, v } from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'
import { options } from '../../examples/swarm/src/options.ts'
import { Arena } from '../../examples/swarm/src/scenes/arena.ts'
import { Result } from '../../examples/swarm/src/scenes/result.ts'
import { Bug } from '../../examples/swarm/src/world/bug.ts'
import { durableStorage, wordsIn } from './support.ts'

const headless = { ...options, seed: 1, assetRoot: new URL('../../examples/swarm/public/', import.meta.url) }

async function start(gameOptions = headless) {
  const game = await createGame(gameOptions)
  onTestFinished(() => game.destroy())
  return game
}

const FULL_HORDE = Arena.hordeSize

async function enterArena(press, gameOptions = headless, hordeSize = 600) {
  Arena.hordeSize = hordeSize
  const game = await start(gameOptions)
  const player = simulateInput(game.tree)
  press(player)
  await game.stepAsync()
  expect(game.scene).toBeInstanceOf(Arena)
  return { game, tree: game.tree, player, arena: game.tree.currentScene as Arena }
}

test('20,000 bugs are alive and moving from the first frames', async () => {
  const { game, arena } = await enterArena((player) => player.click(), headless, FULL_HORDE)
  const bugs = arena.horde.children.filter((node) => node instanceof Bug)
  const places = bugs.map((bug) => bug.position)
  game.step(2)
  expect(bugs.filter((bug, index) => !bug.position.equals(places[index]))).toHaveLength(20_000)
})

test('the keyboard plays from the title to the result, and the best score is saved', async () => {
  const saving = { ...headless, storage: { backend: durableStorage() } }
  const { game, tree, player, arena } = await enterArena((player) => player.tapKey('Space'), saving)
  expect(tree.audio.music?.isPlaying).toBe(true)

  player.keyDown('KeyD')
  await game.stepAsync(60)
  expect(arena.hero.x).toBeCloseTo(200)
  player.keyUp('KeyD')
  while (arena.hero.level < 2 && tree.time < 20) await game.advanceAsync(1 / 30)
  // With one heart and no more bolts, the end comes soon.
  arena.hero.hearts = 1
  arena.weapons.boltTimer.stop()
  while (tree.currentScene === arena && tree.time < 90) await game.advanceAsync(1 / 30)
  const result = tree.currentScene as Result
  expect(result).toBeInstanceOf(Result)
  const { score, level } = result.outcome
  expect(score).toBeGreaterThan(5)
  expect(level).toBeGreaterThan(1)
  expect(wordsIn(result)).toContain('A new best!')
  expect(tree.nodeCount).toBeLessThan(2000)
  expect(wordsIn((await start(saving)).scene)).toContain(`Best ${score}`)

  game.step(95)
  player.tapKey('Enter')
  game.step()
  expect(game.scene).toBeInstanceOf(Arena)
})

test('a gamepad starts, moves and pauses, and a hidden tab pauses', async () => {
  const { game, tree, player, arena } = await enterArena((player) => player.gamepad('PadA', 1))
  player.gamepad('PadLeftStickUp', 1)
  game.step(3)
  expect(arena.hero.y).toBeCloseTo(-10)
  player.gamepad('PadStart', 1)
  game.step(3)
  expect([tree.paused, arena.hero.y]).toEqual([true, expect.closeTo(-10)])
  player.gamepad('PadStart', 0)
  player.tapKey('Escape')
  game.step()
  expect(tree.paused).toBe(false)
  tree.input.push({ type: 'pageHidden' })
  game.step()
  expect(tree.paused).toBe(true)
})

test('a finger starts, steers from anywhere, pauses and goes on', async () => {
  const { game, tree, player, arena } = await enterArena((player) => player.tap(v(640, 400)))
  player.touchDown(v(400, 500))
  player.touchMove(v(200, 500))
  game.step(3)
  expect(arena.hero.x).toBeCloseTo(-10)
  for (const paused of [true, false]) {
    player.tap(v(650, 150), 2)
    game.step(2)
    expect(tree.paused).toBe(paused)
  }
})

test('the touch that starts the game steers, and so does the one that ends a pause', async () => {
  const { game, tree, player, arena } = await enterArena((player) => player.touchDown(v(400, 500)))
  game.step()
  player.touchMove(v(200, 500))
  game.step(3)
  expect(arena.hero.x).toBeCloseTo(-10)

  player.touchUp()
  player.tapKey('Escape')
  player.click(v(300, 300), 'MouseRight')
  game.step()
  expect(tree.paused).toBe(true)
  player.touchDown(v(300, 300))
  game.step()
  player.touchMove(v(300, 500))
  game.step(3)
  expect([arena.hero.x, arena.hero.y]).toEqual([expect.closeTo(-10), expect.closeTo(10)])
})

test('a run replays', async () => {
  const recorder = new Recorder()
  const { game, player, arena } = await enterArena((player) => player.tapKey('Space'), recorder.attach(headless))
  player.keyDown('KeyS')
  for (let frame = 0; frame < 90; frame++) await game.advanceAsync(1 / 30)
  const replay = new Replay(recorder.save())
  const again = await start(replay.attach(headless))
  await replay.play(again)
  expect(arena.score).toBeGreaterThan(0)
  expect((again.tree.currentScene as Arena).score).toBe(arena.score)
})
