import { fileURLToPath } from 'node:url'
import { createGame, defineLayers, json, Node2D, Recorder, Replay, Scene } from 'ironbark'
import { Control, ui } from 'ironbark/ui'
import { expect, onTestFinished, test } from 'vitest'

const layers = defineLayers({ actors: {}, screen: { space: 'screen', layers: { hud: {} } } })
const assetRoot = fileURLToPath(new URL('files', import.meta.url))

/** Records a scene in which `place` is given 0, and replays it with 1. */
async function replayMoved(place) {
  const options = (x) => {
    class Main extends Scene {
      static override assets = { rules: json('rules.json') }
      override ready() {
        place(this, x)
      }
    }
    return { main: Main, layers, assetRoot, modules: [ui()] }
  }
  const recorder = new Recorder()
  const recorded = await createGame(recorder.attach(options(0)))
  await recorded.stepAsync(3)
  recorded.destroy()
  const replay = new Replay(recorder.save())
  const game = await createGame(replay.attach(options(1)))
  onTestFinished(() => game.destroy())
  await replay.play(game)
  return replay
}

test.each([
  ['a node in a screen layer', (scene, x) => scene.tree.layers.get('hud').add(new Node2D({ x }))],
  ['a node that draws in one', (scene, x) => scene.add(new Node2D({ x, drawLayer: 'hud' }))],
  ['a control', (scene, x) => scene.add(new Control({ x }))],
])('a game with layers and assets replays, and the place of %s is not compared', async (_, place) => {
  expect(await replayMoved(place)).toMatchObject({ frame: 3, divergedAt: null })
})

test('a node in a world layer is compared', async () => {
  const moved = replayMoved((scene, x) => scene.tree.layers.get('actors').add(new Node2D({ x })))
  await expect(moved).rejects.toMatchObject({ code: 'REPLAY_DIVERGED' })
})
