import { createGame, TIME } from 'ironbark'
import { expect, onTestFinished } from 'vitest'

export async function newGame(options = {}) {
  const game = await createGame(options)
  onTestFinished(() => game.destroy())
  return { game, tree: game.tree, scene: game.scene }
}

/** Timers, tweens and waits. */
export function countsOf(tree) {
  const { timerCount, tweenCount, waitCount } = tree.get(TIME)
  return [timerCount, tweenCount, waitCount]
}

export const withCode = (code) => expect.objectContaining({ code })
