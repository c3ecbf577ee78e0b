import fc from 'fast-check'
import { createGame, rect, v } from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'
import { Clock } from '../../../src/core/scene/frame/clock.ts'
import { FramePacer } from '../../../src/hosts/platform/browser/frame-pacer.ts'

async function viewportWith(options = {}) {
  const game = await createGame({ viewport: options })
  onTestFinished(() => game.destroy())
  return game.tree.viewport
}

test.each([
  ['keep', v(320, 180), 2.5, v(0, 75)],
  ['expand', v(320, 240), 2.5, v(0, 0)],
  ['integer', v(320, 180), 2, v(80, 120)],
  ['resize', v(800, 600), 1, v(0, 0)],
])('%s fits 320 x 180 to 800 x 600', async (scaleMode, size, pixelScale, corner) => {
  const viewport = await viewportWith({ width: 320, height: 180, scaleMode })
  viewport.resize({ width: 800, height: 600 })
  expect([viewport.visibleRect.size, viewport.pixelScale]).toEqual([size, pixelScale])
  expect(viewport.canvasToScreen(corner)).toEqual(v(0, 0))
  expect(viewport.canvasToScreen(v(400, 300))).toEqual(size.div(2))
})

test("'resize' keeps a design pixel at a CSS pixel, on a canvas smaller than the design", async () => {
  const viewport = await viewportWith({ scaleMode: 'resize' })
  viewport.resize({ width: 390, height: 844, pixelRatio: 3, insets: { top: 47 } })
  expect([viewport.size, viewport.pixelScale, viewport.safeRect.y]).toEqual([v(390, 844), 3, 47])
})

test('integer scaling counts capped backing pixels, and shrinks to fit a small canvas', async () => {
  const viewport = await viewportWith({ width: 320, height: 180, scaleMode: 'integer', maxPixelRatio: 2 })
  viewport.resize({ width: 500, height: 500, pixelRatio: 3 })
  expect([viewport.pixelRatio, viewport.pixelScale]).toEqual([2, 3])
  viewport.resize({ width: 160, height: 500 })
  expect(viewport.pixelScale).toBe(0.5)
})

test('the safe area is in design pixels, and bars count towards an inset', async () => {
  const viewport = await viewportWith()
  const seen = []
  viewport.resized.connect(() => seen.push(viewport.safeRect))
  viewport.resize({ width: 640, height: 360, insets: { top: 44 } })
  viewport.resize({ width: 640, height: 360, insets: { left: 44 } })
  viewport.resize({ width: 700, height: 360, insets: { left: 44, right: 20 } })
  expect(seen).toEqual([rect(0, 88, 1280, 632), rect(88, 0, 1192, 720), rect(28, 0, 1252, 720)])
})

test('a repeated, empty or refused size changes nothing', async () => {
  const viewport = await viewportWith({ scaleMode: 'expand' })
  let count = 0
  viewport.resized.connect(() => count++)
  for (const width of [720, 720, 0]) viewport.resize({ width, height: 720 })
  expect(() => viewport.resize({ width: NaN, height: 1 })).toThrow(/finite/)
  expect([count, viewport.size]).toEqual([1, v(1280, 1280)])
  await expect(viewportWith({ scaleMode: 'fill' })).rejects.toThrow(/scaleMode/)
})

test.each(['keep', 'expand', 'integer'])('%s shows the whole design on any canvas', async (scaleMode) => {
  const viewport = await viewportWith({ width: 320, height: 180, scaleMode })
  const side = fc.integer({ min: 1, max: 20_000 })
  const property = fc.property(side, side, fc.constantFrom(0.5, 1, 1.25, 3), (width, height, pixelRatio) => {
    viewport.resize({ width, height, pixelRatio })
    const corner = viewport.screenToCanvas(v(320, 180))
    expect(rect(0, 0, width, height).grow(1e-6).hasPoint(corner)).toBe(true)
    expect(viewport.canvasToScreen(corner).isEqualApprox(v(320, 180))).toBe(true)
  })
  fc.assert(property, { seed: 1 })
})

function paced(hertz, jitter, frames) {
  const [pacer, clock] = [new FramePacer(), new Clock()]
  const timeOf = (frame) => frame / hertz + Math.sin(frame * frame) * jitter
  const steps = Array.from({ length: frames }, (_, i) => clock.beginFrame(pacer.lengthOf(timeOf(i + 1) - timeOf(i))))
  return { steps, clock }
}

test.each([59.94, 60, 60.05])('every jittery frame at %d Hz has one step', (hertz) => {
  expect(new Set(paced(hertz, 0.002, 10_000).steps)).toEqual(new Set([1]))
})

test.each([30, 50, 58, 62, 75, 120, 144])('a game keeps real time at %d Hz', (hertz) => {
  expect(Math.abs(paced(hertz, 0, hertz * 100).clock.realTime - 100)).toBeLessThan(1)
})
