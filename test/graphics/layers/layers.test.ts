import { Camera2D, CanvasLayer, createGame, defineLayers, Node, Node2D, Random, Scene, v } from 'ironbark'
import { describe, expect, test } from 'vitest'
import { layersOf } from '../../../src/graphics/draw-lists/draw-layer.ts'
import { mark, stage } from '../rects/stage.ts'

const layers = defineLayers({
  sky: { parallax: { x: 0.5, y: 0 } },
  world: {},
  shadows: { layers: { npc: {}, player: { persistent: true } } },
  actors: { ySort: true },
  ui: { space: 'screen', persistent: true, layers: { hud: {}, toasts: { persistent: false } } },
})
const code = (code: string, text = '') => expect.objectContaining({ code, message: expect.stringContaining(text) })

describe('order', () => {
  test('is the table, whatever the z and the order of adding', async () => {
    const { game, tree, drawn } = await stage({ layers })
    const names = ['sky', 'world', 'npc', 'player', 'shadows', 'actors', 'hud', 'toasts', 'ui']
    expect(tree.layers.all.map(({ name }) => name)).toEqual(names)
    game.scene.add(new CanvasLayer()).add(mark(11))
    game.scene.add(new CanvasLayer({ layer: -1 })).add(mark(1))
    for (let i = names.length - 1; i >= 0; i--) tree.layers.get(names[i]).add(mark(i + 2, { zIndex: -400 * i }))
    game.scene.add(mark(30))
    expect(drawn()).toEqual([1, 2, 3, 30, 4, 5, 6, 7, 8, 9, 10, 11])
  })

  test('puts the world at the back of a table that leaves it out', async () => {
    const { game, tree, drawn } = await stage({ layers: defineLayers({ fx: {} }) })
    tree.layers.get('fx').add(mark(2))
    game.scene.add(mark(1, { zIndex: 4096 }))
    expect(drawn()).toEqual([1, 2])
    tree.layers.get('world').visible = false
    expect(drawn()).toEqual([2])
  })

  test('sorts by y in the layer, for its own nodes and those that only draw there', async () => {
    const { game, tree, drawn } = await stage({ layers })
    const random = new Random(5)
    const actors = tree.layers.get('actors')
    const flipped = game.scene.add(new Node2D({ y: 700, scale: v(1, -1) }))
    const crowd = actors.add(new Node2D({ ySort: true, y: 20, scale: v(1, 0.5) }))
    const bodies = Array.from({ length: 90 }, (_, i) => {
      const body = mark(i + 1, { x: 100, drawLayer: i % 3 === 0 ? 'actors' : null })
      body.add(mark(i + 101, { y: -300 * Math.sign(i % 2), scale: v(1, 200) }))
      return [flipped, actors, crowd][i % 3].add(body)
    })
    for (let frame = 0; frame < 10; frame++) {
      for (const body of bodies) if (frame === 0 || random.float() < 0.3) body.y = random.float() * 600
      flipped.y -= 3
      const sorted = [...bodies].sort((a, b) => a.globalPosition.y - b.globalPosition.y)
      expect(drawn()).toEqual(sorted.flatMap(({ texture }) => [texture!.width, texture!.width + 100]))
    }
  })
})

describe('drawLayer', () => {
  test("keeps the parent's transform, colour, visibility and lifetime, but not its z", async () => {
    const { game, screen, drawn, boxes } = await stage({ layers })
    const [first, second] = [100, 0].map((zIndex, i) => {
      const body = mark(10 + i, { position: v(50, 60 + i), zIndex, drawLayer: 'actors', modulate: 0xff0000 })
      body.add(mark(2 + i, { y: 10, drawLayer: 'npc' }))
      return game.scene.add(body)
    })
    expect(drawn()).toEqual([2, 3, 11, 10])
    expect(boxes()[0]).toEqual([49, 66, 2, 8])
    expect(screen.draw()[0].color).toEqual([1, 0, 0, 1])
    expect(first.zAsRelative).toBe(true)
    first.visible = false
    expect(drawn()).toEqual([3, 11])
    ;(second.getChild(0) as Node2D).drawLayer = null
    expect(drawn()).toEqual([11, 3])
    second.queueFree()
    expect(drawn()).toEqual([])
  })

  test('is looked up again in another game', async () => {
    const one = await stage({ layers })
    const other = await stage({ layers: defineLayers({ actors: {}, world: {} }) })
    const node = one.game.scene.add(mark(1, { drawLayer: 'actors' }))
    other.game.scene.add(mark(2))
    expect(one.drawn()).toEqual([1])
    other.game.scene.add(one.game.scene.remove(node))
    expect([one.drawn(), other.drawn()]).toEqual([[], [1, 2]])
  })

  test('refuses a wrong name, in a tree and on entering one', async () => {
    const { game, tree } = await stage({ layers })
    const node = game.scene.add(new Node2D({ drawLayer: 'hud' }))
    expect(() => (node.drawLayer = 'actor')).toThrow(code('UNKNOWN_LAYER', 'Did you mean "actors"?'))
    expect(node.drawLayer).toBe('hud')
    expect(() => game.scene.add(new Node2D({ drawLayer: 'skye' }))).toThrow('Did you mean "sky"?')
    expect(() => tree.layers.get('constructor')).toThrow(code('UNKNOWN_LAYER'))
    expect(() => tree.layers.get('hzzzzzzzz')).toThrow('Did you mean "hud"?')
    expect(() => (node.drawLayer = 'hzzzzzzzz')).toThrow('Did you mean "hud"?')
    const plain = await stage()
    expect(() => plain.game.scene.add(new Node2D({ drawLayer: 'hud' }))).toThrow('Give the game a layers option')
  })
})

test('a branch is hidden, faded and cleared with one call', async () => {
  const { game, tree, drawn } = await stage({ layers })
  const shadows = tree.layers.get('shadows')
  tree.layers.get('npc').add(mark(1))
  tree.layers.get('player').add(mark(2))
  game.scene.add(mark(3, { drawLayer: 'player' }))
  shadows.visible = false
  expect(drawn()).toEqual([])
  shadows.visible = true
  shadows.alpha = 0.5
  tree.layers.get('npc').alpha = 0.5
  expect(layersOf(tree.root).map(({ style }) => style.alpha())).toEqual([1, 1, 0.25, 0.5, 0.5, 1, 1, 1, 1])
  expect(drawn()).toEqual([1, 3, 2])
  shadows.clear()
  expect(drawn()).toEqual([3])
  expect(() => shadows.queueFree()).toThrow(code('LAYER_IS_FIXED'))
  expect(() => shadows.remove(tree.layers.get('npc'))).toThrow(code('LAYER_IS_FIXED'))
})

test('the camera moves a layer fully, partly or not at all', async () => {
  const { game, tree, boxes } = await stage({ layers })
  for (const name of ['sky', 'actors', 'hud']) tree.layers.get(name).add(mark(8, { position: v(304, 304) }))
  game.scene.add(new Camera2D({ position: v(640 + 100, 360 + 40) }))
  expect(boxes()).toEqual([
    [250, 300, 8, 8],
    [200, 260, 8, 8],
    [300, 300, 8, 8],
  ])
})

test('a scene change empties each layer that is not persistent, of what leaving nodes add too', async () => {
  class Puffer extends Node {
    override exitTree() {
      this.tree.layers.get('sky').add(new Node())
    }
  }
  const { game, tree } = await stage({ layers })
  for (const layer of tree.layers.all) layer.add(new Puffer())
  game.scene.add(new Puffer())
  void tree.changeScene(Scene)
  await game.stepAsync(2)
  expect(tree.layers.all.filter(({ nodes }) => nodes.length > 0).map(({ name }) => name)).toEqual([
    'player',
    'hud',
    'ui',
  ])
})

test('layers process after the scene, back to front, and outlast it when the game ends', async () => {
  const log: string[] = []
  class Logger extends Node {
    override process() {
      log.push(this.name)
    }
    override exitTree() {
      log.push(`${this.name} leaves ${this.tree.layers.get('hud').nodes.length}`)
    }
  }
  class Level extends Scene {
    override ready() {
      for (const name of ['hud', 'actors']) this.tree.layers.get(name).add(new Logger({ name }))
      this.add(new Logger({ name: 'scene' }))
    }
  }
  const { game, tree } = await stage({ layers, main: Level, autoloads: [Logger] })
  game.step()
  expect(log.splice(0)).toEqual(['Logger', 'scene', 'actors', 'hud'])
  tree.paused = true
  tree.layers.get('ui').processMode = 'always'
  game.step()
  expect(log.splice(0)).toEqual(['hud'])
  game.destroy()
  expect(log).toEqual(['scene leaves 1', 'hud leaves 1', 'actors leaves 0', 'Logger leaves 0'])
})

test('input goes from the frontmost layer to the scene, after a scene change too', async () => {
  const heard: string[] = []
  class Listener extends Node {
    override input() {
      heard.push(this.name)
    }
  }
  const { game, tree } = await stage({ layers })
  void tree.changeScene(Scene)
  await game.stepAsync(2)
  for (const name of ['hud', 'actors']) tree.layers.get(name).add(new Listener({ name }))
  game.scene.add(new Listener({ name: 'scene' }))
  tree.input.push({ type: 'pageHidden' })
  game.step()
  expect(heard).toEqual(['hud', 'actors', 'scene'])
})

test.for([
  [{ a: { layers: { fx: {} } }, fx: {} }, 'DUPLICATE_NAME', 'Two layers are named "fx"'],
  [{ hud: { persistant: true } }, 'UNKNOWN_OPTION', 'Did you mean "persistent"?'],
  [{ back: {}, 1: {} }, 'INVALID_ARGUMENT', 'more than digits'],
  [['map'], 'INVALID_ARGUMENT', 'an object with a key for each layer'],
  [{ hud: { space: 'screen', parallax: 0.5 } }, 'INVALID_ARGUMENT', 'which has parallax'],
  [{ sky: { parallax: NaN } }, 'NOT_FINITE', 'layer "sky"'],
  [{ far: { parallax: 0.5, layers: { world: {} } } }, 'INVALID_ARGUMENT', 'layer "world" cannot'],
] as const)('the table %j is refused', ([table, name, text]) => {
  expect(() => defineLayers(table as never)).toThrow(code(name, text))
})

test('start-up refuses a bare object, and checks a table that was extended', async () => {
  await expect(createGame({ layers: { fx: {} } as never })).rejects.toThrow('a table from defineLayers()')
  const extended = { ...layers, npc: {} }
  await expect(createGame({ layers: extended })).rejects.toThrow(code('DUPLICATE_NAME', '"npc"'))
})
