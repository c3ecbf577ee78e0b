import { readFileSync } from 'node:fs'
import { Label, Rect2 } from 'ironbark'
import { describe, expect, test } from 'vitest'
import { Hud } from '../../examples/battle/src/ui/hud.ts'
import { Battlefield } from '../../examples/battle/src/world/battlefield.ts'
import { Muster } from '../../examples/crowd/src/muster.ts'
import { Sky } from '../../examples/flock/src/sky.ts'
import { Arena } from '../../examples/swarm/src/scenes/arena.ts'
import { Result } from '../../examples/swarm/src/scenes/result.ts'
import { startExample, textsIn, wordsIn } from './support.ts'

/** In CSS pixels. */
const LEAST_TEXT = 12

Battlefield.armySize = 0
Arena.hordeSize = 50
Muster.crowdSize = 50
Sky.flockSize = 50

/** For each example, the ways to its screens after the first. */
const SCREENS: Record<string, ((game) => unknown)[]> = {
  battle: [
    ({ tree }) => tree.autoload(Hud).settings.open(),
    ({ tree }) => (tree.autoload(Hud).showLayers.buttonPressed = true),
  ],
  crowd: [({ scene }) => (scene.hud.touchControls.visible = true)],
  'godot-scenes': [],
  merge: [({ scene }) => scene.jar.overflowed.emit()],
  platformer: [],
  swarm: [
    ({ tree }) => tree.changeScene(Arena),
    ({ tree }) => tree.input.push({ type: 'pageHidden' }),
    ({ tree }) => tree.changeScene(Result, { score: 123_456, isBest: true, seconds: 754, level: 23 }),
  ],
}

describe.each([
  { width: 390, height: 844 },
  { width: 844, height: 390 },
])('on a phone of $width x $height', (screen) => {
  test.each(Object.keys(SCREENS))("%s's text is whole, and large enough to read", async (name) => {
    const { game, tree } = await startExample(name)
    const { viewport } = tree
    viewport.resize(screen)
    for (const goOn of [() => {}, ...SCREENS[name]]) {
      void goOn(game)
      // Long enough for an end screen to show its prompt.
      for (let frame = 0; frame < 60; frame++) game.advance(1 / 30)
      const texts = textsIn(tree.root)
      expect(texts).not.toEqual([])
      for (const node of texts) {
        const fontSize = node instanceof Label ? node.fontSize : node.getTheme().fontSize
        expect(fontSize * node.globalScale.y * viewport.pixelScale, node.text).toBeGreaterThanOrEqual(LEAST_TEXT)
        const box = node instanceof Label ? node.getRect() : new Rect2(0, 0, node.size.x, node.size.y)
        const isWhole = [box.position, box.end].every((corner) =>
          viewport.visibleRect.grow(1).hasPoint(node.toGlobal(corner)),
        )
        expect(isWhole, node.text).toBe(true)
      }
    }
  })
})

test.each([...Object.keys(SCREENS), 'flock'])('%s starts by stating its controls for each device', async (name) => {
  const { game, tree } = await startExample(name)
  game.step()
  const page = readFileSync(new URL(`../../examples/${name}/index.html`, import.meta.url), 'utf8')
  const words = wordsIn(tree.root) + (/<aside>.*<\/aside>/s.exec(page)?.[0] ?? '')
  for (const device of [/arrows|WASD/i, /stick/, /touch|drag|pointer/i]) expect(words).toMatch(device)
})

test('crowd is walked, swung and zoomed by touch, and the stick does not attack', async () => {
  const { game, player } = await startExample('crowd')
  const { hero, hud, zoom } = game.scene
  player.touchDown(hud.stick.position.add({ x: 50, y: 0 }))
  game.step(10)
  expect([hero.x > 20, hero.player.currentAnimation]).toEqual([true, 'walk'])
  player.touchDown(hud.zoomOut.position, 2)
  player.tap(hud.attack.position, 3)
  game.step(5)
  expect([game.scene.zoom < zoom, hero.player.currentAnimation]).toEqual([true, 'attack'])
})

test("a gamepad leads flock's light, as far as the edge", async () => {
  const { game, player } = await startExample('flock')
  player.gamepad('PadLeftStickLeft', 1)
  await game.stepAsync(150)
  expect(game.scene.hunter.x).toBeCloseTo(0, 0)
})
