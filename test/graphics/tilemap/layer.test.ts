import { Camera2D, CanvasLayer, Node, Node2D, Random, Rect2, Sprite2D, TileMapLayer, TileSet, v } from 'ironbark'
import { describe, expect, test } from 'vitest'
import { STATUS_LIVE_NODES, views } from '../../../src/core/kernel/index.ts'
import { ORIENTATIONS, picture, setUpMap } from './support.ts'

const LAYOUTS = ['stacked', 'stackedOffset', 'stairsRight', 'stairsDown', 'diamondRight', 'diamondDown'] as const
const GRIDS = [
  { shape: 'square' } as const,
  ...(['isometric', 'hexagonal'] as const).flatMap((shape) =>
    (['horizontal', 'vertical'] as const).flatMap((offsetAxis) =>
      LAYOUTS.map((layout) => ({ shape, offsetAxis, layout })),
    ),
  ),
]
const widths = (quads) => quads.map(({ textureWidth }) => textureWidth)
const code = (code: string) => expect.objectContaining({ code })

describe('coordinates', () => {
  test.each([
    [{}, 224, 48],
    [{ shape: 'isometric' }, 96, 80],
    [{ shape: 'isometric', layout: 'diamondRight' }, 160, -16],
    [{ shape: 'isometric', layout: 'stacked' }, 256, 32],
    [{ shape: 'isometric', layout: 'stackedOffset' }, 224, 32],
    [{ shape: 'hexagonal' }, 256, 40],
    [{ shape: 'hexagonal', hexSideLength: 8 }, 256, 36],
    [{ shape: 'hexagonal', layout: 'stairsDown' }, 128, 136],
    [{ shape: 'hexagonal', offsetAxis: 'vertical' }, 176, 64],
    [{ shape: 'hexagonal', offsetAxis: 'vertical', layout: 'stackedOffset' }, 176, 48],
    [{ shape: 'hexagonal', offsetAxis: 'vertical', layout: 'stairsRight' }, 368, 32],
  ] as const)('the centre of cell (3, 1) in %j', async (grid, x, y) => {
    const { layer } = await setUpMap({ tileSize: v(64, 32), ...grid })
    expect(layer.mapToLocal(v(3, 1))).toEqual(v(x, y))
  })

  test.each(GRIDS)('a point leads back to its cell, up to each side: %j', async (grid) => {
    const { layer } = await setUpMap({ tileSize: v(30, 22), ...grid })
    const random = new Random(1)
    for (let i = 0; i < 40; i++) {
      const cell = v(random.int(-99, 99), random.int(-99, 99))
      const center = layer.mapToLocal(cell)
      const neighbors = layer.getSurroundingCells(cell)
      expect(new Set(neighbors.map(String)).size).toBe(grid.shape === 'hexagonal' ? 6 : 4)
      for (const neighbor of neighbors) {
        expect(layer.localToMap(center.lerp(layer.mapToLocal(neighbor), 0.49))).toEqual(cell)
        expect(layer.localToMap(center.lerp(layer.mapToLocal(neighbor), 0.51))).toEqual(neighbor)
      }
    }
  })
})

test.each(GRIDS)('under random edits and views, the screen shows a plain model in reading order: %j', async (grid) => {
  const { layer, tileSet, scene, draw } = await setUpMap(grid)
  const random = new Random(7)
  const tiles = [picture(16), picture(40, 90), picture(5, 7)].map((texture) => tileSet.addTile(texture))
  const camera = scene.add(new Camera2D())
  const model = new Map()
  for (let round = 0; round < 12; round++) {
    for (let edit = 0; edit < 150; edit++) {
      const cell = v(random.int(-20, 20), random.int(-20, 20))
      const tile = random.pick([null, ...(round < 3 ? tiles.slice(0, 1) : tiles)])
      const orientation = random.pick(ORIENTATIONS)
      layer.setCell(cell, tile, orientation)
      if (tile) model.set(String(cell), { cell, tile, orientation })
      else model.delete(String(cell))
    }
    camera.position = v(random.int(-300, 300), random.int(-300, 300))
    camera.zoom = random.pick([0.5, 1, 2])
    camera.rotation = random.pick([0, 0.7])
    layer.ySort = random.pick([true, false])

    const { root } = scene.tree
    const drawn = draw().map(({ center, textureWidth }) =>
      [root.screenToWorld(center).mul(2).add(v(0.5, 0.5)).floor(), textureWidth].join(),
    )
    const laid = [...model.values()]
      .map((entry) => ({ ...entry, center: layer.mapToLocal(entry.cell) }))
      .sort((a, b) => a.center.y - b.center.y || a.center.x - b.center.x)
    const describe = ({ center, tile }) => [center.mul(2), tile.texture.width].join()
    const isSeen = ({ center, tile, orientation }) => {
      const { x, y } = tile.texture.size.div(2)
      const corner = orientation.transpose ? v(y, x) : v(x, y)
      return [v(1, 1), v(-1, 1), v(1, -1), v(-1, -1)].some((side) =>
        root.visibleRect.hasPoint(root.worldToScreen(center.add(corner.mul(side)))),
      )
    }
    const shown = new Set(drawn)
    const expected = laid.filter((entry) => isSeen(entry) || shown.has(describe(entry))).map(describe)
    if (round < 3) expect(drawn.sort()).toEqual(expected.sort())
    else expect(drawn).toEqual(expected)
  }
  const cells = [...model.values()].map(({ cell }) => cell).sort((a, b) => a.y - b.y || a.x - b.x)
  expect(layer.getUsedCells()).toEqual(cells)
  expect(
    cells.map((cell) => ({ cell, tile: layer.getCell(cell), orientation: layer.getCellOrientation(cell) })),
  ).toEqual(cells.map((cell) => model.get(String(cell))))
})

describe('drawing', () => {
  test('quads and kernel nodes follow the view, and all go with the layer', async () => {
    const { layer, tileSet, scene, draw, screen } = await setUpMap()
    const camera = scene.add(new Camera2D())
    const before = views.status[STATUS_LIVE_NODES]
    layer.fillCells(new Rect2(-500, -500, 1000, 1000), tileSet.addTile(picture(16)))
    for (let i = 0; i < 100; i++) {
      camera.position = v(i * 70, i * -31)
      expect(draw().length).toBeLessThanOrEqual(6 * 256)
    }
    draw()
    expect(screen.uploaded).toBe(0)
    layer.free()
    expect(draw()).toEqual([])
    expect(views.status[STATUS_LIVE_NODES]).toBeLessThanOrEqual(before - 2)
  })

  test('a layer is culled in its own space, and in its canvas layer', async () => {
    const { layer, tileSet, scene, draw } = await setUpMap()
    scene.add(new Camera2D({ x: 90000 }))
    layer.reparent(scene.add(new CanvasLayer()))
    layer.setCell(v(1000, 0), tileSet.addTile(picture(16)))
    layer.scale = v(-2, 2)
    layer.position = v(32100, 0)
    expect(draw().map(({ center }) => center)).toEqual([v(84, 16)])
  })

  test('actors are sorted among the tiles, in front at a tie, also from beside the layer', async () => {
    const { layer, tileSet, scene, draw } = await setUpMap()
    layer.setCell(v(0, 0), tileSet.addTile(picture(1)))
    layer.setCell(v(1, 0), tileSet.addTile(picture(2), { ySortOrigin: 30 }))
    layer.setCell(v(0, 1), tileSet.addTile(picture(3)))
    layer.setCell(v(2, 0), tileSet.addTile(picture(4), { zIndex: 1 }))
    const actor = layer.add(new Sprite2D({ texture: picture(9), y: 7 }))
    expect(widths(draw())).toEqual([1, 2, 3, 9, 4])
    layer.ySort = true
    expect(widths(draw())).toEqual([9, 1, 3, 2, 4])
    actor.y = 8
    expect(widths(draw())).toEqual([1, 9, 3, 2, 4])
    actor.reparent(scene)
    scene.ySort = true
    actor.y = 30
    expect(widths(draw())).toEqual([1, 3, 9, 2, 4])
  })

  test('each frame of a tile lasts its own duration, and a pause stops it', async () => {
    const { layer, tileSet, game, draw } = await setUpMap()
    const frames = [3, 1, 2].map((steps) => ({ texture: picture(steps), duration: steps / 60 + 1e-6 }))
    layer.setCell(v(0, 0), tileSet.addTile(picture(16), { frames }))
    expect(Array.from({ length: 10 }, () => widths(draw())[0])).toEqual([3, 3, 3, 1, 2, 2, 3, 3, 3, 1])
    game.tree.paused = true
    expect(Array.from({ length: 3 }, () => widths(draw())[0])).toEqual([1, 1, 1])
  })

  test('an endless frame halts a tile', async () => {
    const { layer, tileSet, draw } = await setUpMap()
    const frames = [2 / 60 + 1e-6, Infinity].map((duration, i) => ({ texture: picture(i + 1), duration }))
    layer.setCell(v(0, 0), tileSet.addTile(picture(16), { frames }))
    expect(Array.from({ length: 6 }, () => widths(draw())[0])).toEqual([1, 1, 2, 2, 2, 2])
  })

  test('spans, offsets, alignment and colours', async () => {
    const { layer, tileSet, draw } = await setUpMap({ alignment: 'bottomLeft', data: { cost: 1, kind: 'road' } })
    const atlas = tileSet.addAtlas(picture(128), { margin: 1, spacing: 2 })
    const tall = atlas.addTile(1, 0, { span: v(1, 2), offset: v(3, 4), data: { cost: 2 } })
    const red = tall.addAlternative({ modulate: 0xff0000, data: { kind: 'lava' } })
    layer.setCell(v(2, 2), red)
    layer.selfModulate = '#ffffff33'
    expect(red.data).toEqual({ cost: 2, kind: 'lava' })
    expect(draw()).toMatchObject([{ corners: [v(35, 18), {}, {}, v(51, 52)], color: [1, 0, 0, 0.2] }])
    layer.visible = false
    expect(draw()).toEqual([])
  })
})

test('scripts see only their own children and nodes', async () => {
  const { layer, tileSet, game, draw } = await setUpMap()
  const heard: Node[] = []
  const { nodeCount } = game.tree
  game.tree.nodeAdded.connect((node) => heard.push(node))
  layer.fillCells(new Rect2(0, 0, 4, 4), tileSet.addTile(picture(16)))
  const children = [0, 1, 2].map((index) => {
    expect(draw()).toHaveLength(16)
    const child = new Node2D()
    child.ready = () => expect(child.getIndex()).toBe(index)
    return layer.add(child)
  })
  draw()
  layer.moveChild(children[0], -1)
  children.push(children.shift()!)
  draw()
  expect(layer.children).toEqual(children)
  expect([layer.childCount, layer.getChild(-1), children[2].getIndex()]).toEqual([3, children[2], 2])
  expect([heard.length, game.tree.nodeCount - nodeCount]).toEqual([3, 3])
  expect(game.tree.dump()).not.toMatch(/Strip/)

  children[1].queueFree()
  expect(draw()).toHaveLength(16)
  const parent = layer.parent!
  parent.remove(layer)
  expect(draw()).toEqual([])
  parent.add(layer)
  expect(draw()).toHaveLength(16)
  parent.queueFree()
  expect(draw()).toEqual([])
})

test('another tile set keeps the cells whose ids it has', async () => {
  const { layer, tileSet } = await setUpMap()
  layer.setCell(v(-3, 5), tileSet.addTile(picture(16)), { flipV: true })
  layer.setCell(v(4, 7), tileSet.addTile(picture(16)))
  expect([layer.getUsedRect(), layer.getUsedCells(tileSet.tiles[1])]).toEqual([new Rect2(-3, 5, 8, 3), [v(4, 7)]])
  const other = new TileSet({ tileSize: 8, shape: 'isometric' })
  const tile = other.addTile(picture(8))
  layer.tileSet = other
  expect([layer.getUsedCells(), layer.getCell(v(-3, 5))]).toEqual([[v(-3, 5)], tile])
  layer.clearCells()
  expect([layer.getUsedCells(), layer.getUsedRect()]).toEqual([[], new Rect2()])
})

test('bad input is refused, and changes nothing', async () => {
  const { layer, tileSet, game } = await setUpMap()
  const tile = tileSet.addTile(picture(16))
  expect(() => layer.setCell(v(0.5, 0), tile)).toThrow(/A cell's x must be a whole number/)
  expect(() => layer.setCell(v(0, 1e9), tile)).toThrow(/A cell's y/)
  expect(() => layer.setCell(v(0, 0), 3 as never)).toThrow(code('INVALID_ARGUMENT'))
  expect(() => layer.setCell(v(0, 0), tile, { flipX: true } as never)).toThrow(code('UNKNOWN_OPTION'))
  expect(() => layer.fillCells(new Rect2(0, 0, 1e6, 1e6), tile)).toThrow(/cells to fill/)
  expect(() => new TileMapLayer().setCell(v(0, 0), tile)).toThrow(code('WRONG_TILE_SET'))
  expect(() => tileSet.addTile(picture(16), { collision: [{ physicsLayer: 1 }] })).toThrow(/physicsLayer/)
  expect(() => new TileSet({ tileSize: 0 })).toThrow(/tileSize must be above 0/)
  expect([layer.getUsedCells(), tileSet.tiles]).toEqual([[], [tile]])
  layer.setCell(v(0, 0), tileSet.addAtlas(picture(32)).addTile(2, 0))
  expect(() => game.step()).toThrow(/column 2, row 0 .* outside its atlas of 32 x 32/)
})

test('a node that is reparented into a drawn layer knows its place as it enters', async () => {
  const { layer, tileSet, scene, draw } = await setUpMap()
  layer.fillCells(new Rect2(0, 0, 4, 4), tileSet.addTile(picture(16)))
  const child = scene.add(new Node2D())
  draw()
  let seen
  child.treeEntered.connect(() => (seen = [child.getIndex(), layer.children.includes(child)]))
  child.reparent(layer)
  expect(seen).toEqual([0, true])
  expect(draw()).toHaveLength(16)
})
