import { createGame, simulateInput, v } from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'
import { INSIDE } from '../../examples/merge/src/jar.ts'
import { options } from '../../examples/merge/src/options.ts'

async function start() {
  const game = await createGame({
    ...options,
    seed: 1,
    assetRoot: new URL('../../examples/merge/public/', import.meta.url),
  })
  onTestFinished(() => game.destroy())
  const ranks = () => [...game.scene.jar.planets].map(({ rank }) => rank).sort((a, b) => a - b)
  return { game, table: game.scene, player: simulateInput(game.tree), ranks }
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
  game.step(40)
  player.tap(v(375, 900))
  await game.stepAsync(2)
  expect([game.scene.score, game.scene.jar.planets.size, game.scene.hud.best.text]).toEqual([0, 0, `${table.score}`])
})
