// Every lifecycle callback makes random edits. No order is predicted: the tree must only stay consistent.
import { CanvasLayer, Camera2D, EngineError, Node, Random } from 'ironbark'
import { expect, test } from 'vitest'
import { liveSlots, seeds, setUp, thrownBy } from './support.ts'

const branchOf = (node: Node): Node[] => [node, ...node.children.flatMap(branchOf)]

test.for(seeds(60))('edits from any callback leave a consistent tree (seed %i)', async (seed) => {
  const slotsBefore = liveSlots()
  const { game, tree, scene } = await setUp()
  const random = new Random(seed)
  const made: Node[] = []
  const entered = new Set<Node>()
  const readied = new Set<Node>()
  const faults = []
  let budget = 0

  function maybeEdit() {
    if (random.chance(0.12)) edit()
  }
  function spawn() {
    const node = new (random.pick([Node, Node, CanvasLayer, Camera2D]))({ groups: ['all'] })
    made.push(node)
    if (random.chance(0.25)) return node
    for (const signal of ['treeEntered', 'treeExited', 'childExitingTree', 'childOrderChanged', 'renamed']) {
      if (random.chance(0.3)) node[signal].connect(maybeEdit, { owner: null })
    }
    return Object.assign(node, {
      enterTree() {
        if (entered.has(node) || !node.isInsideTree) faults.push('a wrong enterTree')
        entered.add(node)
        maybeEdit()
      },
      ready() {
        if (readied.has(node)) faults.push('a second ready')
        readied.add(node)
        maybeEdit()
      },
      exitTree() {
        if (!entered.delete(node) || !node.isInsideTree) faults.push('a wrong exitTree')
        maybeEdit()
      },
      process: maybeEdit,
      notification: maybeEdit,
    })
  }
  function edit() {
    const live = made.filter((node) => !node.isFreed)
    if (budget-- <= 0 || (scene.isFreed && live.length === 0)) return
    const parent = random.pick([scene.isFreed ? tree.root : scene, ...live])
    const node = live.length > 0 ? random.pick(live) : spawn()
    const action = random.pick<() => unknown>([
      () => parent.add(spawn()),
      () => parent.add(spawn()).add(spawn()),
      () => node.reparent(parent),
      () => node.reparent(scene),
      () => node.parent?.remove(node),
      () => node.parent?.moveChild(node, 0),
      () => node.free(),
      () => node.queueFree(),
      () => (node.name = random.pick(['a', 'b'])),
      () => [(node.owner = node.parent?.parent ?? null), (node.uniqueNameInOwner = true)],
      () => (node.processMode = random.pick(['inherit', 'disabled'])),
    ])
    const error = thrownBy(action)
    if (error && !(error instanceof EngineError)) faults.push(error)
  }

  for (let frame = 0; frame < 40; frame++) {
    budget = 40
    for (let i = 0; i < 6; i++) edit()
    game.step()
    const inside = branchOf(scene).slice(1)
    for (const node of made.filter((other) => !other.isFreed)) {
      const scripted = Object.hasOwn(node, 'ready')
      if (node.isInsideTree !== inside.includes(node)) faults.push('isInsideTree is wrong')
      if (scripted && entered.has(node) !== node.isInsideTree) faults.push('enterTree and exitTree do not pair up')
      if (scripted && node.isInsideTree && !readied.has(node)) faults.push('ready was missed')
      if (node.parent && node.parent.getNode(node.name) !== node) faults.push('a name is not registered')
      if (node.owner && !node.owner.isAncestorOf(node)) faults.push('an owner is not above its node')
    }
    expect(faults).toEqual([])
    expect(tree.getNodesInGroup('all').map((node) => inside.indexOf(node))).toEqual([...inside.keys()])
    expect(tree.nodeCount).toBe(inside.length + 2)
  }
  budget = 40
  game.destroy()
  budget = 0
  for (const node of made) if (!node.isFreed) node.free()
  expect([faults, entered.size]).toEqual([[], 0])
  expect(liveSlots()).toBeLessThanOrEqual(slotsBefore)
})
