import {
  connectMethod,
  declareResource,
  localToScene,
  Node,
  Node2D,
  NOTIFICATION,
  PackedScene,
  packedScene,
  saveProperties,
  Scene,
  sceneClasses,
  sceneFromJson,
  Signal,
  sourceSceneOf,
  Sprite2D,
  SpriteFrames,
  tex,
  Texture,
  Timer,
  v,
} from 'ironbark'
import { expect, onTestFinished, test, vi } from 'vitest'
import { gameWith, png } from '../../resources/assets/support.ts'
import { jsonOf, own, throughJson } from './support.ts'

class Thing extends Node2D {
  readonly hit = new Signal<[damage: number]>()
  readonly body = this.add(new Node2D())
  data: any = null
  heard: unknown[] = []
  hear(...args: unknown[]) {
    this.heard.push(args)
  }
}

class Rarity {
  static {
    declareResource(this)
  }
  weight = 0
}

const start = (files = {}) =>
  gameWith(files, { modules: [sceneClasses({ Thing, Rarity, Timer, Sprite2D, SpriteFrames })] })
const names = (node: Node) => node.children.map((child) => child.name)

function room() {
  const root = new Node2D({ name: 'Room' })
  for (const name of ['A', 'B', 'C']) own(root, new Timer({ name, waitTime: 2 }))
  return PackedScene.pack(root)
}

test('a built-in class stores only its changed values, and a constructor’s children are not doubled', async () => {
  const { tree } = await start()
  const root = new Thing({ name: 'Root', x: 5, groups: ['a'] })
  const clock = own(root, new Timer({ name: 'Clock', oneShot: true, uniqueNameInOwner: true }))
  expect(jsonOf(clock, tree).names).toEqual(['Clock', 'uniqueNameInOwner', 'oneShot'])
  const copy = await throughJson(root, tree)
  expect(copy.children).toEqual([copy.body, copy.getNode('%Clock')])
  expect([copy.x, copy.getGroups(), copy.owner]).toEqual([5, ['a'], null])
})

test('a child with no owner is left out with its branch, listed, and warned of', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const root = new Node({ name: 'Root' })
  own(root.add(new Node({ name: 'Stray' })), new Node({ name: 'Lost' }), root)
  const scene = PackedScene.pack(root)
  expect(scene.instantiate().childCount).toBe(0)
  expect(scene.leftOut).toEqual([{ file: 'Root/Stray', message: expect.stringContaining('no owner') }])
  expect(PackedScene.pack(root, { warn: false }).leftOut).toEqual(scene.leftOut)
  expect(warn.mock.calls).toEqual([[expect.stringContaining('Root/Stray')]])
})

test('references and connections find the instance’s own nodes, before the root is told', async () => {
  const seen: unknown[] = []
  class Watcher extends Thing {
    override notification(what: number) {
      if (what === NOTIFICATION.SCENE_INSTANTIATED) seen.push(this.data.all[0].parent === this, this.isInsideTree)
    }
  }
  const root = new Watcher()
  const child = own(root, new Thing())
  root.data = { all: [child, child.body] }
  connectMethod(child, 'hit', root, 'hear', { binds: [child], once: true })
  child.hit.connect(() => seen.push('not saved'))
  const copy = PackedScene.pack(root).instantiate(Watcher)
  const inner = copy.getChild(1) as Thing
  inner.hit.emit(3)
  inner.hit.emit(4)
  expect(seen).toEqual([true, false])
  expect(copy.data.all[1]).toBe(inner.body)
  expect(copy.heard).toHaveLength(1)
  expect((copy.heard[0] as unknown[])[1]).toBe(inner)
})

test('an instance stores only its differences, nested or as the root', async () => {
  const { tree } = await start()
  const source = room()
  const instance = source.instantiate()
  expect(sourceSceneOf(instance)).toBe(source)
  expect(jsonOf(instance, tree).nodes).toEqual([{ instance: 0, name: 0 }])
  const level = new Node()
  own(level, instance)
  instance.getNode('B', Timer).waitTime = 1
  instance.getNode('A').free()
  instance.moveChild(own(instance, new Node({ name: 'D' }), level), 0)
  const copy = await throughJson(level, tree)
  const inner = copy.getChild(0)
  expect(names(inner)).toEqual(['D', 'B', 'C'])
  expect(inner.children.map(({ owner }) => owner === inner)).toEqual([false, true, true])
  expect([inner.getNode('B', Timer).waitTime, inner.getNode('C', Timer).waitTime]).toEqual([1, 2])
})

test('packing an instance again and again makes no chain of scenes', async () => {
  const { tree } = await start()
  let node = room().instantiate(Node2D)
  for (let i = 0; i < 150; i++, node.x++) node = PackedScene.pack(node).instantiate(Node2D)
  expect([node.x, jsonOf(node, tree).resources.length]).toEqual([150, 1])
})

test('collections are copied, resources shared, and local resources copied once for each instance', async () => {
  const { tree } = await start()
  const root = new Thing()
  const local = localToScene(new SpriteFrames(), () => new SpriteFrames())
  root.data = { shared: new SpriteFrames(), local, again: local }
  for (const scene of [PackedScene.pack(root), await sceneFromJson(jsonOf(root, tree), tree)]) {
    const [a, b] = [scene.instantiate(Thing).data, scene.instantiate(Thing).data]
    expect([a === b, a.shared === b.shared, a.local === b.local, a.local === a.again]).toEqual([
      false,
      true,
      false,
      true,
    ])
  }
})

test('saveProperties narrows what a class adds', () => {
  class Narrow extends Node2D {
    kept = 0
    passing = 0
  }
  saveProperties(Narrow, ['kept'])
  const copy = PackedScene.pack(Object.assign(new Narrow({ x: 1 }), { kept: 2, passing: 3 })).instantiate(Narrow)
  expect([copy.x, copy.kept, copy.passing]).toEqual([1, 2, 0])
})

test.each([
  [() => () => 1, /function/],
  [() => new Node({ name: 'Far' }), /"Far", which the scene does not save/],
  [() => Object.assign(new Rarity(), { weight: 5 }), /does not take "weight"/],
  [() => new (class Unlisted {})(), /no name for a Unlisted/],
  [() => new WeakMap(), /holds a WeakMap/],
  [() => Promise.resolve(), /holds a Promise/],
  [() => Texture.fromImage({ width: 1, height: 1 } as never), /not from a file/],
  [() => Array.from({ length: 200 }).reduce((inner) => [inner], 0), /nested more than 100/],
])('a value that cannot be stored names its node and property', async (make, reason) => {
  const { tree } = await start()
  const root = new Node({ name: 'Root' })
  own(root, new Thing({ name: 'Holder' })).data = make()
  expect(() => jsonOf(root, tree)).toThrow(/"Root\/Holder" cannot save "data"/)
  expect(() => jsonOf(root, tree)).toThrow(reason)
})

test('a file cannot reach a prototype or a method', async () => {
  const { tree } = await start()
  const root = new Thing()
  root.data = JSON.parse('{"__proto__":{"polluted":1}}')
  const { data } = await throughJson(root, tree)
  expect([Object.keys(data), data.polluted]).toEqual([['__proto__'], undefined])
  for (const key of ['__proto__', 'constructor', 'ready', 'hit']) {
    const scene = await sceneFromJson(
      file([], [{ class: ['Thing'] }, 1], [{ type: 0, properties: [0, 1] }], { names: [key] }),
      tree,
    )
    expect(() => scene.instantiate()).toThrow(`no writable property "${key}"`)
  }
})

const file = (resources: object[], values: unknown[], nodes: object[], more = {}) => ({
  format: 'ironbark-scene',
  version: 1,
  resources,
  names: ['x'],
  values,
  paths: ['Gone'],
  nodes,
  connections: [],
  ...more,
})
const instanceOf = (path: string, ...rows: object[]) =>
  file([{ asset: 'packedScene', path }], [{ loaded: [0] }, 1], [{ instance: 0 }, ...rows])

test('changeScene loads a file with its base and its assets, and skips a lost override with one warning', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const first = await start({ 'a b.png': png(4, 2) })
  await first.tree.assets.load(tex('a b.png'))
  const game = await start({
    'a b.png': png(4, 2),
    'base.json': jsonOf(new Sprite2D({ name: 'Hero', texture: tex('a b.png') }), first.tree),
    'levels/one.json': instanceOf('base.json', { parent: 0, path: 0, properties: [0, 1] }),
  })
  const level = packedScene('levels/one.json')
  const change = async (request: Promise<boolean>) => {
    await game.tree.assets.settled()
    game.step()
    expect(await request).toBe(true)
    expect(game.scene).toBeInstanceOf(Scene)
    expect(game.scene.getNode('Hero', Sprite2D).texture!.width).toBe(4)
  }
  await change(game.tree.changeScene(level))
  await change(game.tree.reloadCurrentScene())
  expect(jsonOf(game.scene.getChild(0), game.tree).resources).toEqual([
    { asset: 'packedScene', path: 'levels/one.json' },
  ])
  await change(game.tree.changeScene(PackedScene.pack(game.scene.getChild(0), { inherit: false })))
  expect(game.tree.assets.isLoaded(level)).toBe(false)
  expect(warn).toHaveBeenCalledOnce()
})

test('cyclic, exploding, newer and unregistered files are refused', async () => {
  const doubling = (i: number) => file([], [{ resource: [i] }], [{ instance: 0 }, { parent: 0, instance: 0 }])
  const leaf = file([], [{ class: ['Node'] }], [{ type: 0 }])
  const scenes = [leaf, ...Array.from({ length: 40 }, (_, i) => doubling(i))].map((scene) => ({ scene }))
  const { tree } = await start({
    'a.json': instanceOf('b.json'),
    'b.json': instanceOf('a.json'),
    'bomb.json': { ...leaf, resources: scenes },
    'new.json': { ...leaf, version: 3 },
    'typo.json': { ...leaf, values: [{ class: ['Thng'] }] },
  })
  const load = (path: string) => tree.assets.load(packedScene(path))
  await expect(load('a.json')).rejects.toThrow(/a\.json.*needs itself/)
  await expect(load('bomb.json')).rejects.toThrow('2,000,000 nodes')
  await expect(load('new.json')).rejects.toThrow('At version')
  await expect(load('typo.json')).rejects.toThrow('Did you mean "Thing"?')
})

test('a failed instantiation names the property and frees what it made', async () => {
  const { tree } = await start()
  const made: Node[] = []
  class Counted extends Node {
    constructor() {
      super()
      made.push(this)
    }
  }
  const game = await gameWith({}, { modules: [sceneClasses({ Counted })] })
  const data = file(
    [],
    [{ class: ['Counted'] }, { class: ['Node2D'] }, 'far'],
    [{ type: 0 }, { parent: 0, type: 1, properties: [0, 2] }],
  )
  const scene = await sceneFromJson(data, game.tree)
  expect(() => scene.instantiate()).toThrow(/"x" of .*cannot take "far"/)
  expect(made.map((node) => node.isFreed)).toEqual([true])
  await expect(sceneFromJson(data, tree)).rejects.toThrow('"Counted" is not registered')
  expect(() => PackedScene.pack(new Node2D({ position: v(1, 1) })).instantiate(Timer)).toThrow('not a Timer')
})
