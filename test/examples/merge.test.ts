import { v } from 'ironbark'
import { expect, test } from 'vitest'
import { INSIDE } from '../../examples/merge/src/jar.ts'
import { startExample } from './support.ts'

async function start() {
  const { game, player } = await startExample('merge')
  const ranks = () => [...game.scene.jar.planets].map(({ rank }) => rank).sort((a, b) => a - b)
  return { game, table: game.scene, player, ranks }
}

test('a finger aims within the walls and drops on lifting, and two alike merge', async () => {
  const { game, table, player, ranks } = await start()
  table.dropper.nextRank = 0
  for (const expected of [[0], [1]]) {
    player.touchDown(v(400, 900))
    player.touchMove(v(5, 900))
    game.step()
    expect([table.dropper.x, table.dropper.isLoaded]).toEqual([INSIDE.x + 26, true])
    player.touchUp(v(5, 900))
    game.step(90)
    expect(ranks()).toEqual(expected)
  }
  expect(table.hud.score.text).toBe('2')
})

test('keys and a gamepad aim and drop, and of the mouse buttons only the left drops', async () => {
  const { game, table, player } = await start()
  const places: number[] = []
  table.dropper.released.connect((_, { x }) => places.push(x))
  for (const button of ['MouseRight', 'MouseMiddle', 'MouseBack', 'MouseLeft'] as const) {
    player.click(v(375, 900), button)
    game.step()
    expect(places).toHaveLength(button === 'MouseLeft' ? 1 : 0)
  }
  player.keyDown('ArrowLeft')
  game.step(30)
  player.keyUp('ArrowLeft')
  player.tapKey('Space')
  game.step()
  player.gamepad('PadLeftStickRight', 1)
  game.step(60)
  player.gamepad('PadA', 1)
  game.step()
  expect([places[1] < 150, places[2] > 600]).toEqual([true, true])
})

test('of three that meet in one step two merge, and two suns vanish', async () => {
  const { game, table, ranks } = await start()
  for (const x of [100, 150, 200]) table.jar.drop(0, v(x, 1160))
  game.step(3)
  expect(ranks()).toEqual([0, 1])
  for (const x of [230, 520]) table.jar.drop(8, v(x, 700))
  game.step(3)
  expect([ranks(), table.score]).toEqual([[0, 1], 92])
})

test('taps fill the jar, the best score is kept, and a tap starts again', async () => {
  const { game, table, player } = await start()
  for (let tap = 0; tap < 600 && !table.verdict; tap++) {
    player.tap(v(80 + ((tap * 233) % 590), 900))
    game.step(30)
  }
  expect(table.verdict).not.toBeNull()
  expect(table.score).toBeGreaterThan(300)
  for (const { x, y } of table.jar.planets) expect(x > INSIDE.x && x < INSIDE.right && y < INSIDE.bottom).toBe(true)
  game.step(100)
  player.tap(v(375, 900))
  await game.stepAsync(2)
  expect([game.scene.score, game.scene.jar.planets.size, game.scene.hud.best.text]).toEqual([0, 0, `${table.score}`])
})
