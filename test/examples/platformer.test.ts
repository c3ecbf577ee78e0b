import { type Node, v } from 'ironbark'
import { expect, test } from 'vitest'
import { Beetle } from '../../examples/platformer/src/actors/beetle.ts'
import { Crate } from '../../examples/platformer/src/actors/crate.ts'
import { Raft } from '../../examples/platformer/src/actors/raft.ts'
import { TouchControls } from '../../examples/platformer/src/ui/touch-controls.ts'
import { startExample, wordsIn } from './support.ts'

const CELL = 32

async function start() {
  const { game, player } = await startExample('platformer')
  const trail = game.scene
  const { fox } = trail
  const all = <T extends Node>(type: new () => T) =>
    trail.actors.children.filter((node): node is T => node instanceof type)
  const until = (isDone, meanwhile = () => {}) => {
    for (let frame = 0; !isDone(); frame++) {
      if (frame > 900) throw new Error(`The fox is stuck at ${String(fox.position.div(CELL))}: ${String(isDone)}`)
      meanwhile()
      game.step()
    }
  }
  const jump = () => {
    player.keyDown('Space')
    game.step(3)
    until(() => fox.isOnFloor)
    player.keyUp('Space')
    game.step()
  }
  game.step(5)
  return { game, trail, fox, player, all, until, jump }
}

test('the level is played to the flag with the keyboard alone', async () => {
  const { game, trail, fox, player, all, until, jump } = await start()
  const isAhead = (node, reach) => node.x > fox.x && node.x - fox.x < reach && Math.abs(node.y - fox.y) < 40
  const run = () => player.keyDown('ArrowRight')
  const stop = () => (player.keyUp('ArrowRight'), game.step(10))
  const runTo = (column) => {
    run()
    until(
      () => fox.x >= column * CELL,
      () => all(Beetle).some((beetle) => isAhead(beetle, 70)) && jump(),
    )
  }

  // Over the hill, without leaving the ground.
  run()
  until(
    () => fox.x > 12 * CELL,
    () => expect(fox.isOnFloor).toBe(true),
  )
  expect(fox.y / CELL).toBeCloseTo(9, 1)

  // By the two ledges, across the pond.
  jump()
  expect(fox.y / CELL).toBeCloseTo(6, 1)
  runTo(16.5)
  jump()
  expect(fox.y / CELL).toBeCloseTo(4, 1)
  runTo(21.8)
  jump()

  // The wall is too high without a crate to stand on.
  const crate = all(Crate).at(-1)!
  runTo(36)
  until(() => crate.x > 41.5 * CELL)
  jump()
  expect(fox.y).toBeCloseTo(crate.y - 30, 0)
  jump()
  expect(fox.y / CELL).toBeCloseTo(7, 1)

  // The raft carries the fox over the lake.
  const [raft] = all(Raft)
  runTo(48)
  stop()
  until(() => raft.x < 50.51 * CELL)
  runTo(50)
  stop()
  until(() => raft.x > 59.49 * CELL)
  expect(fox.x / CELL).toBeGreaterThan(58)

  runTo(71)
  jump()
  runTo(79)
  jump()
  jump()
  runTo(88.2)
  game.step(5)
  expect([trail.isWon, trail.mishaps]).toEqual([true, 0])
  expect(trail.coins).toBeGreaterThan(8)
  expect(trail.camera.viewCenter.x).toBeGreaterThan(80 * CELL)

  // A jump that comes too soon does not take the news away.
  player.tapKey('Space')
  await game.stepAsync(60)
  expect(wordsIn(trail.hud)).toMatch(/You made it!$/)
  await game.stepAsync(40)
  expect(wordsIn(trail.hud)).toContain('Jump to play again')
  player.keyDown('Space')
  await game.stepAsync(2)
  expect(game.tree.currentScene).toMatchObject({ isWon: false, coins: 0 })
})

test('a beetle is squashed from above and hurts from the side, as water does', async () => {
  const { game, trail, fox, all, until } = await start()
  const [first, second] = all(Beetle)
  const home = fox.x
  fox.position = first.position.add(v(0, -40))
  until(() => first.isFreed)
  expect(trail.mishaps).toBe(0)
  until(() => fox.isOnFloor)
  fox.position = second.position.add(v(second.heading * 40, 0))
  until(() => trail.mishaps === 1)
  fox.position = v(22.5 * CELL, 11 * CELL)
  until(() => trail.mishaps === 2)
  game.step()
  expect(fox.x).toBe(home)
})

test('a gamepad and a touch screen run and jump', async () => {
  const { game, trail, fox, player, until } = await start()
  const expectLeap = () => {
    const { x, y } = fox
    game.step(15)
    expect([fox.x > x + 20, fox.y < y - 60]).toEqual([true, true])
  }
  player.gamepad('PadLeftStickRight', 1)
  player.gamepad('PadA', 1)
  expectLeap()
  player.gamepad('PadLeftStickRight', 0)
  player.gamepad('PadA', 0)
  until(() => fox.isOnFloor)

  const { stick, button } = game.tree.autoload(TouchControls)
  player.tap(v(300, 100))
  game.step()
  player.touchDown(stick.position.add(v(60, 0)), 1)
  player.touchDown(button.position, 2)
  expectLeap()

  // The thumb on the stick goes on steering in a new level.
  void game.tree.reloadCurrentScene()
  await game.stepAsync(15)
  expect([trail.isFreed, game.scene.fox.velocity.x > 100]).toEqual([true, true])
})

test.each([390, 844, 1600])('on a screen %i px high, the sky reaches down behind the mountains', async (height) => {
  const { game, trail } = await start()
  game.tree.viewport.resize({ width: 390, height })
  game.step(60)
  const [sky, , mountains] = trail.backdrop
  expect(sky.y + sky.texture.height).toBeGreaterThan(mountains.y + mountains.texture.height / 2)
})
