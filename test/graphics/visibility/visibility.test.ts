import {
  Camera2D,
  CanvasLayer,
  defineLayers,
  LevelOfDetail2D,
  Node,
  Node2D,
  Parallax2D,
  Random,
  Rect2,
  Transform2D,
  v,
  VisibleOnScreenNotifier2D,
} from 'ironbark'
import { describe, expect, test } from 'vitest'
import { layersOf } from '../../../src/graphics/draw-lists/draw-layer.ts'
import { mark, stage } from '../rects/stage.ts'

describe('VisibleOnScreenNotifier2D', () => {
  function watch(parent: Node, log: string[], options = {}) {
    const notifier = parent.add(new VisibleOnScreenNotifier2D(options))
    notifier.screenEntered.connect(() => log.push('in'))
    notifier.screenExited.connect(() => log.push('out'))
    return notifier
  }

  test('signals once for each crossing, by the node, the camera or hiding', async () => {
    const { game, tree } = await stage({ layers: defineLayers({ fx: {} }) })
    const log: string[] = []
    const notifier = watch(game.scene, log, { x: -11, drawLayer: 'fx' })
    const after = (change: () => unknown) => (change(), game.step(2), log.splice(0).join())
    expect(after(() => {})).toBe('')
    expect(after(() => (notifier.x = -9))).toBe('in')
    expect(after(() => (notifier.rect = new Rect2(0, 0, 5, 5)))).toBe('out')
    expect(after(() => game.scene.add(new Camera2D()))).toBe('in')
    expect(after(() => (game.scene.visible = false))).toBe('out')
    expect(after(() => (game.scene.visible = true))).toBe('in')
    expect(after(() => (tree.layers.get('fx').visible = false))).toBe('out')
    expect(after(() => (notifier.drawLayer = null))).toBe('in')
    expect(after(() => game.scene.remove(notifier))).toBe('')
    expect(notifier.isOnScreen).toBe(false)
    expect(after(() => game.scene.add(notifier))).toBe('in')
  })

  test('tells nothing to a node that an earlier listener replaced', async () => {
    const { game } = await stage()
    const log: string[] = []
    const [first, second] = [watch(game.scene, log), watch(game.scene, log)]
    first.screenEntered.connect(() => {
      second.free()
      watch(game.scene, log, { x: 9000 })
    })
    game.step(2)
    expect(log).toEqual(['in'])
  })

  test('agrees with the corners on the screen, as nodes turn, come and go', async () => {
    const { game, tree } = await stage()
    const random = new Random(3)
    const between = (least: number, most: number) => least + random.float() * (most - least)
    const camera = game.scene.add(new Camera2D())
    const parents = [game.scene, game.scene.add(new CanvasLayer())]
    const rect = new Rect2(30, -50, 200, 80)
    const nodes: VisibleOnScreenNotifier2D[] = []
    for (let frame = 0; frame < 40; frame++) {
      for (let i = 0; i < 4; i++) nodes.push(parents[i % 2].add(new VisibleOnScreenNotifier2D({ rect })))
      nodes.splice(Math.floor(between(0, nodes.length)), 1)[0].free()
      for (const node of [camera, ...nodes]) {
        node.position = v(between(-900, 900), between(-900, 900))
        node.rotation = between(0, 7)
      }
      camera.zoom = between(0.5, 2)
      game.step()
      const expected = nodes.map((node) => {
        const toScreen = node.parent === game.scene ? tree.root.canvasTransform : Transform2D.IDENTITY
        const corners = [v(30, -50), v(230, -50), v(30, 30), v(230, 30)].map((at) => toScreen.apply(node.toGlobal(at)))
        const bounds = corners.reduce((box, at) => box.expand(at), new Rect2(corners[0].x, corners[0].y))
        return bounds.intersects(tree.root.visibleRect)
      })
      expect(nodes.map(({ isOnScreen }) => isOnScreen)).toEqual(expected)
    }
  })
})

describe('LevelOfDetail2D', () => {
  function addTree(parent: Node, first = 1) {
    const node = parent.add(new LevelOfDetail2D({ diameter: 200, thresholds: [100, 20] }))
    node.add(new Node())
    node.add(new Node2D()).add(mark(first))
    node.add(mark(first + 1))
    return node
  }

  test('switches past each threshold, with hysteresis, by zoom and by scale', async () => {
    const { game, drawn } = await stage()
    const camera = game.scene.add(new Camera2D())
    addTree(game.scene)
    const at = (size: number) => ((camera.zoom = size / 200), drawn().join())
    const sizes = [101, 91, 89, 109, 111, 19, 17, 21, 23, 500]
    expect(sizes.map(at)).toEqual(['1', '1', '2', '2', '1', '2', '', '', '2', '1'])
    game.scene.scale = v(0.1, -0.1)
    expect(drawn()).toEqual([2])
    camera.x = 1e5
    expect(drawn()).toEqual([])
    camera.x = 0
    expect(drawn()).toEqual([2])
  })

  test('follows edits of its children and settings, nests, and reaches into other layers', async () => {
    const { game, drawn } = await stage({ layers: defineLayers({ fx: {} }) })
    const gone = addTree(game.scene, 20)
    const node = addTree(game.scene)
    node.getChild(2).add(mark(3, { drawLayer: 'fx' }))
    addTree(node.getChild(2), 10)
    expect(drawn()).toEqual([20, 1])
    gone.free()
    node.moveChild(node.getChild(2), 0)
    expect(drawn()).toEqual([2, 10, 3])
    node.thresholds = [300]
    expect(drawn()).toEqual([1])
    expect(() => (node.thresholds = [10, 20])).toThrow('below the 10 before it')
  })

  test('keeps a level for each camera', async () => {
    const { game, tree } = await stage()
    addTree(game.scene).getChild(2).add(mark(3))
    game.step()
    const [world] = layersOf(tree.root)
    const views = [world.openDrawList(), world.openDrawList()]
    const counts = (...zooms: number[]) =>
      views.map((list, i) => {
        list.build(Transform2D.compose(v(0, 0), 0, v(zooms[i], zooms[i])), v(100, 100), -1)
        return list.count
      })
    expect(counts(1, 0.2)).toEqual([1, 2])
    expect(counts(0.5, 0.5)).toEqual([1, 2])
  })
})

test('Parallax2D scrolls by its share of the camera in the same frame, and by itself until paused', async () => {
  const { game, tree, boxes } = await stage()
  const parent = game.scene.add(new Node2D({ scale: v(2, 2) }))
  const parallax = parent.add(new Parallax2D({ scrollScale: v(0.25, 0), scrollOffset: v(200, 100) }))
  parallax.add(mark(8))
  const hero = game.scene.add(new Node2D({ position: v(640, 360) }))
  game.scene.add(new Camera2D({ followTarget: hero }))
  expect(boxes()).toEqual([[392, 192, 16, 16]])
  hero.position = v(740, 900)
  expect(boxes()).toEqual([[367, 192, 16, 16]])
  parallax.autoscroll = v(0, 60)
  expect(boxes()).toEqual([[367, 194, 16, 16]])
  tree.paused = true
  expect(boxes()).toEqual([[367, 194, 16, 16]])
})
