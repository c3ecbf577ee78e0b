import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { createGame, music, Recorder, Replay, Scene, sfx } from 'ironbark'
import { expect, onTestFinished, test, vi } from 'vitest'
import { lengthOf } from '../../../src/hosts/platform/headless/sound-length.ts'
import { LENGTHS, toneBytes, toneUrl } from './tone.ts'

const assetRoot = new URL('files/', import.meta.url)

async function start(options = {}) {
  const game = await createGame({ assetRoot, ...options })
  onTestFinished(() => game.destroy())
  return game
}

function consoleErrors() {
  const spy = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => spy.mockRestore())
  return spy.mock.calls
}

test('a sound lasts as long as what its file decodes to', async () => {
  const game = await start()
  const sounds = Object.keys(LENGTHS).map((name) => sfx(name))
  await game.tree.assets.load(sounds)
  for (const { path, duration } of sounds) expect(Math.abs(duration - LENGTHS[path]), path).toBeLessThan(0.0011)
})

test('a cut or damaged file gives a length or a plain error', async () => {
  const files = [toneBytes(0.1), ...Object.keys(LENGTHS).map((name) => readFileSync(new URL(name, assetRoot)))]
  const damage = [fc.constantFrom(...files), fc.nat(4000), fc.nat(200), fc.nat(255)] as const
  const property = fc.asyncProperty(...damage, async (whole, length, at, byte) => {
    const damaged = Uint8Array.from(whole.subarray(0, length))
    damaged[at] = byte
    const outcome = await lengthOf(damaged).catch((error) => error.message)
    expect(String(outcome)).toMatch(/^\d|^It is not a whole WAV/)
  })
  await fc.assert(property, { seed: 1, numRuns: 300 })
})

test('of several files, the first that can be decoded is used, and a missing one fails the load', async () => {
  const errors = consoleErrors()
  const { assets } = (await start()).tree
  const sounds = [sfx(['../tone.ts', 'short.mp3', 'opus.ogg']), music(['../tone.ts', 'opus.ogg'], { loop: false })]
  await assets.load(sounds)
  expect([sounds.map(({ duration }) => duration), errors]).toEqual([[0.05, 0.5], []])
  await expect(assets.load(sfx(['../tone.ts', 'missing.mp3']))).rejects.toThrow(/missing.mp3/)
  expect(() => sfx([])).toThrow(/one file or more/)
})

test('a sound that cannot be decoded is reported, and the game runs', async () => {
  const errors = consoleErrors()
  const broken = sfx('../tone.ts')
  class Main extends Scene {
    static assets = { broken }
  }
  const game = await start({ main: Main })
  const finished = vi.fn()
  game.tree.audio.play(broken).finished.connect(finished)
  game.step()
  expect(finished).toHaveBeenCalledOnce()
  expect(errors).toMatchObject([[{ code: 'SOUND_UNPLAYABLE', message: expect.stringMatching(/tone.ts.*not a whole/) }]])
})

test('a replay keeps the lengths that were recorded, whichever file it gets', async () => {
  const gameWith = (fallback) => {
    const sound = sfx(['../tone.ts', fallback])
    class Main extends Scene {
      static assets = { sound }
      ready() {
        this.tree.audio.play(sound).finished.connect(() => this.add(new Scene()))
      }
    }
    return { main: Main }
  }
  const recorder = new Recorder()
  await (await start(recorder.attach(gameWith(toneUrl(0.1))))).stepAsync(10)
  const replay = new Replay(JSON.stringify(recorder.save()))
  const game = await start(replay.attach(gameWith('opus.ogg')))
  await replay.play(game)
  expect([replay.divergedAt, game.scene.childCount]).toEqual([null, 1])
})
