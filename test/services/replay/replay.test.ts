import { createGame, json, Node2D, Recorder, Replay, Scene, simulateInput } from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'
import { stateOf } from './meadow.ts'
import { headlessMeadow, recordMeadow } from './record-meadow.ts'

async function start(options) {
  const game = await createGame(options)
  onTestFinished(() => game.destroy())
  return game
}

const withCode = (code, message: string | RegExp = '') =>
  expect.objectContaining({ code, message: expect.stringMatching(message) })

/** Its node jumps in the frame given by `glitch`, as if a script had read the wall clock. */
const drifting = (glitch: number) =>
  class extends Scene {
    rock = this.add(new Node2D())
    score = 0

    override process() {
      if (this.tree.frameCount === glitch) this.rock.x += 1e-12
      if (this.tree.frameCount === glitch + 2) this.score++
    }
  }

async function record(main, recorder = new Recorder()) {
  const game = await start(recorder.attach({ main }))
  await game.stepAsync(10)
  return recorder.save()
}

test.each([1, 2, 3, 4, 5])('play %i replays to the same state from its JSON text', async (seed) => {
  const { recording, state } = await recordMeadow(seed)
  expect(state.diary.join()).toMatch(/visits 1 .*first \d.*second \d.*hero/)
  const replay = new Replay(`\uFEFF${JSON.stringify(recording)}\r\n`)
  const game = await start(replay.attach(headlessMeadow))
  await replay.play(game)
  expect(stateOf(game)).toEqual(state)
  expect([replay.frame, replay.length, replay.divergedAt]).toEqual([80, 80, null])
})

test('a replay ignores real input, resizes and saves, and hands over the first two at its end', async () => {
  const { recording, state, options } = await recordMeadow(6)
  const replay = new Replay(recording)
  const game = await start(replay.attach(options))
  const meddle = () => {
    simulateInput(game.tree).keyDown('KeyQ')
    game.tree.viewport.resize({ width: 2560, height: 720 })
  }
  await replay.play(game, 40)
  meddle()
  await replay.play(game)
  expect(stateOf(game)).toEqual(state)
  meddle()
  game.step()
  expect([game.tree.input.isKeyDown('KeyQ'), game.tree.viewport.size.x]).toEqual([true, 2560])
  game.tree.storage.set('visits', 99)
  expect(options.storage.backend.getItem('ironbark:["meadow","visits"]')).toContain('"value":2')
})

test('a replay names the first frame that differs, and can go on', async () => {
  const replay = new Replay(await record(drifting(99)))
  const game = await start(replay.attach({ main: drifting(4) }))
  await expect(replay.play(game)).rejects.toEqual(withCode('REPLAY_DIVERGED', 'frame 4 of 10'))
  expect(game.tree.frameCount).toBe(4)
  await replay.play(game)
  expect([replay.frame, replay.divergedAt]).toEqual([10, 4])
})

test('a watch function chooses what is compared', async () => {
  const watch = (tree) => tree.currentScene.score
  const recording = await record(drifting(99), new Recorder({ watch }))
  expect(() => new Replay(recording)).toThrow(withCode('REPLAY_MISUSED', 'with a watch'))
  const replay = new Replay(recording, { watch })
  await expect(replay.play(await start(replay.attach({ main: drifting(4) })))).rejects.toThrow('frame 6')
})

class Loading extends Scene {
  hasLoaded = false

  override async ready() {
    await this.wait(this.tree.assets.load(json(new URL('files/bonus.json', import.meta.url))))
    this.hasLoaded = true
  }
}

test('a recorded load that the game never asks for is a divergence', async () => {
  const recorder = new Recorder()
  const recorded = await start(recorder.attach({ main: Loading }))
  await recorded.tree.assets.settled()
  recorded.step()
  const replay = new Replay(recorder.save())
  await expect(replay.play(await start(replay.attach({})))).rejects.toEqual(withCode('REPLAY_DIVERGED', 'frame 1 '))
})

test('without verify, a recording drives a changed game, new loads included', async () => {
  const replay = new Replay(await record(drifting(4)), { verify: false })
  const game = await start(replay.attach({ main: Loading }))
  await replay.play(game, 2)
  expect([(game.scene as Loading).hasLoaded, replay.divergedAt]).toEqual([true, null])
})

test('a damaged or newer recording is refused with the reason', async () => {
  const good = await record(Scene)
  const withFrame = (frame) => ({ ...good, frames: [good.frames[0], { ...good.frames[1], ...frame }] })
  const cases: [any, string | RegExp][] = [
    [JSON.stringify(good).slice(0, -9), 'JSON'],
    [null, 'not a recording'],
    [{ frames: [] }, 'At format'],
    [{ ...good, version: 2, frames: 'changed' }, 'version 2.*Update'],
    [{ ...good, seed: null }, 'At seed'],
    [withFrame({ seconds: -1 }), 'frames.1.seconds'],
    [withFrame({ input: [{ type: 'pointerDown', pointer: 0, button: 0, x: 1 }] }), 'frames.1.input.0.y'],
    [withFrame({ input: [null] }), 'frames.1.input.0'],
    [withFrame({ arrivals: [{ screen: { ...good.screen, width: 0 } }] }), 'frames.1.arrivals.0'],
  ]
  for (const [data, reason] of cases) expect(() => new Replay(data)).toThrow(withCode('RECORDING_UNREADABLE', reason))
})

test('misuse is named', async () => {
  const recorder = new Recorder()
  expect(() => recorder.save()).toThrow(withCode('REPLAY_MISUSED', 'no game'))
  const replay = new Replay(await record(Scene, recorder))
  await expect(createGame(recorder.attach({}))).rejects.toEqual(withCode('REPLAY_MISUSED', 'already'))
  await expect(replay.play(await start({}))).rejects.toEqual(withCode('REPLAY_MISUSED', 'attach'))
  const game = await start(replay.attach({}))
  expect(() => game.step()).toThrow(withCode('REPLAY_MISUSED', 'autoRun: false'))
})
