import { expect } from 'vitest'
import { test } from '../support/browser.ts'

// `navigation` is a browser's global too, which the entry point replaces.
declare const navigation: typeof import('ironbark/navigation')

test('the debug drawing shows a grid, a field and a path, and follows an edit while paused', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    await loadEntry('navigation')
    const { rect, v } = engine
    const canvas = document.body.appendChild(document.createElement('canvas'))
    canvas.style.cssText = 'width: 400px; height: 400px'
    const viewport = { width: 400, height: 400, background: '#000' }
    const game = await engine.startGame({ main: engine.Scene, canvas, viewport, autoRun: false })
    const grid = new navigation.AStarGrid2D({ region: rect(0, 0, 10, 10), cellSize: 40, offset: v(20, 20) })
    grid.fillSolidRegion(rect(4, 0, 1, 7))
    grid.setPointWeightScale(v(8, 8), 3)
    const field = new navigation.FlowField(grid, { goals: [v(340, 60)] })
    game.scene.add(new navigation.NavigationDebugDraw2D({ items: [field, [v(20, 390), v(140, 390)]] }))
    const probe = (...points: number[][]) => {
      game.step()
      const pixels = readPixels(canvas)
      return points.map(([x, y]) => pixels.at(x, y).slice(0, 3))
    }
    const before = probe([180, 20], [324, 324], [60, 60], [80, 390], [44, 44])
    game.tree.paused = true
    grid.setPointSolid(v(1, 1))
    return [...before, ...probe([44, 44])]
  })
  const [wall, heavy, way, path, open] = [
    [115, 29, 29],
    [102, 61, 10],
    [94, 224, 106],
    [255, 225, 77],
    [0, 0, 0],
  ]
  expect(seen).toEqual(
    [wall, heavy, way, path, open, wall].map((color) => color.map((part) => expect.closeTo(part, -1))),
  )
})
