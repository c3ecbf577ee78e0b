// Edits and reads by turns, on lists that are long enough and trees that are deep enough to take the indexed paths.
import { inspect } from 'node:util'
import { Node, Random } from 'ironbark'
import { expect, test, vi } from 'vitest'
import { kernel, viewOf } from '../../../src/core/kernel/index.ts'
import { SLOT } from '../../../src/core/scene/nodes/symbols.ts'
import { codeOf, seeds, setUp } from './support.ts'

const branchOf = (node: Node): Node[] => [node, ...node.children.flatMap(branchOf)]
const firstDifference = (nodes: readonly Node[], model: Node[]) =>
  nodes.length === model.length ? model.findIndex((node, index) => node !== nodes[index]) : 'the length'

test.for(seeds(4))('indices and snapshots of a long child list match an array (seed %i)', async (seed) => {
  const { game, scene } = await setUp()
  const random = new Random(seed)
  const parent = new Node()
  const model = Array.from({ length: random.pick([60, 300, 1500]) }, () => parent.add(new Node()))
  const snapshots = []
  // Edits that keep to one spot use up its ranks, and make a rope lopsided.
  let spot = 0
  const someIndex = () => (random.chance(0.7) ? Math.floor(spot * (model.length - 1)) : random.int(0, model.length - 1))
  const takeOne = () => model.splice(someIndex(), 1)[0]
  function move(node: Node) {
    const index = someIndex()
    model.splice(index, 0, node)
    parent.moveChild(node, index)
  }
  const edits = [
    () => model.push(parent.add(new Node())),
    () => move(parent.add(new Node())),
    () => move(parent.add(new Node().add(new Node()).parent)),
    () => move(model.splice(random.int(0, model.length - 1), 1)[0]),
    () => model.push(parent.add(parent.remove(takeOne()))),
    () => model.length > 9 && takeOne().free(),
    () => model.length > 9 && [takeOne().queueFree(), takeOne().queueFree(), game.step()],
  ]
  const reads = [
    (index) => model[index].getIndex() === index,
    (index) => parent.getChild(index) === model[index],
    (index) => parent.children[index] === model[index],
    () => parent.children.length === model.length && parent.children[model.length] === undefined,
  ]
  for (let turn = 0; turn < 3000; turn++) {
    if (turn % 500 === 0) spot = random.pick([0, 0.3, 0.5, 1])
    if (random.chance(0.003)) scene[parent.parent ? 'remove' : 'add'](parent)
    for (let count = random.chance(0.005) ? 60 : 1; count > 0; count--) random.pick(edits)()
    if (!random.pick(reads)(random.int(0, model.length - 1))) expect.fail(`A wrong read in turn ${turn}.`)
    if (random.chance(0.01)) snapshots.push([parent.children, [...model]])
  }
  for (const [snapshot, copy] of snapshots) expect(firstDifference(snapshot, copy)).toBe(-1)
})

test.for(seeds(3))('snapshots taken between frees keep their contents (seed %i)', (seed) => {
  const random = new Random(seed)
  const parent = new Node()
  const model = Array.from({ length: 400 }, () => parent.add(new Node()))
  const snapshots = []
  while (model.length > 0) {
    model.splice(random.int(0, model.length - 1), 1)[0].free()
    if (random.chance(0.004)) model.push(parent.add(new Node()))
    snapshots.push([parent.children, [...model]])
    if (random.chance(0.004)) expect(parent.children[0] === model[0]).toBe(true)
  }
  parent.free()
  for (const [snapshot, copy] of snapshots) expect(firstDifference(snapshot, copy)).toBe(-1)
})

test.for([1, 30])('children prints and behaves as an array, after %i reads and edits', (turns) => {
  const parent = new Node()
  const model = Array.from({ length: 200 }, () => parent.add(new Node()))
  const edited = () => (model.push(parent.add(new Node())), parent.children)
  for (let turn = 0; turn < turns; turn++) edited()
  const uses = [
    (list) => inspect(list, { depth: 0 }),
    (list) => inspect({ list }, { depth: 1 }),
    (list) => [Array.isArray(list), list instanceof Array, Object.isFrozen(list)],
    (list) => Reflect.ownKeys(list),
    (list) => [list[0], list.at(-1), list[list.length], list[-1], list[0.5]].map((node) => model.indexOf(node)),
    (list) => [].concat(list, list.slice(3), [...list]).map((node) => model.indexOf(node)),
    (list) => [Reflect.set(list, 0, null), Reflect.set(list, 'length', 0), Reflect.deleteProperty(list, 0)],
  ]
  for (const use of uses) expect(use(edited())).toEqual(use(Object.freeze([...model])))
})

test('a loop that empties a parent through children lists them only a few times', () => {
  const parent = new Node()
  for (let i = 0; i < 3000; i++) parent.add(new Node())
  const freeze = vi.spyOn(Object, 'freeze')
  while (parent.children.length > 0) parent.children.at(-1).free()
  const listed = freeze.mock.calls.reduce((sum, [list]) => sum + (list as unknown[]).length, 0)
  freeze.mockRestore()
  expect(listed).toBeGreaterThan(0)
  expect(listed).toBeLessThan(3000 * 10)
})

test.for(seeds(3))("a group's first member follows joins, frees and moves of ancestors (seed %i)", async (seed) => {
  const { game, tree, scene } = await setUp()
  const random = new Random(seed)
  const squads = Array.from({ length: 20 }, () => scene.add(new Node()))
  const spawn = () => random.pick(squads).add(new Node({ groups: ['g'] }))
  for (let count = random.pick([40, 800]); count > 0; count--) spawn()
  const reorder = (node: Node) => node.parent.moveChild(node, random.pick([0, -1, node.parent.childCount >> 1]))
  const edits = [
    spawn,
    () => reorder(spawn()),
    () => reorder(random.pick(squads)),
    () => random.pick(squads).addToGroup('g'),
    (node) => reorder(node),
    (node) => node.removeFromGroup('g'),
    (node) => squads.includes(node) || node.reparent(random.pick(squads)),
    (node) => squads.includes(node) || node.free(),
    (node) => squads.includes(node) || [node.queueFree(), game.step()],
  ]
  let members = [spawn()]
  for (let turn = 0; turn < 400; turn++) {
    random.pick(edits)(random.chance(0.5) ? members[0] : random.pick(members))
    members = branchOf(scene).filter((node) => node.isInGroup('g'))
    if (tree.getFirstNodeInGroup('g') !== members[0]) expect.fail(`A wrong first member in turn ${turn}.`)
    if (random.chance(0.2)) expect(firstDifference(tree.getNodesInGroup('g'), members)).toBe(-1)
  }
})

test.for([true, false])('indices survive when ranks run out (in a tree: %s)', async (isInTree) => {
  const { scene } = await setUp()
  const parent = isInTree ? scene.add(new Node()) : new Node()
  const model = Array.from({ length: 200 }, () => parent.add(new Node()))
  viewOf(Float64Array, kernel.ranks())[model.at(-1)[SLOT]] = 2 ** 51
  model.push(parent.add(new Node()))
  expect(viewOf(Float64Array, kernel.ranks())[model.at(-1)[SLOT]]).toBeLessThan(2 ** 40)
  expect(model.map((node) => node.getIndex())).toEqual([...model.keys()])
})

const depthOf = (node: Node): number => (node.parent ? depthOf(node.parent) + 1 : 0)
const heightOf = (node: Node): number => node.children.reduce((most, child) => Math.max(most, heightOf(child) + 1), 0)

test.for(seeds(2))('deep trees keep their order, and refuse exactly the bad links (seed %i)', async (seed) => {
  const { tree, scene } = await setUp()
  const random = new Random(seed)
  const make = () => new Node({ groups: ['all'] })
  const tips = [scene.add(make()), scene.add(make()), make()]
  const nodes = [...tips]
  const outcomes = new Set()
  function link(node: Node, parent: Node) {
    const isCycle = node === parent || node.isAncestorOf(parent)
    const expected = isCycle ? 'CYCLE' : depthOf(parent) + 1 + heightOf(node) > 1000 ? 'TOO_DEEP' : undefined
    if (codeOf(() => node.reparent(parent)) !== expected) expect.fail(`A link did not end in ${expected}.`)
    outcomes.add(expected)
    return expected === undefined
  }
  for (let round = 0; round < 40; round++) {
    for (let count = 0; count < 150; count++) {
      const [chain, node] = [random.int(0, 2), make()]
      if (!link(node, tips[chain])) continue
      nodes.push(node)
      if (random.chance(0.9)) tips[chain] = node
    }
    const node = random.pick(nodes)
    if (round % 3 === 0) link(node, random.pick(tips))
    else if (round % 10 === 1) node.parent?.remove(node)
    else node.parent?.moveChild(node, 0)
    link(tips[0].parent ?? tips[0], tips[0])
    const inOrder = []
    for (
      const stack = scene.children.toReversed();
      stack.length > 0;
      stack.push(...inOrder.at(-1).children.toReversed())
    ) {
      inOrder.push(stack.pop())
    }
    expect(firstDifference(tree.getNodesInGroup('all'), inOrder)).toBe(-1)
  }
  expect(outcomes).toEqual(new Set([undefined, 'CYCLE', 'TOO_DEEP']))
})

test.for(seeds(3))('a relative path leads to its node by the shortest way (seed %i)', (seed) => {
  const random = new Random(seed)
  const nodes = [new Node()]
  while (nodes.length < 60) nodes.push(random.pick(nodes.slice(-5)).add(new Node()))
  for (let turn = 0; turn < 200; turn++) {
    const [from, to] = [random.pick(nodes), random.pick(nodes)]
    const common = nodes.findLast((node) => [from, to].every((end) => node === end || node.isAncestorOf(end)))
    const path = from.getPathTo(to)
    const steps = depthOf(from) + depthOf(to) - 2 * depthOf(common)
    expect([from.getNode(path) === to, path.split('/').length]).toEqual([true, Math.max(steps, 1)])
  }
})

test('unique group calls run once for each group and function, in the order of asking', async () => {
  const { game, tree, scene } = await setUp()
  const random = new Random(1)
  const groups = ['a', 'b', 'c']
  for (const name of groups) scene.add(new Node({ name, groups: [name] }))
  const ran = []
  const calls = [0, 1, 2].map((index) => (node: Node) => ran.push(node.name + index))
  for (let frame = 0; frame < 20; frame++) {
    const asked = Array.from({ length: 8 }, () => [random.pick(groups), random.int(0, 2)] as const)
    for (const [group, index] of asked) tree.callGroup(group, calls[index], { deferred: true, unique: true })
    game.step()
    expect(ran.splice(0)).toEqual([...new Set(asked.map((call) => call.join('')))])
  }
})
