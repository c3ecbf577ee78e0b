// Random edits, between frames and from callbacks, are made on the engine and on a model that recomputes everything.
import { Node, Node2D, Random, Transform2D, v } from 'ironbark'
import { expect, test } from 'vitest'
import { seeds, setUp } from './support.ts'

const MODES = ['inherit', 'inherit', 'inherit', 'pausable', 'whenPaused', 'always', 'disabled'] as const
const NAMES = ['a', 'a', 'a2', 'b', 'b09']

/** The naive twin of one node. */
class Twin {
  parent: Twin | null = null
  children: Twin[] = []
  name = ''
  mode = 'inherit'
  priorities = [0, 0]
  groupOrder: number | null = null
  on = true
  member = false
  topLevel = false
  queued = false
  local = Transform2D.IDENTITY
  constructor(readonly node) {}

  get branch(): Twin[] {
    return [this, ...this.children.flatMap((child) => child.branch)]
  }
  get group(): Twin {
    return this.groupOrder === null && this.parent ? this.parent.group : this
  }
  get global(): Transform2D {
    return this.parent?.node instanceof Node2D && !this.topLevel ? this.parent.global.mul(this.local) : this.local
  }
  runs(paused: boolean): boolean {
    if (this.mode === 'inherit') return this.parent ? this.parent.runs(paused) : !paused
    return this.mode === 'always' || this.mode === (paused ? 'whenPaused' : 'pausable')
  }
  hasSibling(name: string): boolean {
    return this.parent?.children.some((other) => other !== this && other.name === name) ?? false
  }
  rename(wanted: string) {
    const [, stem, digits] = /^(\D*)(\d*)$/.exec(wanted)
    this.name = wanted
    for (let number = Number(digits || 1) + 1; this.hasSibling(this.name); number++) {
      this.name = stem + String(number).padStart(digits.length, '0')
    }
  }
  place(parent: Twin | null, index = Infinity) {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1)
    this.parent = parent
    parent?.children.splice(index, 0, this)
    if (this.hasSibling(this.name)) this.name = ''
  }
}

test.for(seeds(30))('order, names, groups and transforms match a naive model (seed %i)', async (seed) => {
  const { game, tree, scene } = await setUp()
  const random = new Random(seed)
  const top = new Twin(scene)
  const live = new Set<Twin>()
  let paused = false
  /** Those that the running pass has still to reach. */
  let waiting: Twin[] = []
  const mismatches = []

  const isDue = (twin: Twin) => twin.on && twin.runs(paused)
  function turnOf(twin: Twin) {
    while (waiting.length > 0 && !isDue(waiting[0])) waiting.shift()
    if (waiting.shift() !== twin) mismatches.push(`frame ${tree.frameCount}: ${twin.node.path} ran out of turn`)
    if (random.chance(0.08)) edit()
  }
  function endPass() {
    if (waiting.some(isDue)) mismatches.push(`frame ${tree.frameCount}: a node missed its turn`)
    waiting = []
  }
  function beginPass(pass: number) {
    const order = top.branch
    waiting = order.filter((twin) => twin !== top && twin.on)
    waiting.sort(
      (a, b) =>
        (a.group.groupOrder ?? 0) - (b.group.groupOrder ?? 0) ||
        order.indexOf(a.group) - order.indexOf(b.group) ||
        a.priorities[pass] - b.priorities[pass],
    )
  }
  function takeOut(twin: Twin) {
    const { branch } = twin
    waiting = waiting.filter((other) => !branch.includes(other))
    twin.place(null)
  }
  function forget(twin: Twin) {
    takeOut(twin)
    for (const below of twin.branch) live.delete(below)
  }
  function spawn(parent: Twin) {
    const twin = new Twin(random.chance(0.8) ? new Node2D() : new Node())
    twin.node.process = twin.node.physicsProcess = () => turnOf(twin)
    twin.node.ready = () => setOn(twin, twin.on)
    // Scripts that listen take the engine's slower paths.
    if (random.chance(0.3)) twin.node.notification = () => {}
    twin.node.name = twin.name = random.pick(NAMES)
    live.add(twin)
    twin.place(parent)
    parent.node.add(twin.node)
  }
  function setOn(twin: Twin, on: boolean) {
    twin.node.setProcess((twin.on = on))
    twin.node.setPhysicsProcess(on)
  }
  function edit() {
    const parent = random.pick(random.chance(0.8) ? top.branch : [top, ...live])
    if (live.size < 10 || random.chance(0.25)) return spawn(parent)
    const twin = random.pick([...live])
    const { node } = twin
    const move = () => {
      if (twin.parent === parent || twin.branch.includes(parent)) return
      takeOut(twin)
      twin.place(parent)
      node.reparent(parent.node, { keepGlobalTransform: false })
    }
    const reorder = () => {
      if (!twin.parent) return
      const index = random.int(0, twin.parent.children.length - 1)
      twin.place(twin.parent, index)
      node.parent.moveChild(node, index)
    }
    const pose = () => {
      if (!(node instanceof Node2D)) return
      node.position = random.direction().mul(50)
      node.scale = v(random.range(-1.5, 1.5), random.range(0.5, 1.5))
      node.rotation = random.range(-9, 9)
      node.skew = random.pick([0, 0.3])
      node.topLevel = twin.topLevel = random.chance(0.2)
      twin.local = Transform2D.compose(node.position, node.rotation, node.scale, node.skew)
    }
    random.pick<() => unknown>([
      move,
      move,
      reorder,
      pose,
      () => [takeOut(twin), node.parent?.remove(node)],
      () => twin.branch.length < 4 && [forget(twin), node.free()],
      () => twin.branch.length < 4 && [(twin.queued = true), node.queueFree()],
      () => twin.rename((node.name = random.pick(NAMES))),
      () => (node.processMode = twin.mode = random.pick(MODES)),
      () => (node.processPriority = twin.priorities[0] = random.int(-2, 2)),
      () => (node.physicsProcessPriority = twin.priorities[1] = random.pick([-(2 ** 31), 0, 1, 2 ** 31 - 1])),
      () => (node.processGroupOrder = twin.groupOrder = random.pick([null, null, -1, 0, 1])),
      () => setOn(twin, random.chance(0.7)),
      () => [(twin.member = true), node.addToGroup('g')],
      () => [(twin.member = false), node.removeFromGroup('g')],
      () => (tree.paused = paused = random.chance(0.2)),
    ])()
  }
  function finishPass() {
    endPass()
    for (const twin of live) if (twin.queued) forget(twin)
  }
  function compare(twin: Twin) {
    const { node } = twin
    const fault = (what: string) => mismatches.push(`frame ${tree.frameCount}: ${what} of ${node.name}`)
    if (twin !== top && node.name.replace(/^@.*/, '') !== twin.name) fault(`the name, not ${twin.name},`)
    if (!sameNodes(node.children, twin.children)) fault('the children')
    if (!(node instanceof Node2D)) return
    const [actual, expected] = [node.globalTransform, twin.global]
    if (['a', 'b', 'c', 'd', 'tx', 'ty'].some((key) => Math.abs(actual[key] - expected[key]) > 1e-8)) fault('the pose')
  }

  tree.physicsFrame.connect(() => beginPass(1))
  tree.processFrame.connect(() => [finishPass(), beginPass(0)])
  for (let frame = 0; frame < 60; frame++) {
    for (let count = random.int(0, 12); count > 0; count--) edit()
    game.step()
    finishPass()
    for (const twin of [top, ...live]) compare(twin)
    const members = top.branch.filter((twin) => twin.member)
    expect(mismatches).toEqual([])
    expect([sameNodes(tree.getNodesInGroup('g'), members), tree.nodeCount]).toEqual([true, top.branch.length + 1])
  }
})

function sameNodes(nodes: readonly Node[], twins: Twin[]) {
  return nodes.length === twins.length && twins.every((twin, index) => twin.node === nodes[index])
}
