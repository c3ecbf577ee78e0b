import { Camera2D, createGame, Node2D, Random, Sprite2D, Texture, v } from 'ironbark'
import { expect, test } from 'vitest'
import { setUp } from '../../core/scene/support.ts'
import { Screen } from './screen.ts'

// A layer this large and this still is searched through an index, which must follow every kind of change.
test.each([1, 2, 3])(
  'picking among thousands of mostly still sprites matches a search of them all (seed %i)',
  async (seed) => {
    const game = await createGame()
    const random = new Random(seed)
    const texture = Texture.fromImage({ width: 16, height: 16 })
    const far = seed === 3 ? 1e9 : 0
    const world = game.scene.add(new Node2D({ x: far }))
    game.scene.add(new Camera2D({ x: far + 640, y: 360 }))
    const place = () => v(random.range(-200, 1400), random.range(-200, 900))
    const spawn = () => {
      const size = random.chance(0.002) ? 30 : random.range(0.5, 2)
      const sprite = new Sprite2D({ texture, position: place(), rotation: random.range(0, 7), scale: v(size, size) })
      sprite.clicked.connect(() => {})
      return world.add(sprite)
    }
    const sprites = Array.from({ length: 3000 }, spawn)
    const edits = [
      (i) => (sprites[i].position = place()),
      (i) => (sprites[i].scale = v(9, 9)),
      (i) => (sprites[i].visible = !sprites[i].visible),
      (i) => {
        sprites.splice(i, 1)[0].free()
        sprites.push(spawn())
      },
    ]
    let hits = 0
    for (let round = 0; round < 30; round++) {
      const touched = Array.from({ length: round === 15 ? 2500 : 20 }, () => random.int(0, sprites.length - 1))
      for (const i of touched) random.pick(edits)(i)
      game.step()
      for (const point of [place(), sprites[touched[0]].position, sprites.at(-1).position]) {
        const global = world.toGlobal(point)
        const expected = sprites.filter((sprite) => sprite.visible && sprite.getRect().hasPoint(sprite.toLocal(global)))
        const found = game.tree.input.nodesAt(point)
        expect(found.map((node) => sprites.indexOf(node as Sprite2D))).toEqual(
          expected.map((node) => sprites.indexOf(node)).reverse(),
        )
        hits += found.length
      }
    }
    expect(hits).toBeGreaterThan(90)
    game.destroy()
  },
)

test('a crowd that moves together among still sprites is found where it has gone', async () => {
  const { game, tree, scene } = await setUp()
  const texture = Texture.fromImage({ width: 16, height: 16 })
  const sprites = Array.from({ length: 4000 }, (_, i) => scene.add(new Sprite2D({ texture, x: i * 20 - 2400, y: 100 })))
  const crowd = sprites.slice(0, 300)
  crowd[150].clicked.connect(() => {})
  const screen = new Screen(tree)
  for (const y of [100, 100, 100, 400]) {
    if (y !== 100) for (const sprite of crowd) sprite.position = v(sprite.x - 100, y)
    game.step()
    screen.draw()
    expect(tree.input.nodesAt(v(500, 400))).toEqual(y === 100 ? [] : [crowd[150]])
  }
})
