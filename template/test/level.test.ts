import { createGame, simulateInput, v } from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'
import { options } from '../src/options.ts'
import { Star } from '../src/star.ts'

async function start() {
  const game = await createGame({ ...options, assetRoot: 'public' })
  onTestFinished(() => game.destroy())
  return game
}

test('the basket moves while a key is held', async () => {
  const game = await start()
  simulateInput(game.tree).keyDown('ArrowRight')
  game.step(30)
  expect(game.scene.basket.x).toBeCloseTo(500)
})

test('a star that falls into the basket scores', async () => {
  const game = await start()
  const star = game.scene.add(new Star({ position: v(320, 250) }))
  game.step(30)
  expect(star.isFreed).toBe(true)
  expect(game.scene.label.text).toBe('Score 1   Best 1')
})
