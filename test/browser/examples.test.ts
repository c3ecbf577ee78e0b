import { listExamples } from '../../scripts/gallery.ts'
import { test } from '../support/browser.ts'
import { visitExample } from '../support/example.ts'

/** Runs in each frame of the page. Counts the WebGL pictures that have more than a background and its bars. */
function countPictures() {
  const { prototype } = WebGL2RenderingContext
  let isDue = false
  const look = (canvas: HTMLCanvasElement) => {
    isDue = false
    const copy = new OffscreenCanvas(64, 64).getContext('2d')!
    copy.drawImage(canvas, 0, 0, 64, 64)
    const colors = new Set(new Uint32Array(copy.getImageData(0, 0, 64, 64).data.buffer))
    if (colors.size > 16) top!['pictures'] = (top!['pictures'] ?? 0) + 1
  }
  for (const name of ['drawArrays', 'drawArraysInstanced', 'drawElements', 'drawElementsInstanced']) {
    const draw = prototype[name]
    prototype[name] = function (...args) {
      if (!isDue) queueMicrotask(() => look(this.canvas))
      isDue = true
      draw.apply(this, args)
    }
  }
}

test.for(listExamples())('%s starts, and draws with no error', async (name, { newPage }) => {
  const page = await newPage({ viewport: { width: 640, height: 360 } })
  await page.addInitScript(countPictures)
  await visitExample(page, name)
  await page.waitForFunction(() => top!['pictures'] >= 5)
})
