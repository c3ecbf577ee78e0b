import { Asset, createGame, Portal, portal, type PortalHooks, Recorder, Replay, Scene } from 'ironbark'
import { expect, onTestFinished, test, vi } from 'vitest'

async function start(hooks: PortalHooks, main = Scene) {
  const game = await createGame({ main, modules: [portal(hooks)] })
  onTestFinished(() => game.destroy())
  return { game, site: game.tree.get(Portal), audio: game.tree.audio }
}

function deferred<T>() {
  let resolve!: (value: T) => void
  return { promise: new Promise<T>((settle) => (resolve = settle)), resolve }
}

test('the site hears of its start, rising progress, and one first frame, in that order', async () => {
  const heard: unknown[] = []
  const halfway = deferred<void>()
  class Level extends Scene {
    static override assets = [new Asset({ load: () => 1 }, 'quick'), new Asset({ load: () => halfway.promise }, 'slow')]
  }
  const hooks = {
    init: () => Promise.resolve().then(() => heard.push('init')),
    loadingProgress(fraction: number) {
      heard.push(fraction)
      if (fraction === 0.5) halfway.resolve()
    },
    firstFrame: () => heard.push('frame'),
  }
  const { game } = await start(hooks, Level)
  expect(heard).toEqual(['init', 0, 0.5, 1])
  game.step(3)
  expect(heard).toEqual(['init', 0, 0.5, 1, 'frame'])
})

test('start and stop alternate, round an advert and at the end of the game too', async () => {
  const heard: string[] = []
  const { game, site } = await start({
    gameplayStart: () => heard.push('start'),
    gameplayStop: () => heard.push('stop'),
    advert: async (kind) => heard.push(kind),
  })
  site.stopGameplay()
  await site.advertBreak()
  site.startGameplay()
  site.startGameplay()
  await site.advertBreak('rewarded')
  game.destroy()
  expect(heard).toEqual(['interstitial', 'start', 'stop', 'rewarded', 'start', 'stop'])
})

test("a break silences the game, and its end leaves the game's own pause and mute alone", async () => {
  const advert = deferred<void>()
  const { game, site, audio } = await start({ advert: () => advert.promise })
  const watched = site.advertBreak()
  expect([site.isInAdvertBreak, audio.isMuted, audio.isPaused]).toEqual([true, true, true])
  expect(await site.advertBreak()).toBe(false)
  expect(audio.isMuted).toBe(true)

  audio.mute()
  game.tree.paused = true
  advert.resolve()
  expect(await watched).toBe(true)
  expect([site.isInAdvertBreak, audio.isMuted, audio.isPaused, game.tree.paused]).toEqual([false, true, false, true])
})

class Interrupted extends Scene {
  override process() {
    if (this.tree.frameCount === 2) void this.tree.get(Portal).advertBreak()
  }
}

test('a game that is stepped by hand stops at the end of the frame that began a break, until that is over', async () => {
  const advert = deferred<void>()
  const { game } = await start({ advert: () => advert.promise }, Interrupted)
  game.step(5)
  game.advance(1 / 60)
  await game.stepAsync(5)
  expect(game.tree.frameCount).toBe(2)
  advert.resolve()
  await game.stepAsync(3)
  expect(game.tree.frameCount).toBe(5)
  expect(game.tree.time).toBeCloseTo(5 / 60)
})

test('a replay sits through a break that is longer than the recorded one', async () => {
  const recorder = new Recorder()
  const recorded = await createGame(recorder.attach({ main: Interrupted, modules: [portal({ async advert() {} })] }))
  await recorded.stepAsync(5)
  recorded.destroy()
  const replay = new Replay(recorder.save())
  const slow = portal({ advert: () => new Promise((resolve) => setTimeout(resolve, 20)) })
  const game = await createGame(replay.attach({ main: Interrupted, modules: [slow] }))
  onTestFinished(() => game.destroy())
  await replay.play(game)
  expect([game.tree.frameCount, replay.divergedAt]).toEqual([5, null])
})

test.for([
  { name: 'has no adverts', hooks: {} },
  { name: 'shows none', hooks: { advert: async () => false } },
  { name: 'is blocked', hooks: { advert: () => Promise.reject(new Error('blocked')) } },
])('the game goes on, with no reward, if the site $name', async ({ hooks }) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const { site, audio } = await start(hooks)
  expect(await site.advertBreak('rewarded')).toBe(false)
  expect([audio.isMuted, audio.isPaused]).toEqual([false, false])
})

test('a game that is destroyed during a break does not start again', async () => {
  const advert = deferred<void>()
  const gameplayStart = vi.fn()
  const { game, site } = await start({ gameplayStart, advert: () => advert.promise })
  site.startGameplay()
  const watched = site.advertBreak()
  game.destroy()
  advert.resolve()
  await watched
  expect(gameplayStart).toHaveBeenCalledOnce()
})

test('a misspelt hook is refused', () => {
  expect(() => portal({ gamePlayStart() {} } as PortalHooks)).toThrow(/Did you mean "gameplayStart"/)
})
