import { createGame, Node2D, Random, Texture, v } from 'ironbark'
import {
  Button,
  CenterContainer,
  Control,
  flatBox,
  GridContainer,
  HBoxContainer,
  MarginContainer,
  PanelContainer,
  ScrollContainer,
  Slider,
  TextLabel,
  TextureRect,
  VBoxContainer,
} from 'ironbark/ui'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { LayoutBox } from '../../src/ui/layout/layout-box.ts'
import { MEASURE } from '../../src/ui/symbols.ts'
import { cell, counter, fill, middleOf, rectOf, rectsIn, uiGame } from './support.ts'

/** Godot's default gap. */
const theme = { separationX: 4, separationY: 4 }

describe('anchors', () => {
  test('an edge is its anchor times the parent, plus its offset', () => {
    const parent = new Control({ size: v(400, 200) })
    const anchors = { left: 0.25, top: 0.5, right: 1, bottom: 1 }
    const child = parent.add(new Control({ anchors, offsets: { left: 10, top: -20, right: -30 } }))
    expect(rectOf(child)).toEqual([110, 80, 260, 120])
    parent.size = v(800, 100)
    expect(rectOf(child)).toEqual([210, 30, 560, 70])
    child.position = v(0, 0)
    expect(child.offsets).toEqual({ left: -200, top: -50, right: -240, bottom: -30 })
  })

  test.each([
    ['end', 100],
    ['both', 70],
    ['begin', 40],
  ] as const)('a minimum size grows towards %s', (growX, x) => {
    expect(rectOf(cell(80, 0, { offsets: { left: 100, right: 120 }, growX }))).toEqual([x, 0, 80, 0])
  })

  test.each([
    ['topLeft', [10, 10, 100, 40]],
    ['bottomRight', [1170, 670, 100, 40]],
    ['centerTop', [590, 10, 100, 40]],
    ['center', [590, 340, 100, 40]],
    ['rightWide', [1170, 10, 100, 700]],
    ['hCenterWide', [10, 340, 1260, 40]],
    ['fullRect', [10, 10, 1260, 700]],
  ] as const)('the preset %s', async (preset, expected) => {
    const { layer } = await uiGame()
    const control = layer.add(cell(100, 40).setAnchorPreset(preset, 10))
    expect([rectOf(control), control.anchorPreset]).toEqual([expected, preset])
  })

  test('a size and a preset agree in either order', async () => {
    const { layer } = await uiGame()
    const size = v(200, 50)
    expect(rectOf(layer.add(new Control({ size, anchorPreset: 'bottomRight' })))).toEqual([1080, 670, 200, 50])
    expect(rectOf(layer.add(new Control({ anchorPreset: 'bottomRight', size })))).toEqual([1080, 670, 200, 50])
  })

  test('under a scene a control is anchored to the screen, and under another 2D node to its origin', async () => {
    const { game } = await uiGame()
    const control = game.scene.add(cell(100, 40, { anchorPreset: 'center' }))
    expect(rectOf(control)).toEqual([590, 340, 100, 40])
    control.reparent(game.scene.add(new Node2D({ x: 300 })), { keepGlobalTransform: false })
    expect(control.globalPosition).toEqual(v(250, -20))
  })

  test('a tween moves a control by its offsets', async () => {
    const { layer, game } = await uiGame()
    const control = layer.add(cell(100, 40, { anchorPreset: 'topRight' }))
    control.createTween().to(control, { x: 1000, size: v(100, 80) }, 0.1)
    for (let i = 0; i < 10; i++) game.step()
    expect([rectOf(control), control.globalPosition]).toEqual([[1000, 0, 100, 80], v(1000, 0)])
  })

  test('anchored controls follow the safe area when the device turns', async () => {
    const { layer, tree, frame } = await uiGame()
    const [safe, whole] = [true, false].map((useSafeArea) =>
      layer.add(new Control({ anchorPreset: 'fullRect', useSafeArea })),
    )
    const marker = safe.add(new Node2D())
    tree.viewport.resize({ width: 640, height: 360, insets: { top: 44 } })
    expect([rectOf(safe), rectOf(whole)]).toEqual([
      [0, 88, 1280, 632],
      [0, 0, 1280, 720],
    ])
    tree.viewport.resize({ width: 640, height: 360, insets: { left: 44 } })
    frame()
    expect(marker.globalPosition).toEqual(v(88, 0))
    // A bar of 30 CSS pixels on each side leaves 14 of the inset.
    tree.viewport.resize({ width: 700, height: 360, insets: { left: 44 } })
    expect(rectOf(safe)).toEqual([28, 0, 1252, 720])
  })
})

describe('containers', () => {
  test('a box shares its spare room by ratio, and carries the fractions', () => {
    const ratios = [1, 2].map((stretchRatio) => cell(0, 0, { expandX: true, stretchRatio }))
    const row = fill(new HBoxContainer({ theme, size: v(258, 30) }), cell(50, 10), ...ratios)
    expect(rectsIn(row)).toEqual([
      [0, 0, 50, 30],
      [54, 0, 66, 30],
      [124, 0, 134, 30],
    ])
  })

  test('a child whose share is under its minimum keeps that, and the rest share again', () => {
    const cells = [200, 10, 10].map((height) => cell(0, height, { expandY: true }))
    const column = fill(new VBoxContainer({ theme, size: v(20, 308) }), ...cells)
    expect(cells.map(({ size }) => size.y)).toEqual([200, 50, 50])
    expect(column.getMinimumSize()).toEqual(v(0, 228))
  })

  test('alignment gathers the children, and each lies in its cell; a hidden one takes no room', () => {
    const cells = (['begin', 'center', 'end'] as const).map((alignY) => cell(20, 10, { alignY }))
    const row = fill(new HBoxContainer({ theme, size: v(101, 35), alignment: 'center' }), ...cells)
    expect(rectsIn(row)).toEqual([
      [16, 0, 20, 10],
      [40, 12, 20, 10],
      [64, 25, 20, 10],
    ])
    cells[1].visible = false
    expect([cells[0].x, cells[2].x]).toEqual([28, 52])
  })

  test('a grid sizes each column and row by its largest cell, and gives odd pixels to the first', () => {
    const expandX = true
    const cells = [cell(30, 10), cell(10, 20, { expandX }), cell(10, 5, { expandX }), cell(40, 8, { expandY: true })]
    const grid = fill(new GridContainer({ theme, columns: 3, size: v(149, 100) }), ...cells)
    expect(rectsIn(grid)).toEqual([
      [0, 0, 40, 20],
      [44, 0, 51, 20],
      [99, 0, 50, 20],
      [0, 24, 40, 76],
    ])
    expect(grid.getMinimumSize()).toEqual(v(68, 32))
  })

  test('margin, centre and panel', () => {
    const size = v(101, 60)
    const panel = flatBox({ borderWidth: 3 })
    const boxes = [
      new MarginContainer({ size, margins: { left: 5, top: 6, right: 7, bottom: 8 } }),
      new CenterContainer({ size }),
      new PanelContainer({ size, theme: { panel } }),
    ].map((container) => fill(container, cell(20, 10)))
    expect(boxes.flatMap(rectsIn)).toEqual([
      [5, 6, 89, 46],
      [40, 25, 20, 10],
      [3, 3, 95, 54],
    ])
    expect(boxes.map((box) => box.getMinimumSize())).toEqual([v(32, 24), v(20, 10), v(26, 16)])
  })

  test('wrapped text pushes down what follows it, in the same read', async () => {
    const { layer } = await uiGame({ theme })
    const [text, after] = [new TextLabel({ text: 'aaaa bbbb cccc', autowrap: true }), cell(0, 5)]
    const column = layer.add(fill(new VBoxContainer({ size: v(100, 0) }), text, after))
    expect(after.y).toBe(54)
    column.size = v(200, 0)
    expect([after.y, column.size.y]).toEqual([29, 34])
  })

  test('content sets minimum sizes', () => {
    const icon = Texture.fromImage({ width: 32, height: 32 })
    expect(new Button({ text: 'Play', icon }).size).toEqual(v(20 + 32 + 10 + 40 + 20, 52))
    expect(new TextureRect({ texture: icon }).size).toEqual(v(32, 32))
    expect(new TextureRect({ texture: icon, ignoreTextureSize: true }).size).toEqual(v(0, 0))
  })

  test('many changes cost one layout, a still frame none, and one change only its own path', async () => {
    const { layer, frame } = await uiGame()
    let measures = 0
    class Counted extends Control {
      override [MEASURE]() {
        measures++
        return super[MEASURE]()
      }
    }
    const column = layer.add(new VBoxContainer())
    const resizes = counter(column.resized)
    const cells = Array.from({ length: 2000 }, () => column.add(new Counted({ minSize: v(5, 5) })))
    frame()
    frame()
    expect([measures, resizes.count]).toEqual([2000, 1])
    cells[7].minSize = v(5, 6)
    frame()
    expect([measures, resizes.count]).toEqual([2001, 2])
  })
})

const CONTAINERS = [
  HBoxContainer,
  VBoxContainer,
  GridContainer,
  MarginContainer,
  CenterContainer,
  PanelContainer,
  ScrollContainer,
]

test.each([Control, ...CONTAINERS])('%o nests as deep as the tree does', async (Kind) => {
  const { layer, player, frame } = await uiGame()
  const top = layer.add(new Kind())
  let inner: Control = top
  for (let i = 0; i < 990; i++) inner = inner.add(new Kind())
  const button = inner.add(new Button({ text: 'a' }))
  const presses = counter(button.pressed)
  top.theme = { fontSize: 40 }
  button.grabFocus()
  player.mouseMove(v(5, 5))
  player.tapKey('ArrowDown')
  player.tapKey('Enter')
  frame()
  expect([button.size.x, presses.count]).toEqual([60, 1])
  top.free()
})

test('a layout that never comes to rest does not hang the frame', async () => {
  const { layer, game } = await uiGame()
  const [a, b] = [cell(5, 5), cell(5, 5)]
  layer.add(fill(new VBoxContainer(), a, b))
  a.resized.connect(() => (b.minSize = a.size.add(v(1, 0))))
  game.step()
  const width = a.size.x
  game.step()
  expect(a.size.x).toBeGreaterThan(width)
})

test.each(CONTAINERS)('%o does the same work for each row that is added, filled and read', async (Kind) => {
  const { layer } = await uiGame()
  const list = layer.add(new Kind())
  if (list instanceof GridContainer) list.columns = 3
  const spies = [vi.spyOn(LayoutBox.prototype, 'minimum', 'get'), vi.spyOn(LayoutBox.prototype, 'isVisible', 'get')]
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()))
  const addRows = (count: number) => {
    for (const spy of spies) spy.mockClear()
    for (let i = 0; i < count; i++) {
      const row = list.add(new HBoxContainer({ expandX: true, expandY: true, minSize: v(30, 20) }))
      expect(row.add(cell(30, 20)).size).toEqual(v(30, 20))
    }
    return spies.map((spy) => spy.mock.calls.length)
  }
  addRows(6)
  const early = addRows(6)
  addRows(60)
  expect(addRows(6)).toEqual(early)
})

test.each([1, 2, 3, 4, 5, 6])('after random edits, a tree lies as one built afresh does (seed %i)', async (seed) => {
  const { layer, frame } = await uiGame()
  const random = new Random(seed)
  const below = (count: number) => Math.floor(random.float() * count)
  const pick = <T>(items: readonly T[]) => items[below(items.length)]
  const kinds = [Control, HBoxContainer, VBoxContainer, GridContainer, MarginContainer, CenterContainer, PanelContainer]
  const edits = [
    () => ({ minSize: v(below(80), below(80)) }),
    () => ({ expandX: below(2) > 0, expandY: below(2) > 0, stretchRatio: 1 + below(3) }),
    () => ({ alignX: pick(['fill', 'center', 'end']), growY: pick(['end', 'both']) }),
    () => ({ anchors: { left: below(2) / 4, right: 1, bottom: below(3) / 2 } }),
    () => ({ theme: { separationX: below(9), separationY: below(9) } }),
    () => ({ visible: below(4) > 0 }),
  ]
  const root = layer.add(new HBoxContainer({ anchorPreset: 'fullRect' }))
  const settings = new Map<Control, object>([[root, { anchorPreset: 'fullRect' }]])
  const shown = (top: Control) => (top.children as Control[]).filter((child) => child.visible)
  const rects = (top: Control): unknown[] => [rectOf(top), shown(top).map(rects)]
  const rebuild = (top: Control): Control =>
    fill(new (top.constructor as typeof Control)(settings.get(top)), ...(top.children as Control[]).map(rebuild))

  for (let turn = 0; turn < 300; turn++) {
    const [control, other] = [pick([...settings.keys()]), pick([...settings.keys()])]
    const action = below(10)
    if (action < 3) {
      const Kind = pick(kinds)
      const options = Kind === GridContainer ? { columns: 1 + below(3) } : {}
      settings.set(
        (below(2) ? control : control.parent instanceof Control ? control.parent : root).add(new Kind(options)),
        options,
      )
    } else if (control === root) frame()
    else if (action === 3) control.parent.moveChild(control, below(control.parent.children.length))
    else if (action < 9) {
      const edit = pick(edits)()
      Object.assign(control, edit)
      Object.assign(settings.get(control)!, edit)
    } else if (control !== other && !control.isAncestorOf(other))
      control.reparent(other, { keepGlobalTransform: false })
    if (below(3) === 0) rectOf(other)
    if (turn % 20 > 0) continue
    const fresh = layer.add(rebuild(root))
    expect(rects(root)).toEqual(rects(fresh))
    fresh.free()
  }
  for (const row of settings.keys()) {
    if (!(row instanceof HBoxContainer && row.isVisibleInTree)) continue
    let edge = 0
    for (const child of shown(row)) {
      expect(child.x).toBeGreaterThanOrEqual(edge)
      expect(child.size.x).toBeGreaterThanOrEqual(child.getMinimumSize().x)
      edge = child.x + child.size.x
    }
    expect(edge).toBeLessThanOrEqual(row.size.x)
  }
})

test('a theme is inherited from the game and from parents, and overrides are not', async () => {
  const { layer } = await uiGame({ theme: { fontSize: 10, iconGap: 1 } })
  const text = new TextLabel({ text: 'abcd' })
  const parent = layer.add(fill(new Control({ themeOverrides: { fontSize: 50 } }), text))
  expect([parent.getTheme().fontSize, text.size.x]).toEqual([50, 20])
  parent.theme = { fontSize: 30 }
  expect([text.size.x, text.getTheme().iconGap]).toEqual([60, 1])
  text.reparent(layer)
  expect(text.size.x).toBe(20)
})

test('a range keeps its value on a step within its bounds, whatever the order of the options', () => {
  expect(new Slider({ value: 500, maxValue: 1000 }).value).toBe(500)
  expect(new Slider({ value: 0.29, minValue: -1, maxValue: 1, step: 0.1 }).value).toBe(0.3)
  expect(new Slider({ value: 4.9, minValue: 1, step: 3 }).value).toBe(4)
  expect(new Slider({ minValue: -5 }).value).toBe(-5)
})

test('a scroll container keeps room for its bar, and gives back its child unclipped', async () => {
  const { layer } = await uiGame()
  const content = cell(50, 500, { expandX: true })
  const scroll = layer.add(fill(new ScrollContainer({ scrollPosition: v(0, 999), size: v(200, 100) }), content))
  expect([rectOf(content), scroll.maxScroll]).toEqual([[0, -400, 182, 500], v(0, 400)])
  content.minSize = v(50, 50)
  expect([rectOf(content), middleOf(content)]).toEqual([[0, 0, 200, 50], v(100, 25)])
  expect(scroll.remove(content).clipRect).toBe(null)
})

test('mistakes get errors that name them', async () => {
  const game = await createGame()
  expect(() => game.scene.add(new Button({ name: 'Play' }))).toThrow(/Play.*modules: \[ui\(\)\]/)
  game.step()
  game.destroy()
  expect(() => new Control({ theme: { fontsize: 3 } as never })).toThrow(/Did you mean "fontSize"/)
  expect(() => new Control({ theme: { panel: '#fff' as never } })).toThrow(/panel must be a flatBox/)
  expect(() => new Control({ size: v(NaN, 0) })).toThrow(/size must be a finite number/)
  expect(() => new Control({ anchorPreset: 'middle' as never })).toThrow(/anchorPreset must be one of/)
  expect(() => flatBox({ radius: -1 })).toThrow(/radius must be at least 0/)
})
