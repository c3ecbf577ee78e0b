import { createGame, memoryStorage, Random, Recorder, simulateInput, v } from 'ironbark'
import { meadow, stateOf } from './meadow.ts'

export const headlessMeadow = meadow(new URL('files/', import.meta.url))

/** Plays headless, as a second visit, with uneven frames and loads that land when they will. */
export async function recordMeadow(seed: number) {
  const backend = memoryStorage()
  const options = { ...headlessMeadow, storage: { backend } }
  ;(await createGame(options)).destroy()
  const recorder = new Recorder()
  const game = await createGame(recorder.attach(options))
  const [player, dice] = [simulateInput(game.tree), new Random(seed)]
  for (let frame = 0; frame < 80; frame++) {
    if (dice.chance(0.1)) player.keyDown('KeyD')
    if (dice.chance(0.1)) player.keyUp('KeyD')
    if (dice.chance(0.2)) player.click(v(dice.range(0, 900), -0))
    if (frame % 30 === 10) game.tree.viewport.resize({ width: dice.range(300, 900), height: 400, insets: { top: 31 } })
    if (frame % 20 === 19) await game.tree.assets.settled()
    await game.advanceAsync(dice.range(0, 0.05))
  }
  const state = stateOf(game)
  game.destroy()
  return { recording: recorder.save(), state, options }
}
