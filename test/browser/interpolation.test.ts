import { expect } from 'vitest'
import { test } from '../support/browser.ts'

test('a stepped node is drawn part of the way through its step, and its camera goes with it', async ({ page }) => {
  const edges = await page.evaluate(async () => {
    const canvas = document.body.appendChild(document.createElement('canvas'))
    canvas.style.cssText = 'width: 400px; height: 40px'
    const game = await engine.startGame({ canvas, autoRun: false, viewport: { width: 400, height: 40 } })
    const hero = game.scene.add(new engine.ColorRect({ size: engine.v(10, 10), color: 0xff0000, y: 20 }))
    game.tree.physicsFrame.connect(() => (hero.x += 40))
    const edgeAfter = (steps: number) => {
      game.advance(steps / 60)
      const pixels = readPixels(canvas)
      return Array.from({ length: 400 }, (_, x) => pixels.at(x, 25)[0]).indexOf(255)
    }
    const alone = [1, 0.25, 0.25, 0.75, 0.75].map(edgeAfter)
    hero.add(new engine.Camera2D())
    return [alone, [0.25, 0.5, 0.5].map(edgeAfter)]
  })
  expect(edges).toEqual([
    [40, 50, 60, 90, 120],
    [200, 200, 200],
  ])
})
