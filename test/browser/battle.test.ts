import { expect } from 'vitest'
import { servedUrl, test } from '../support/browser.ts'

test('after 100 changes of map, battle holds as much as after the second', async ({ page }) => {
  await page.setViewportSize({ width: 160, height: 90 })
  await page.evaluate(
    `import('/examples/battle/src/options.ts').then(({ options }) => void (window.options = options))`,
  )
  // A tenth of the fighters show a leak as well, and sooner.
  await page.evaluate(
    `import('/examples/battle/src/world/battlefield.ts').then(({ Battlefield }) => (Battlefield.armySize = 50))`,
  )
  const counts = await page.evaluate(async (assetRoot) => {
    const game: any = await engine.startGame({ ...globalThis['options'], assetRoot, autoRun: false })
    const { tree } = game
    const stats = tree.get(engine.RenderStats)
    const counts: Record<string, number>[] = []
    for (let change = 0; change < 100; change++) {
      const changed = game.scene.moveOn()
      await tree.assets.settled()
      // Seeded alike, each visit has the same damage numbers in the air when it is counted and when it ends.
      tree.rng.state = new engine.Random(1).state
      tree.sceneChanged.once((map) => map.armies[0].fighters.forEach((fighter) => fighter.hurt(10)))
      game.step()
      await changed
      const effects = tree.layers.get('damage').nodes.length
      counts.push({ nodes: tree.nodeCount, drawRecords: stats.drawRecords, textures: stats.textures, effects })
    }
    return counts
  }, servedUrl('/examples/battle/public/'))
  expect(counts[1].nodes).toBeGreaterThan(700)
  expect(counts[1].drawRecords).toBeGreaterThan(200)
  expect(counts[1].effects).toBeGreaterThan(0)
  expect(counts[99]).toEqual(counts[1])
}, 60_000)
