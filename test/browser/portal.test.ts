import { expect } from 'vitest'
import { BLANK_PAGE, servedUrl, test } from '../support/browser.ts'

test('no frame runs during an advert break, and none is made up', async ({ page }) => {
  const result = await page.evaluate(async () => {
    const frames = async (count: number) => {
      for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame)
    }
    const canvas = document.body.appendChild(document.createElement('canvas'))
    const modules = [engine.portal({ advert: () => frames(8) })]
    const game = await engine.startGame({ canvas, viewport: { width: 64, height: 64 }, modules })
    const { tree } = game
    await frames(2)
    const before = tree.frameCount
    await tree.get(engine.Portal).advertBreak()
    const during = tree.frameCount - before
    await frames(1)
    game.destroy()
    return { during, after: tree.frameCount - before }
  })
  expect(result).toEqual({ during: 0, after: 1 })
})

/** Runs before the page's scripts. `holdings()` then lists all that they have opened and not closed. */
function trackHoldings() {
  const open = new Map<unknown, string>()
  const contexts = new Set<WebGLRenderingContext>()
  const audio: AudioContext[] = []
  const after = (owner: any, name: string, note: (self: any, args: any[], result: any) => unknown) => {
    owner[name] = new Proxy(owner[name], {
      apply(original, self, args) {
        const result = Reflect.apply(original, self, args)
        note(self, args, result)
        return result
      },
    })
  }
  const made = (name: string, note: (object: any) => unknown) => {
    Reflect.set(
      globalThis,
      name,
      new Proxy(Reflect.get(globalThis, name), {
        construct(...args) {
          const object = Reflect.construct(...args)
          note(object)
          return object
        },
      }),
    )
  }
  const request = requestAnimationFrame
  globalThis.requestAnimationFrame = (callback) => {
    const id = request((now) => (open.delete(`frame ${id}`), callback(now)))
    open.set(`frame ${id}`, 'frame callback')
    return id
  }
  after(globalThis, 'cancelAnimationFrame', (_, [id]) => open.delete(`frame ${id}`))
  after(globalThis, 'setInterval', (_, __, id) => open.set(`interval ${id}`, 'interval'))
  after(globalThis, 'clearInterval', (_, [id]) => open.delete(`interval ${id}`))
  after(ResizeObserver.prototype, 'observe', (observer) => open.set(observer, 'resize observer'))
  after(ResizeObserver.prototype, 'disconnect', (observer) => open.delete(observer))
  after(
    HTMLCanvasElement.prototype,
    'getContext',
    (_, __, context) => context?.isContextLost && context.drawArrays && contexts.add(context),
  )
  after(Worker.prototype, 'terminate', (worker) => open.delete(worker))
  made('Worker', (worker) => open.set(worker, 'worker'))
  made('AudioContext', (context) => audio.push(context))
  Reflect.set(globalThis, 'holdings', () => [
    ...open.values(),
    ...[...contexts].filter((gl) => !gl.isContextLost()).map(() => 'GL context'),
    ...audio.filter(({ state }) => state !== 'closed').map(() => 'audio context'),
    ...[...document.querySelectorAll('*')].map(({ localName }) => `<${localName}>`),
  ])
}

test.for(['its own canvas', "the page's canvas"])(
  'a game mounted again and again on %s draws each time, and leaves nothing behind',
  async (where, { newPage }) => {
    const page = await newPage({ viewport: { width: 64, height: 64 } })
    await page.addInitScript(trackHoldings)
    await page.goto(servedUrl(BLANK_PAGE))
    await page.evaluate(() => void document.body.appendChild(document.createElement('canvas')))
    const devtools = await page.context().newCDPSession(page)
    async function holdings(): Promise<string[]> {
      const all: string[] = await page.evaluate('holdings()')
      for (const expression of [
        'window',
        'document',
        'document.fonts',
        '[...document.querySelectorAll("canvas")].pop()',
      ]) {
        const { result } = await devtools.send('Runtime.evaluate', { expression })
        const { listeners } = await devtools.send('DOMDebugger.getEventListeners', { objectId: result.objectId! })
        all.push(...listeners.map(({ type }) => `${type} listener on ${expression}`))
      }
      return all.sort()
    }
    await page.evaluate(
      `import('/examples/flock/src/flocking.ts').then(({ flocking }) => void (window.job = flocking))`,
    )
    const before = await holdings()

    for (let mount = 0; mount < 3; mount++) {
      const color = await page.evaluate(async (isShared) => {
        const { Label, portal, Scene, sfx, Sprite2D, startGame, tex } = engine
        const assets = { star: tex('star.png'), chime: sfx('chime.wav') }
        const main = Object.assign(class extends Scene {}, { assets })
        const game = await startGame({
          main,
          assetRoot: '/template/public',
          viewport: { width: 64, height: 64 },
          modules: [portal({ loadingProgress() {} })],
          ...(isShared && { canvas: document.querySelector('canvas')! }),
        })
        const canvas = document.querySelector('canvas')!
        game.scene.add(new Label({ text: 'Hi' }))
        game.scene
          .add(new Sprite2D({ texture: assets.star, x: 32, y: 32, modulate: '#ff0000' }))
          .clicked.connect(() => {})
        game.tree.audio.play(assets.chime)
        const jobParams = { width: 64, height: 64, hunterX: 0, hunterY: 0 }
        const group = game.scene.add(new engine.WorkerGroup({ job: Reflect.get(window, 'job'), jobParams }))
        group.add(Object.assign(new engine.Node2D(), { vx: 1, vy: 0, species: 0 }))
        game.step()
        Reflect.set(globalThis, 'game', game)
        return readPixels(canvas).at(canvas.width >> 1, canvas.height >> 1)
      }, where !== 'its own canvas')
      expect(color).toEqual([255, 0, 0, 255])
      const kinds = ['GL context', 'audio context', 'frame callback', 'worker', 'keydown listener on window']
      await expect.poll(holdings, { timeout: 5000 }).toEqual(expect.arrayContaining(kinds))
      await page.evaluate('game.destroy()')
      await expect.poll(holdings, { timeout: 5000 }).toEqual(before)
    }
  },
)

test('a canvas takes one game at a time, and the next may start at once', async ({ page }) => {
  const result = await page.evaluate(async () => {
    const canvas = document.body.appendChild(document.createElement('canvas'))
    const start = (background: string) =>
      engine.startGame({ canvas, autoRun: false, viewport: { width: 64, height: 64, background } })
    const first = await start('#ff0000')
    const refusal = await start('#00ff00').catch((error) => error.message)
    first.destroy()
    const next = await start('#0000ff')
    next.step()
    return { refusal, color: readPixels(canvas).at(canvas.width >> 1, canvas.height >> 1) }
  })
  expect(result).toEqual({ refusal: expect.stringMatching(/Another game draws/), color: [0, 0, 255, 255] })
})
