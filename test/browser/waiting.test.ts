import { expect } from 'vitest'
import { test } from '../support/browser.ts'

test('waiters resume in the same frames in a running page as under stepAsync', async ({ page }) => {
  const logs = await page.evaluate(async () => {
    async function play(autoRun) {
      const game = await engine.startGame({ autoRun, viewport: { width: 64, height: 64 } })
      const { tree, scene } = game
      const log = []
      const victim = scene.add(new engine.Node())
      victim.run(() => victim.wait(100).finally(() => log.push(['cleanup', tree.frameCount])))
      const script = (async () => {
        for (const what of [tree.processFrame, 0, Promise.resolve(), 0, tree.processFrame]) {
          await scene.wait(what)
          if (log.push(['resumed', tree.frameCount]) === 4) victim.queueFree()
        }
        await scene.wait(0)
      })()
      await (autoRun ? script : game.stepAsync(5))
      game.destroy()
      return log
    }
    return [await play(true), await play(false)]
  })
  expect(logs[0].map(([, frame]) => frame)).toEqual([1, 2, 2, 3, 4, 4])
  expect(logs[1]).toEqual(logs[0])
})
