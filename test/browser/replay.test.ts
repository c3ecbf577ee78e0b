import { execFileSync } from 'node:child_process'
import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { recordMeadow } from '../services/replay/record-meadow.ts'
import { browserName, servedUrl, test } from '../support/browser.ts'

const KERNELS = ['wasm', 'js'] as const
const FILES = '/test/services/replay/files/'
const SAVE = 'ironbark:["meadow","visits"]'
const SEVEN_VISITS = '{"format":1,"version":1,"value":7}'

async function prepare(page) {
  await page.evaluate(
    `import('${servedUrl('/test/services/replay/meadow.ts')}').then((it) => void Object.assign(window, it))`,
  )
  await page.evaluate(([name, text]) => localStorage.setItem(name, text), [SAVE, SEVEN_VISITS])
}

declare const meadow, stateOf, live

/** Plays with real keys and clicks, uneven frames and a late file, and closes the page. */
async function recordIn(page: Page) {
  await page.setViewportSize({ width: 400, height: 300 })
  await prepare(page)
  await page.route('**/bonus.json', (route) => void setTimeout(() => void route.continue(), 150))
  await page.evaluate(async (files) => {
    const recorder = new engine.Recorder()
    const game = await engine.startGame(recorder.attach(meadow(files)))
    Object.assign(window, { live: { recorder, game } })
    // Stalls make the frames uneven.
    const stall = (ms: number) => {
      for (const end = performance.now() + ms; performance.now() < end;);
    }
    setInterval(() => stall(Math.random() * 40), 70)
    // One is long enough to show on any machine.
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))
    stall(60)
  }, FILES)
  const waitFor = (line) => page.waitForFunction((line) => stateOf(live.game).diary.join().match(line), line)
  await page.keyboard.down('d')
  await waitFor('second')
  await page.mouse.click(120, 80)
  await page.setViewportSize({ width: 300, height: 350 })
  await page.keyboard.up('d')
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true })
    document.dispatchEvent(new Event('visibilitychange'))
  })
  await waitFor('pageHidden(.*hero){4}')
  const { recording, state } = await page.evaluate(() => ({
    recording: live.recorder.save(),
    state: stateOf(live.game),
  }))
  await page.close()

  expect(state.diary.join()).toMatch(/visits 7 true.*pointerDown.*screen/)
  expect(new Set(recording.frames.map((frame) => frame.seconds)).size).toBeGreaterThan(1)
  return { recording, state }
}

async function replayIn(page: Page, recording: object, kernel: (typeof KERNELS)[number]) {
  await prepare(page)
  return page.evaluate(
    async ({ recording, files, kernel, save }) => {
      const replay = new engine.Replay(recording)
      const game = await engine.startGame(replay.attach({ ...meadow(files), kernel, autoRun: false }))
      await replay.play(game)
      return { kernel: game.kernel, state: stateOf(game), saved: localStorage.getItem(save) }
    },
    { recording: JSON.stringify(recording), files: FILES, kernel, save: SAVE },
  )
}

test('real play in a page replays in Node on both kernels', async ({ page }) => {
  const { recording, state } = await recordIn(page)
  for (const kernel of KERNELS) {
    // One kernel serves a realm, so each gets a process.
    const script = ['--import', 'tsx', 'test/services/replay/replay-file.ts', kernel]
    const env = { ...process.env, TSX_TSCONFIG_PATH: 'test/tsconfig.json' }
    const output = execFileSync(process.execPath, script, { input: JSON.stringify(recording), env })
    expect(JSON.parse(String(output))).toEqual({ kernel, state })
  }
})

test.for(KERNELS)('play in Node replays in a page on the %s kernel, and leaves its saves', async (kernel, { page }) => {
  const { recording, state } = await recordMeadow(7)
  expect(await replayIn(page, recording, kernel)).toEqual({ kernel, state, saved: SEVEN_VISITS })
})

test.skipIf(browserName === 'chromium')(
  'real play in Chromium replays here on both kernels',
  async ({ page, chromiumPage }) => {
    const { recording, state } = await recordIn(chromiumPage)
    for (const kernel of KERNELS) {
      expect(await replayIn(page, recording, kernel)).toEqual({ kernel, state, saved: SEVEN_VISITS })
      await page.reload()
    }
  },
)
