import * as engine from 'ironbark'
import { Camera2D, Rect2, Sprite2D, Texture, v } from 'ironbark'
import { expect, test } from 'vitest'
import { seeds, setUp } from '../scene/support.ts'
import { naiveQuads } from './naive-canvas.ts'
import { randomScene } from './random-scene.ts'
import { Screen } from './screen.ts'

function touchesScreen({ corners }) {
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)]
  // A turned quad's box can reach the screen when the quad does not, so only corners count.
  return xs.some((x, i) => x > 0.1 && x < 1279.9 && ys[i] > 0.1 && ys[i] < 719.9)
}

function isSame(drawn, expected) {
  return (
    drawn.textureWidth === expected.textureWidth &&
    drawn.blend === expected.blend &&
    drawn.corners.every((corner, i) => corner.distanceTo(expected.corners[i]) < 0.02) &&
    drawn.color.every((channel, i) => Math.abs(channel - expected.color[i]) < 0.012)
  )
}

test.for(seeds(18))('what is drawn matches a naive model (seed %i)', async (seed) => {
  const { game, tree, scene } = await setUp()
  const edit = randomScene(engine, scene, seed)
  const screen = new Screen(tree)
  let seen = 0
  for (let frame = 0; frame < (seed % 4 === 0 ? 25 : 70); frame++) {
    edit()
    game.step()
    const drawn = screen.draw()
    let next = 0
    for (const quad of naiveQuads(tree)) {
      if (next < drawn.length && isSame(drawn[next], quad)) next++
      else if (touchesScreen(quad)) expect.fail(`Frame ${frame} has ${JSON.stringify([drawn[next], 'for', quad])}`)
    }
    expect(drawn.length, `the quads of frame ${frame}`).toBe(next)
    seen += next
  }
  expect(seen).toBeGreaterThan(100)
})

test('a large world is culled, and only change is uploaded', async () => {
  const { game, tree, scene } = await setUp()
  const texture = Texture.fromImage({ width: 8, height: 8 })
  const camera = scene.add(new Camera2D({ position: v(4000, 4000) }))
  for (let i = 0; i < 40_000; i++) scene.add(new Sprite2D({ texture, x: (i % 200) * 40, y: Math.floor(i / 200) * 40 }))
  const mover = scene.add(new Sprite2D({ texture, position: camera.position }))
  const screen = new Screen(tree)
  const frame = (edit: () => unknown) => {
    edit()
    game.step()
    return { count: screen.draw().length, uploaded: screen.uploaded }
  }
  const { count } = frame(() => {})
  expect(count).toBeLessThan(1500)
  expect(frame(() => (camera.x += 20))).toEqual({ count, uploaded: 0 })
  expect(frame(() => (mover.x += 1)).uploaded).toSatisfy((uploaded) => uploaded > 0 && uploaded <= 256)
})

test('regions nest, and are cut to their image', () => {
  const texture = Texture.fromImage({ width: 64, height: 32 }, { resolution: 2 })
  const part = texture.region(new Rect2(8, 0, 16, 16)).region(new Rect2(8, 8, 20, 4))
  expect([texture.size, part.size]).toEqual([v(32, 16), v(20, 4)])
  expect(() => Texture.fromImage({ width: 0, height: 0 })).toThrow('has it loaded?')
})
