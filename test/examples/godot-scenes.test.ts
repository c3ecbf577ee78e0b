import { v } from 'ironbark'
import { expect, test } from 'vitest'
import { startExample, wordsIn } from './support.ts'

async function start() {
  const { game, player } = await startExample('godot-scenes')
  game.step(5)
  return { game, player, find: (path) => game.scene.getNode(`Level/${path}`) }
}

test('a gamepad walks the hero up to the wall on each side, and jumps', async () => {
  const { game, player, find } = await start()
  const hero = find('Hero')
  for (const [control, from, to] of [
    ['PadLeftStickLeft', 80, 13],
    ['PadRight', 700, 787],
  ] as const) {
    hero.x = from
    player.gamepad(control, 1)
    game.step(60)
    player.gamepad(control, 0)
    expect([hero.x, hero.isOnFloor]).toEqual([expect.closeTo(to, 0), true])
  }
  player.gamepad('PadA', 1)
  game.step(10)
  expect(hero.y).toBeLessThan(330)
})

test('buttons appear at the first touch, walk and jump, and outlast a restart', async () => {
  const { game, player, find } = await start()
  const press = (name, finger) => player.touchDown(find(`%TouchControls/${name}`).position, finger)
  expect(find('%TouchControls').visible).toBe(false)
  player.tap(v(400, 200))
  press('Right', 1)
  press('Jump', 2)
  game.step(10)
  const hero = find('Hero')
  expect([hero.x > 110, hero.y < 330]).toEqual([true, true])
  player.touchUp(1)
  press('Restart', 3)
  await game.stepAsync(3)
  expect([hero.isFreed, find('Hero').x, find('%TouchControls').visible]).toEqual([true, 80, true])
})

test.each([
  ['R', (player) => player.tapKey('KeyR')],
  ['Start', (player) => player.gamepad('PadStart', 1)],
])('%s brings the gems back', async (_, press) => {
  const { game, player, find } = await start()
  for (const gem of game.tree.getNodesInGroup('gems')) gem.position = find('Hero').position
  game.step(3)
  expect(wordsIn(game.scene)).toContain('All found! Score: 7')
  press(player)
  await game.stepAsync(2)
  expect(game.tree.getNodesInGroup('gems')).toHaveLength(3)
  expect(wordsIn(game.scene)).not.toContain('Score')
})
