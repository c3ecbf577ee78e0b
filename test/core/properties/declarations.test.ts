import {
  AnimationLibrary,
  AnimationPlayer,
  applyOptions,
  AudioPlayer,
  Camera2D,
  checkProperty,
  Color,
  ColorRect,
  createGame,
  declareProperties,
  Label,
  Node,
  Node2D,
  type Options,
  Sprite2D,
  v,
  Vector2,
} from 'ironbark'
import { Panel, ui } from 'ironbark/ui'
import { expect, test } from 'vitest'
import { optionsOf } from '../../../src/core/properties/declare.ts'
import { isBuiltIn, lineageOf, ownDeclarations, tableOf } from '../../../src/core/properties/table.ts'
import { builtInNodes, writableKeysOf } from '../../formats/packed/support.ts'

class Gauge extends Node2D {
  static {
    declareProperties(this, {
      pips: { kind: 'integer', min: 0, max: (gauge) => gauge.mostPips },
      fill: { kind: 'number', min: 0, max: 1 },
      aim: 'vector',
    })
  }
  pips = 0
  mostPips = 5
  aim: Vector2 | null = null
  // Undeclared, with names that the engine's classes use otherwise.
  frame = 0
  mixColor = 0
  zoom = v(1, 1)
  tint = Color.WHITE
  #fill = 0

  constructor(options?: Options<Gauge>) {
    super()
    applyOptions<Gauge>(this, options)
  }

  get fill() {
    return this.#fill
  }
  set fill(fill: number) {
    this.#fill = checkProperty(this, 'fill', fill)
  }
}

/** Moves one property by a tween and by keyframes, and returns what it held in each frame of both. */
async function animate(make: () => any, key: string, to: unknown, ease: any = 'linear') {
  const game = await createGame({ modules: [ui()] })
  const [tweened, keyed] = [make(), make()].map((node) => game.scene.add(node))
  let isDone = false
  tweened
    .createTween({ ease })
    .to(tweened, { [key]: to }, 0.5)
    .call(() => (isDone = true))
  const keys = [[0, keyed[key], ease] as const, [0.5, to] as const]
  if (typeof to === 'number' && keyed[key] instanceof Vector2) keys[0] = [0, keyed[key].x, ease]
  const library = new AnimationLibrary({ go: { tracks: { [`.:${key}`]: keys } } })
  keyed.add(new AnimationPlayer({ library, autoplay: 'go' }))
  const frames = Array.from({ length: 32 }, () => (game.step(), [tweened[key], keyed[key]]))
  game.destroy()
  expect(isDone).toBe(true)
  return { all: frames.flat(), last: frames.at(-1)!, middle: frames[14] }
}

/** The classes that are held to the public API make the promise as a game's class does. */
const hasFixedDefaults = (prototype: object) => isBuiltIn(prototype) || optionsOf.get(prototype)?.fixedDefaults

test('every built-in class declares each of its writable properties', async () => {
  await createGame()
  const undeclared = builtInNodes.flatMap((type) => {
    const node = new type()
    const lineage = lineageOf(type.prototype).slice(1)
    const isDeclared = (key: string) => lineage.some((prototype) => ownDeclarations(prototype)?.[key])
    const keys = writableKeysOf(node).filter((key) => !isDeclared(key) && node[key]?.connectionCount === undefined)
    const classes = lineage
      .filter((prototype) => !hasFixedDefaults(prototype))
      .map(({ constructor }) => constructor.name)
    return [...classes, ...keys.map((key) => `${type.name}.${key}`)]
  })
  expect(undeclared).toEqual([])
})

test('no built-in number or vector is refused when an animation takes it far out of its range', async () => {
  const game = await createGame()
  const refused: string[] = []
  const seen = new Set<string>()
  for (const type of builtInNodes) {
    for (const { key, kind, owner, write, cell } of tableOf(type.prototype).values()) {
      const name = `${owner.constructor.name}.${key}`
      if (!write || cell !== undefined || seen.has(name) || !['number', 'integer', 'vector'].includes(kind!)) continue
      seen.add(name)
      for (const far of [-99_999.5, 99_999.5]) {
        const node = new type()
        if (node[key] === null) continue
        game.tree.createTween().to(node, { [key]: kind === 'vector' ? v(far, far) : far }, 0)
        try {
          game.step()
        } catch (error) {
          refused.push(`${name}: ${String(error)}`)
        }
        node.free()
      }
    }
  }
  expect(seen.size).toBeGreaterThan(100)
  expect(refused).toEqual([])
})

test.each([
  ['width', () => new ColorRect({ width: 200 }), 0, 0],
  ['size', () => new Panel({ size: v(200, 200) }), v(200, 0), v(200, 0)],
  ['volume', () => new AudioPlayer(), 0, 0],
  ['outlineWidth', () => new Label({ outlineWidth: 4 }), 0, 0],
  ['fill', () => new Gauge(), 1, 1],
  ['zoom', () => new Camera2D({ zoom: 4 }), 0.5, v(0.5, 0.5)],
])('an overshoot of %s is held to its range, and the animation finishes', async (key, make, to, end) => {
  const { last } = await animate(make, key, to, 'elasticOut')
  expect(last).toEqual([end, end])
})

test.each([
  ['zIndex', () => new Node2D(), 7, 7],
  ['frame', () => new Sprite2D({ hframes: 4 }), 9, 3],
  ['pips', () => new Gauge(), 9, 5],
])('%s takes only whole numbers in its range', async (key, make, to, end) => {
  const { all, last } = await animate(make, key, to)
  expect([...new Set(all)].sort((a, b) => a - b)).toEqual(Array.from({ length: end + 1 }, (_, i) => i))
  expect(last).toEqual([end, end])
})

test('nothing is guessed from the name of a script’s field', async () => {
  for (const key of ['frame', 'mixColor']) {
    const { middle } = await animate(() => new Gauge(), key, 1)
    for (const value of middle) expect(value).toBeCloseTo(0.5, 1)
  }
  const { middle } = await animate(() => new Gauge(), 'tint', 0x000000)
  for (const color of middle) expect(color.r).toBeCloseTo(0.5, 1)
  const gauge = new Gauge()
  await createGame()
  expect(() => gauge.createTween().to(gauge, { zoom: 2 as never }, 1)).toThrow('a vector, such as v(2, 2)')
})

test('options turn plain vectors and colours into the real ones, and check ranges', async () => {
  await createGame()
  const gauge = new Gauge({ zoom: { x: 2, y: 3 }, aim: { x: 1, y: 0 } as never, tint: '#f00', frame: Infinity })
  expect([gauge.zoom, gauge.aim, gauge.tint, gauge.frame]).toStrictEqual([
    v(2, 3),
    v(1, 0),
    new Color(1, 0, 0),
    Infinity,
  ])
  expect(new Gauge({ pips: 6, mostPips: 9 }).pips).toBe(6)
  expect(() => new Gauge({ pips: 6 })).toThrow('pips must be a whole number from 0 to 5, not 6')
  expect(() => new Gauge({ fill: 2 })).toThrow('fill must be from 0 to 1, not 2')
})

test('a subclass’s own setter and range are used in place of the kernel’s cell', async () => {
  const seen: number[] = []
  class Watched extends Node2D {
    override get x() {
      return super.x
    }
    override set x(x: number) {
      seen.push((super.x = x))
    }
  }
  class Fenced extends Node2D {
    static {
      declareProperties(this, { x: { max: 10 } })
    }
  }
  await animate(() => new Watched(), 'x', 30)
  expect(seen.length).toBeGreaterThan(58)
  expect((await animate(() => new Fenced(), 'x', 30)).last).toEqual([10, 10])
})

test.each([
  [{ hp: 'int' }, 'must be one of'],
  [{ hp: { mn: 0 } }, 'Did you mean "min"'],
  [{ hp: { min: 2, max: 1 } }, 'The max of "hp" must be at least 2'],
  [{ '#hp': { kind: 'number' } }, 'The get of "#hp" must be a function'],
  [{ '#hp': { get: () => 1 } }, 'The set of "#hp" must be a function'],
])('a faulty declaration is refused: %o', (table, reason) => {
  expect(() => declareProperties(class extends Node {}, table as never)).toThrow(new RegExp(reason))
})
