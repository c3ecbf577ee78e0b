import { v } from 'ironbark'
import { focusedControl } from 'ironbark/ui'
import { expect, test } from 'vitest'
import { Hud } from '../../examples/battle/src/ui/hud.ts'
import { Battlefield } from '../../examples/battle/src/world/battlefield.ts'
import { Frostfell } from '../../examples/battle/src/world/maps.ts'
import { startExample } from './support.ts'

const FULL_ARMY = Battlefield.armySize

async function start(armySize = 10) {
  Battlefield.armySize = armySize
  const { game, player } = await startExample('battle')
  game.step()
  const click = (control, across = 0.5) => {
    player.click(control.toGlobal(v(control.size.x * across, control.size.y / 2)))
    game.step()
  }
  const press = (control) => [1, 0].forEach((value) => (player.gamepad(control, value), game.step()))
  return { game, tree: game.tree, hud: game.tree.autoload(Hud), player, click, press }
}

test('1,000 fighters fight, with spells and damage numbers that end by themselves', async () => {
  const { game, tree } = await start(FULL_ARMY)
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

test('while paused, the view zooms and moves, and a new map comes with its own name and score', async () => {
  const { game, tree, hud, player, click } = await start()
  const { camera, armies } = game.scene
  armies[0].losses = 7
  click(hud.openSettings)
  click(hud.settings.pause)
  click(hud.settings.zoom, 0.99)
  click(hud.settings.close)
  expect([tree.paused, camera.zoom.x, hud.tally.text]).toEqual([true, 2, 'Crown 0  :  7 Horde'])
  player.mouseDown(v(600, 400))
  player.mouseMove(v(400, 400))
  player.mouseUp()
  player.gamepad('PadRightStickDown', 1)
  game.step(6)
  expect([camera.viewCenter.x, camera.viewCenter.y]).toEqual([expect.closeTo(1900), expect.closeTo(1135)])

  void game.scene.moveOn()
  await tree.assets.settled()
  game.step()
  expect([hud.title.text, hud.tally.text, game.scene.camera.zoom.x]).toEqual(['Frostfell', 'Crown 0  :  0 Horde', 2])
})

test('only the left button moves the view, and only one finger at a time', async () => {
  const { game, hud, player } = await start()
  player.click(hud.minimap.toGlobal(v(20, 20)), 'MouseRight')
  player.mouseDown(v(600, 400), 'MouseRight')
  player.mouseMove(v(400, 400))
  player.touchDown(v(500, 300), 1)
  player.touchDown(v(800, 300), 2)
  player.touchMove(v(500, 300), 1)
  game.step()
  expect(game.scene.camera.position).toEqual(v(1800, 1100))
})

test('a gamepad opens the settings, and each way of closing them leaves the focus on their button', async () => {
  const { game, tree, hud, player, press } = await start()
  for (const close of [() => press('PadA'), () => press('PadB'), () => player.tapKey('Escape')]) {
    press('PadStart')
    expect([hud.settings.visible, focusedControl(tree)?.text]).toEqual([true, 'Close'])
    close()
    game.step()
    expect([hud.settings.visible, focusedControl(tree)?.text]).toEqual([false, 'Settings'])
  }
})

test('after the mouse has closed the settings and dragged the field, a gamepad reaches the layers', async () => {
  const { tree, hud, player, click, press } = await start()
  click(hud.openSettings)
  click(hud.settings.close)
  expect(focusedControl(tree)).toBe(hud.openSettings)
  player.click(v(600, 400))
  for (let i = 0; i < 4; i++) press('PadLeft')
  press('PadA')
  expect(tree.layers.all.filter(({ visible }) => !visible)).toHaveLength(1)
})
