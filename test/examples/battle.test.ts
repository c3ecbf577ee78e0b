import { createGame, simulateInput, v } from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'
import { options } from '../../examples/battle/src/options.ts'
import { Hud } from '../../examples/battle/src/ui/hud.ts'
import { Frostfell } from '../../examples/battle/src/world/maps.ts'

async function start() {
  const game = await createGame({
    ...options,
    seed: 1,
    assetRoot: new URL('../../examples/battle/public/', import.meta.url),
  })
  onTestFinished(() => game.destroy())
  const player = simulateInput(game.tree)
  game.step()
  const click = (control, across = 0.5) => {
    player.click(control.toGlobal(v(control.size.x * across, control.size.y / 2)))
    game.step()
  }
  return { game, tree: game.tree, hud: game.tree.autoload(Hud), player, click }
}

test('1,000 fighters fight, with spells and damage numbers that end by themselves', async () => {
  const { game, tree } = await start()
  for (let frame = 0; frame < 240; frame++) game.advance(1 / 30)
  for (const { fighters, losses } of game.scene.armies) {
    expect(fighters.filter(({ health }) => health > 0)).toHaveLength(500)
    expect(losses).toBeGreaterThan(20)
  }
  const effects = [tree.layers.get('damage'), tree.layers.get('skillsBehind')].map(({ nodes }) => [...nodes])
  for (const nodes of effects) expect(nodes.length).toBeGreaterThan(10)
  for (let frame = 0; frame < 45; frame++) game.advance(1 / 30)
  expect(effects.flat().filter((node) => !node.isFreed)).toEqual([])
})

test('each toggle hides its layer, and stays off on the next map', async () => {
  const { game, tree, hud, click } = await start()
  const hidden = () => tree.layers.all.filter(({ visible }) => !visible).length
  for (const [index, box] of [...hud.toggles.values()].entries()) {
    click(box)
    expect(hidden()).toBe(index + 1)
  }
  click(hud.changeMap)
  await tree.assets.settled()
  await game.stepAsync(2)
  expect(game.scene).toBeInstanceOf(Frostfell)
  expect([hidden(), hud.title.text]).toEqual([8, 'Frostfell'])
})

test('the minimap and a drag move the view, but not through the settings', async () => {
  const { game, tree, hud, player, click } = await start()
  const { camera } = game.scene
  click(hud.minimap, 0.25)
  expect(camera.x).toBeCloseTo(900)
  player.touchDown(v(600, 400))
  for (const x of [535, 470]) player.touchMove(v(x, 400))
  player.touchUp(v(470, 400))
  game.step()
  expect(camera.x).toBeCloseTo(1000)

  click(hud.openSettings)
  click(hud.minimap, 0.75)
  click(hud.settings.zoom, 0.99)
  click(hud.settings.pause)
  click(hud.settings.close)
  expect([camera.x, camera.zoom.x, tree.paused, hud.settings.visible]).toEqual([expect.closeTo(1000), 2, true, false])
})
