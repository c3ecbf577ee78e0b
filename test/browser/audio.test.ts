import { expect } from 'vitest'
import { toneUrl } from '../audio/tone.ts'
import { test } from '../support/browser.ts'

/** Starts a game on a real context, whose output goes to a meter, and which `lock.isOn` keeps from resuming. */
async function start(page, isLocked = false) {
  await page.evaluate(
    async ({ url, isLocked }) => {
      globalThis.lock = { isOn: isLocked, rejects: false }
      globalThis.AudioContext = class extends AudioContext {
        constructor() {
          super()
          globalThis.context = this
          const splitter = new ChannelSplitterNode(this, { numberOfOutputs: 2 })
          const meters = [0, 1].map((side) => splitter.connect(new AnalyserNode(this, { fftSize: 512 }), side))
          Object.defineProperty(this, 'destination', { value: splitter })
          globalThis.peaks = () =>
            meters.map((meter) => {
              const samples = new Float32Array(512)
              meter.getFloatTimeDomainData(samples)
              return Math.round(Math.max(...samples) * 20) / 20 || 0
            })
          if (lock.isOn) void this.suspend()
        }
        resume() {
          if (lock.rejects) return Promise.reject(new DOMException('Interrupted.', 'InvalidStateError'))
          return lock.isOn ? new Promise(() => {}) : super.resume()
        }
      }
      globalThis.game = await engine.startGame({ autoRun: false, viewport: { width: 16, height: 16 } })
      globalThis.hadEarlyContext = 'context' in globalThis
      globalThis.audio = game.tree.audio
      Object.assign(globalThis, {
        blip: engine.sfx(url),
        hum: engine.sfx(url, { loop: true }),
        theme: engine.music(url),
      })
      for (const sound of [blip, hum, theme]) await game.tree.assets.load(sound)
    },
    { url: toneUrl(10), isLocked },
  )
  const poll = (read) => expect.poll(() => page.evaluate(read), { timeout: 5000 })
  return {
    poll,
    async hear(action, expected) {
      await page.evaluate(action)
      await poll(() => peaks()).toEqual(expected)
    },
  }
}

test.for(['blip', 'theme'])('%s comes out with its volume, buses and pan', async (name, { page }) => {
  const { hear } = await start(page)
  await page.evaluate((name) => void (globalThis.voice = audio.play(globalThis[name], { bus: 'sfx' })), name)
  await hear(() => {}, [0.5, 0.5])
  await hear(() => void (voice.volume = 0.8), [0.4, 0.4])
  await hear(() => void (audio.bus('sfx').volume = 0.5), [0.2, 0.2])
  await hear(() => void (voice.pan = -1), [0.2, 0])
  await hear(() => audio.mute(), [0, 0])
  await hear(() => (audio.unmute(), void (voice.pan = 1)), [0, 0.2])
  await hear(() => audio.pause('advert'), [0, 0])
  await hear(() => audio.resume('advert'), [0, 0.2])
  await hear(() => voice.stop(), [0, 0])
})

test('unlocking starts music and drops old effects, and works again after an interruption', async ({ page }) => {
  const { hear, poll } = await start(page, true)
  await page.evaluate(() => {
    for (let i = 0; i < 20; i++) audio.play(blip, { pan: 1 })
    audio.play(theme, { pan: -1 })
    lock.isOn = false
  })
  await page.mouse.click(5, 5)
  await hear(() => {}, [0.5, 0])

  await page.evaluate(async () => {
    audio.bus('sfx').mute()
    audio.play(hum, { pan: 1 })
    lock.rejects = true
    await context.suspend()
  })
  await page.mouse.click(5, 5)
  await poll(() => context.state).toBe('suspended')
  await page.evaluate(() => (lock.rejects = false))
  await page.mouse.click(5, 5)
  await hear(() => void (audio.volume = 0.4), [0.2, 0])
  await hear(() => audio.bus('sfx').unmute(), [0.2, 0.2])
})

test('a locked device does not change when a voice finishes', async ({ page }) => {
  await start(page, true)
  const frame = await page.evaluate(() => {
    let frame
    audio.play(blip, { from: 9.9 }).finished.connect(() => (frame = game.tree.frameCount))
    game.step(10)
    return frame
  })
  expect(frame).toBe(6)
})

test('the context lives from the first sound to the end, and sleeps in a hidden tab', async ({ page }) => {
  const { hear, poll } = await start(page)
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true })
      document.dispatchEvent(new Event('visibilitychange'))
    }, hidden)
  await hear(() => void audio.playMusic(theme), [0.5, 0.5])
  await setHidden(true)
  await poll(() => context.state).toBe('suspended')
  await page.evaluate(() => audio.bus('music').pause('menu'))
  await setHidden(false)
  await hear(() => void audio.play(hum, { pan: 1 }), [0, 0.5])
  await page.evaluate(() => game.destroy())
  await poll(() => [hadEarlyContext, context.state]).toEqual([false, 'closed'])
})
