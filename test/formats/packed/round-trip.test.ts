import fc from 'fast-check'
import {
  AnimatedSprite2D,
  AnimationLibrary,
  AnimationPlayer,
  AudioPlayer,
  Color,
  connectMethod,
  Curve,
  Curve2D,
  Gradient,
  Label,
  Line2D,
  Node,
  Node2D,
  PackedScene,
  Path2D,
  Rect2,
  sceneFromJson,
  sfx,
  sheet,
  Signal,
  Sprite2D,
  SpriteFrames,
  SubViewport,
  tex,
  TileMapLayer,
  TileSet,
  v,
  webFont,
} from 'ironbark'
import { CapsuleShape2D, CollisionShape2D, physics } from 'ironbark/physics'
import { Button, flatBox, Slider, textureBox, ui } from 'ironbark/ui'
import { expect, onTestFinished, test, vi } from 'vitest'
import { gameWith, png } from '../../resources/assets/support.ts'
import { builtInNodes, everything, jsonOf, own, throughJson, writableKeysOf } from './support.ts'

class Thing extends Node2D {
  readonly poked = new Signal()
  readonly part = this.add(new Node())
  data: unknown = null
  friend: Node | null = null
  pokes = 0
  poke() {
    this.pokes++
  }
}

const walk = (node: Node): Node[] => [node, ...node.children.flatMap(walk)]

/** Everything that the random edits can change. Poking shows the connections. */
function describe(root: Node) {
  const nodes = walk(root)
  const things = nodes.filter((node) => node instanceof Thing)
  return things.map((thing) => {
    thing.poked.emit()
    const poked = things.map((other) => other.pokes)
    for (const other of things) other.pokes = 0
    const links = [thing.parent, thing.owner, thing.friend].map((node) => nodes.indexOf(node!))
    const { name, position, data, childCount, uniqueNameInOwner } = thing
    return { name, position, data, childCount, uniqueNameInOwner, links, poked, groups: thing.getGroups().sort() }
  })
}

const value = fc.anything({
  withMap: true,
  withSet: true,
  maxDepth: 2,
  key: fc.constantFrom('a', '__proto__', 'class'),
})
const kinds = [
  'add',
  'add',
  'nest',
  'nest',
  'move',
  'data',
  'friend',
  'group',
  'connect',
  'order',
  'remove',
  'unique',
] as const
const edits = fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(99), fc.nat(99), value), {
  maxLength: 16,
  size: 'max',
})

test('random trees, with nested and inherited scenes, come back from JSON as they were', async () => {
  const { tree } = await gameWith({}, { modules: [everything({ Thing })] })
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.boolean(), edits), { minLength: 1, maxLength: 4 }), async (rounds) => {
      const scenes: PackedScene[] = []
      let serial = 0
      for (const [inherits, steps] of rounds) {
        const root = (inherits && scenes.at(-1)?.instantiate()) || new Thing({ name: 'Root' })
        for (const [kind, i, j, data] of steps) {
          const things = walk(root).filter((node) => node instanceof Thing)
          const [a, b] = [things[i % things.length], things[j % things.length]]
          const source = kind === 'nest' && things.length < 30 ? scenes[j % scenes.length] : undefined
          if (kind === 'add' || kind === 'nest')
            own(a, source?.instantiate() ?? new Thing(), root).name = `N${serial++}`
          else if (kind === 'move') a.position = v(j / 7, -i)
          else if (kind === 'data') a.data = data
          else if (kind === 'friend') a.friend = j % 3 ? b : b.part
          else if (kind === 'group') a.addToGroup(`g${j % 3}`)
          else if (kind === 'connect') connectMethod(a, 'poked', b, 'poke')
          else if (kind === 'order') a.parent?.moveChild(a, j % a.parent.childCount)
          else if (kind === 'unique') a.uniqueNameInOwner = true
          else if (a !== root) a.free()
        }
        scenes.push(PackedScene.pack(root))
        const copy = await throughJson(root, tree)
        expect(describe(copy)).toEqual(describe(root))
        expect(describe(scenes.at(-1)!.instantiate())).toEqual(describe(root))
      }
    }),
    { seed: 1, numRuns: 150 },
  )
}, 30_000)

/** A direction is normalised again as it is set, which may move its last digit. */
const rounded = (value: unknown) =>
  JSON.stringify(value, (_, part) => (typeof part === 'number' ? part.toFixed(12) : part))

test('every built-in class stores nothing when new, and keeps each number, flag, vector and colour', async () => {
  const { tree } = await gameWith({}, { modules: [everything(), ui(), physics()] })
  const changed = (old: any) =>
    typeof old === 'boolean'
      ? !old
      : typeof old === 'number'
        ? old === 1
          ? 0.5
          : old + 1
        : old instanceof Color
          ? new Color(0.5, 0.25, 1)
          : old?.add?.(v(1, 2))
  const lost: string[] = []
  for (const type of builtInNodes) {
    const { name } = type
    expect(jsonOf(new type(), tree).names, name).toEqual([])
    const inherited = name === 'Node2D' || name === 'Control' ? [] : writableKeysOf(new Node2D())
    for (const key of writableKeysOf(new type()).filter((one) => !inherited.includes(one))) {
      const node = new type()
      try {
        const next = changed(node[key])
        if (next === undefined) continue
        node[key] = next
      } catch {
        continue
      }
      const copy = await throughJson(node, tree)
      if (rounded(copy[key]) !== rounded(node[key])) lost.push(`${name}.${key}`)
    }
  }
  expect(lost).toEqual([])
}, 30_000)

test('resources come back, with assets by their paths', async () => {
  const files = { 'a.png': png(32, 16), 'f.ttf': Buffer.from('OTTO'), 's.wav': Buffer.from('RIFF') }
  const { tree } = await gameWith(files, { modules: [everything(), ui(), physics()] })
  const [image, cells, font] = [tex('a.png', { resolution: 2 }), sheet('a.png', { columns: 2 }), webFont('f.ttf')]
  await tree.assets.load([image, cells, font])
  const tileSet = new TileSet({ tileSize: 8, shape: 'hexagonal', hexSideLength: 2, data: { hurts: false } })
  const tile = tileSet.addAtlas(image).addTile(1, 0, { collision: true, data: { hurts: true } })
  const root = new Node()
  const made = [
    new Sprite2D({ texture: image.region(new Rect2(2, 2, 4, 6)) }),
    new AnimatedSprite2D({
      spriteFrames: new SpriteFrames({ a: { frames: [] }, b: { frames: [image, cells.frame(1)], fps: 3 } }),
      animation: 'b',
      frame: 1,
    }),
    new Line2D({ widthCurve: new Curve([0, 1]), gradient: new Gradient(['#f00', '#00f'], 'constant') }),
    new Path2D({ curve: new Curve2D([v(0, 0), v(30, 40)]) }),
    new Label({ font: font.value }),
    new AnimationPlayer({
      library: new AnimationLibrary({
        go: {
          tracks: {
            '.:x': [
              [0, 0],
              [2, 5, 'quadIn'],
            ],
          },
        },
      }),
    }),
    new CollisionShape2D({ shape: new CapsuleShape2D({ radius: 3 }) }),
    new Button({
      anchorPreset: 'center',
      themeOverrides: { button: flatBox({ radius: 4 }), panel: textureBox({ texture: image }) },
    }),
    new Slider({ minValue: -10, maxValue: 200, value: 0 }),
    new SubViewport({ width: 64, height: 32 }),
    new TileMapLayer({ tileSet }),
  ] as const
  for (const node of made) own(root, node)
  made[10].setCell(v(-3, 5), tile, { transpose: true })
  const copies = (await throughJson(root, tree)).children as unknown as typeof made
  expect(copies[0].texture!.size).toEqual(v(4, 6))
  expect([copies[1].animation, copies[1].frameTexture!.width, copies[1].spriteFrames!.getAnimationSpeed('b')]).toEqual([
    'b',
    16,
    3,
  ])
  expect([copies[2].widthCurve, copies[2].gradient]).toEqual([made[2].widthCurve, made[2].gradient])
  expect(copies[3].curve!.length).toBe(made[3].curve!.length)
  expect(copies[4].font).toBe(font.value)
  expect(copies[5].library.getAnimation('go').tracks).toEqual(made[5].library.getAnimation('go').tracks)
  expect(copies[6].shape).toEqual(made[6].shape)
  expect([copies[7].anchorPreset, copies[7].themeOverrides!.button!.options]).toEqual(['center', { radius: 4 }])
  expect([copies[8].value, copies[9].designSize]).toEqual([0, v(64, 32)])
  expect(copies[10].getCell(v(-3, 5))!.data.hurts).toBe(true)
  expect(copies[10].getCellOrientation(v(-3, 5)).transpose).toBe(true)
  expect(copies[10].mapToLocal(v(2, 3))).toEqual(made[10].mapToLocal(v(2, 3)))
  expect(jsonOf(new AudioPlayer({ sound: sfx(['s.ogg', 's.mp3']) }), tree).resources).toEqual([
    { asset: 'sfx', path: 's.ogg', options: { loop: false, fallbacks: ['s.mp3'] } },
  ])
  expect(jsonOf(new AudioPlayer({ sound: sfx('s.wav') }), tree).resources).toEqual([
    { asset: 'sfx', path: 's.wav', options: { loop: false } },
  ])
})

test('a mutated file loads, or is refused with a reason', async () => {
  const { tree } = await gameWith({}, { modules: [everything({ Thing })] })
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const root = new Thing({ groups: ['g'], x: 1 })
  const child = own(root, PackedScene.pack(new Thing()).instantiate(Thing))
  Object.assign(child, { friend: root.part, data: [new Map([[1, new Curve([1])]]), Int32Array.of(1)] })
  connectMethod(child, 'poked', root, 'poke', { once: true })
  const parts = JSON.stringify(jsonOf(root, tree)).split(/("[^"]*"(?!:)|\b\d+\b)(?=[,\]}])/)
  const junk = fc.constantFrom('0', '1', '2', '7', '-1', '1e9', 'null', '[]', '{}', '"x"', '"__proto__"')
  await fc.assert(
    fc.asyncProperty(fc.nat((parts.length / 2 - 1) | 0), junk, async (index, replacement) => {
      const data = JSON.parse(parts.map((part, i) => (i === index * 2 + 1 ? replacement : part)).join(''))
      const outcome = await sceneFromJson(data, tree)
        .then((scene) => scene.instantiate().free())
        .catch((error) => error)
      if (outcome)
        expect(`${outcome.code} ${outcome.message}`).toMatch(
          /^INVALID_SCENE (?!.*(Cannot read|not a function|not iterable))/,
        )
    }),
    { seed: 1, numRuns: 400 },
  )
})
