import { Node, Node2D } from 'ironbark'
import { expect, test } from 'vitest'
import { codeOf, namesOf, setUp } from './support.ts'

const named = (name: string) => new Node({ name })

test('a nameless or clashing newcomer gets a generated name that paths can find', () => {
  const parent = new Node()
  for (const child of [named('a'), named('a'), new Node2D()]) parent.add(child)
  expect(parent.getNode('@Node2D@2')).toBe(parent.getChild(2))
  expect(namesOf(parent.children)).toBe('a @Node@1 @Node2D@2')
})

test('readable names count up, keep their width, and reuse gaps', () => {
  const parent = new Node()
  const add = (name?: string) => parent.add(new Node({ name }), { readableName: true })
  const added = ['Foo', 'Foo', 'Foo', 'Foo09', 'Foo09', undefined, undefined].map(add)
  expect(namesOf(added)).toBe('Foo Foo2 Foo3 Foo09 Foo10 Node Node2')
  added[1].name = 'Foo'
  expect(added[1].name).toBe('Foo2')
  added[1].free()
  expect(add('Foo').name).toBe('Foo2')
})

test('characters that mean something in a path are replaced, and other scripts are kept', () => {
  expect(named('a.b:c@d/e"f%g 敵').name).toBe('a_b_c_d_e_f_g 敵')
})

test('a rename notifies the branch anywhere, and signals only inside a tree', async () => {
  const { scene, spy, log, take } = await setUp()
  const top = spy('top')
  top.add(spy('child'))
  top.renamed.connect(() => log.push('top:renamed'))
  top.name = 'out'
  expect(take('PATH_RENAMED', 'renamed')).toBe('out:PATH_RENAMED child:PATH_RENAMED')
  scene.add(top).name = 'in'
  expect(take('PATH_RENAMED', 'renamed')).toBe('in:PATH_RENAMED child:PATH_RENAMED top:renamed')
})

test('paths resolve a segment at a time', async () => {
  const { tree, scene } = await setUp()
  const [a, c] = [scene.add(named('a')), scene.add(named('c'))]
  const b = a.add(named('b'))
  const found = { '.': a, b, './b/': b, '../c': c, 'b:position': b, '/root/Scene/a/b': b, '/root': tree.root }
  for (const [path, node] of Object.entries(found)) expect(a.getNode(path), path).toBe(node)
  for (const path of ['', '/', 'missing/..', '../../..', '/Scene', '%b']) expect(a.getNodeOrNull(path), path).toBeNull()
  expect([b.path, b.getPathTo(c), b.getPathTo(b)]).toEqual(['/root/Scene/a/b', '../../c', '.'])
})

test('a unique name is found from its owner and from what that owns, and no further', async () => {
  const { scene } = await setUp()
  const level = scene.add(named('level'))
  const door = level.add(named('Door'))
  const [key, other, unowned] = [door.add(named('Key')), level.add(named('Other')), level.add(named('Unowned'))]
  door.owner = key.owner = other.owner = level
  key.uniqueNameInOwner = true
  const finders = [level, other, unowned, scene]
  expect(finders.map((node) => node.getNodeOrNull('%Key'))).toEqual([key, key, null, null])
  expect(scene.getNode('level/%Key/..')).toBe(door)

  other.uniqueNameInOwner = true
  expect([codeOf(() => (other.name = 'Key')), other.name]).toEqual(['UNIQUE_NAME_TAKEN', 'Other'])
  key.name = 'Card'
  expect([level.getNodeOrNull('%Key'), level.getNode('%Card')]).toEqual([null, key])
  door.free()
  expect(level.getNodeOrNull('%Card')).toBeNull()
})

test('removal cuts owners outside the branch, and reparent restores those still above', async () => {
  const { scene } = await setUp()
  const level = scene.add(named('level'))
  const [top, shelf] = [level.add(named('top')), level.add(named('shelf'))]
  const [inner, outer] = [top.add(named('inner')), top.add(named('outer'))]
  expect(top.owner).toBeNull()
  top.owner = outer.owner = level
  inner.owner = top
  outer.uniqueNameInOwner = true
  top.reparent(shelf)
  expect([top.owner, outer.owner, inner.owner, level.getNode('%outer')]).toEqual([level, level, top, outer])
  top.reparent(scene)
  expect([top.owner, outer.owner, inner.owner, level.getNodeOrNull('%outer')]).toEqual([null, null, top, null])
})

test('dump shows what differs from the defaults', async () => {
  const { tree, scene } = await setUp()
  const hero = scene.add(new Node2D({ name: 'Hero', x: 1.5, zIndex: 2, visible: false, groups: ['heroes'] }))
  hero.add(new Node({ name: 'Brain', processMode: 'always' })).queueFree()
  expect(tree.dump().split('\n')).toEqual([
    'root (Viewport)',
    '  Scene (Scene)',
    '    Hero (Node2D) at 1.5,0 z=2 hidden groups=heroes',
    '      Brain (Node) always queued',
  ])
})
