import { Camera2D, Node, Node2D, Signal, Sprite2D, v } from 'ironbark'
import { expect, test } from 'vitest'
import { codeOf, setUp, thrownBy } from './support.ts'

class Shadowing extends Node {
  constructor() {
    super()
    Object.defineProperty(this, 'name', { value: 'x', enumerable: true })
  }
}

const MISUSES: Record<string, ((nodes) => unknown)[]> = {
  CYCLE: [({ a }) => a.add(a), ({ a, b }) => b.add(a), ({ a, b }) => a.reparent(b), ({ loose }) => loose.add(loose)],
  ALREADY_HAS_PARENT: [({ scene, b }) => scene.add(b), ({ a, b }) => a.add(b)],
  NOT_A_CHILD: [({ scene, b }) => scene.remove(b), ({ scene, b }) => scene.moveChild(b, 0)],
  ROOT_IS_FIXED: [
    ({ root }) => root.free(),
    ({ root }) => root.queueFree(),
    ({ root, loose }) => loose.add(root),
    ({ root, loose }) => root.reparent(loose),
  ],
  NOT_IN_TREE: [
    ({ loose }) => loose.tree,
    ({ loose }) => loose.path,
    ({ loose }) => loose.getNode('/root'),
    ({ loose }) => loose.callDeferredInGroup(() => {}),
    () => new Camera2D().makeCurrent(),
  ],
  NODE_FREED: [
    ({ freed }) => freed.x,
    ({ freed }) => (freed.x = 1),
    ({ freed }) => (freed.position = v(1, 1)),
    ({ freed }) => (freed.visible = false),
    ({ freed }) => (freed.modulate = 0xff0000),
    ({ freed }) => (freed.processMode = 'always'),
    ({ freed }) => (freed.name = 'x'),
    ({ freed }) => freed.children,
    ({ freed }) => freed.free(),
    ({ freed }) => freed.queueFree(),
    ({ freed }) => freed.treeExited,
    ({ freed, a }) => a.add(freed),
    ({ freed, loose }) => freed.add(loose),
    ({ freed, b }) => b.reparent(freed),
    ({ freed }) => new Signal().connect(() => {}, freed),
  ],
  NOT_FINITE: [
    ({ b }) => (b.x = NaN),
    ({ b }) => (b.position = { x: 5, y: Infinity }),
    ({ b }) => (b.scale = { x: 5, y: NaN }),
    ({ b }) => (b.rotation = undefined),
    ({ b }) => (b.skew = '1'),
    ({ b }) => (b.globalPosition = { x: NaN, y: 0 }),
    ({ b }) => (b.timeScale = NaN),
  ],
  UNKNOWN_OPTION: [
    () => new Node({ x: 1 } as never),
    () => new Node2D({ parent: null } as never),
    ({ a, loose }) => a.add(loose, { readable: true }),
    ({ scene, b }) => b.reparent(scene, { keep: true }),
  ],
  INVALID_ARGUMENT: [
    ({ a }) => a.add(Node),
    ({ a }) => a.add(null),
    ({ a }) => (a.name = ''),
    ({ a }) => (a.processMode = 'never'),
    ({ a }) => (a.processPriority = 0.5),
    ({ a }) => (a.zIndex = 4097),
    ({ a, b }) => a.moveChild(b, 2),
    ({ a, b }) => a.moveChild(b, -2),
    ({ a }) => a.getChild(1),
    ({ a }) => a.callDeferred('free'),
    ({ a }) => a.tree.callGroup('g', () => {}, { unique: true }),
    ({ a }) => a.renamed.connect(() => {}, null),
    ({ a }) => a.renamed.connect(() => {}, { owner: {} }),
    () => new Node({ groups: 'enemies' } as never),
    () => new Node(['name'] as never),
    () => new Sprite2D({ texture: 'hero.png' } as never),
  ],
  INVALID_OWNER: [({ a }) => (a.owner = a), ({ a, b }) => (a.owner = b)],
  NODE_NOT_FOUND: [
    ({ a }) => a.getNode('c'),
    ({ a }) => a.getNode('b', Sprite2D),
    ({ a, loose }) => a.getPathTo(loose),
  ],
  SHADOWED_MEMBER: [
    ({ a }) => a.add(new Shadowing()),
    ({ b }) => b.add(Object.assign(new (class extends Node {})(), { ready: true })),
  ],
}

const cases = Object.entries(MISUSES).flatMap(([code, misuses]) => misuses.map((misuse) => ({ code, misuse })))

test.for(cases)('$code, case %#, leaves the tree as it was', async ({ code, misuse }) => {
  const { tree, scene, spy, take } = await setUp()
  const freed = new Node2D()
  freed.free()
  // `a` takes over the slot of `freed`.
  const a = scene.add(spy('a'))
  const b = a.add(spy('b', {}, { x: 3 }))
  const loose = spy('loose')
  const before = tree.dump()
  take()
  const error = thrownBy(() => misuse({ root: tree.root, scene, a, b, loose, freed }))
  expect(error, String(misuse)).toMatchObject({ name: 'EngineError', code })
  expect([tree.dump(), take(), loose.parent, loose.childCount]).toEqual([before, '', null, 0])
})

test('messages give the path and a remedy', async () => {
  const { scene } = await setUp()
  const hero = scene.add(new Node2D({ name: 'Hero' }))
  expect(() => (hero.x = NaN)).toThrow('"/root/Scene/Hero" cannot take NaN in its x. Look for a division by zero')
  expect(() => scene.getNode('hero')).toThrow('Did you mean "Hero"?')
  expect(() => new Node2D({ positon: v(0, 0) } as never)).toThrow('Did you mean "position"?')
})

test('a call that defers itself for ever is stopped', async () => {
  const { game, scene } = await setUp()
  const again = () => scene.callDeferred(again)
  again()
  expect(codeOf(() => game.step())).toBe('DEFERRED_LOOP')
  expect(codeOf(() => game.step())).toBeUndefined()
})
