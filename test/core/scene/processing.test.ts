import { Node } from 'ironbark'
import { expect, test } from 'vitest'
import { namesOf, setUp } from './support.ts'

const MODES = ['inherit', 'pausable', 'whenPaused', 'always', 'disabled'] as const

test('a frame runs its parts in order', async () => {
  const { game, tree, scene, spy, log, take } = await setUp()
  const note = (what) => () => log.push(`${what}:note`)
  const busy = (pass) => (node) => {
    node.callDeferred(note(`${pass}Deferred`))
    tree.callGroup('g', note(`${pass}Unique`), { deferred: true, unique: true })
    node.add(spy('gone', { exit: () => scene.callDeferred(note(`${pass}AfterDelete`)) })).queueFree()
  }
  scene.add(spy('a', { physics: busy('physics'), process: busy('process') }, { groups: ['g'] }))
  tree.physicsFrame.connect(note('physicsFrame'))
  tree.processFrame.connect(note('processFrame'))
  game.step()
  expect(take('note', 'physics', 'process', 'exit').replaceAll(':note', '')).toBe(
    'physicsFrame a:physics physicsUnique physicsDeferred gone:exit physicsAfterDelete ' +
      'processFrame a:process processUnique processDeferred gone:exit processAfterDelete',
  )
})

test('pausing stops and starts nodes by their mode, and tells them', async () => {
  const { game, tree, scene, spy, take } = await setUp()
  for (const processMode of MODES) scene.add(spy(processMode, {}, { processMode }))
  game.step()
  expect(take('process')).toBe('inherit:process pausable:process always:process')
  tree.paused = true
  expect(take()).toBe('inherit:PAUSED pausable:PAUSED whenPaused:UNPAUSED')
  scene.add(spy('newcomer'))
  game.step()
  expect(take('process', 'PAUSED')).toBe('whenPaused:process always:process')
})

test('a change of mode reaches the descendants that inherit it', async () => {
  const { game, scene, spy, take } = await setUp()
  const top = scene.add(spy('top'))
  top.add(spy('heir'))
  top.add(spy('own', {}, { processMode: 'pausable' }))
  take()
  top.processMode = 'disabled'
  expect(take()).toBe('top:PAUSED top:DISABLED heir:PAUSED heir:DISABLED')
  game.step()
  expect(take('process')).toBe('own:process')
  top.processMode = 'whenPaused'
  expect(take()).toBe('top:ENABLED heir:ENABLED')
})

test("a process group's first node that is switched on during a pass waits for the next", async () => {
  const { game, scene, spy, take } = await setUp()
  scene.add(spy('switch', { process: () => head.setProcess(true) }))
  const head = scene.add(spy('head', {}, { processGroupOrder: 1 }))
  head.setProcess(false)
  game.step()
  expect(take('process')).toBe('switch:process')
  game.step()
  expect(take('process')).toBe('switch:process head:process')
})

test('process groups run by order, each between two flushes of its own queue', async () => {
  const { game, scene, spy, log, take } = await setUp()
  const defer = (node) => node.callDeferredInGroup(() => log.push('queue:process'))
  const late = scene.add(spy('late', { process: defer }, { processGroupOrder: 1 }))
  late.add(spy('eager', {}, { processPriority: -9 }))
  scene.add(spy('default', { physics: () => scene.callDeferred(() => defer(late)) }, { processPriority: 9 }))
  scene.add(spy('early', {}, { processGroupOrder: -1 }))
  game.step()
  expect(take('process').replaceAll(':process', '')).toBe('early default queue eager late queue')
})

test('time scales multiply down a branch', async () => {
  const { game, tree, scene } = await setUp()
  const lengths = []
  tree.timeScale = 0.5
  const slow = scene.add(new Node({ timeScale: 0.5 }))
  slow.add(Object.assign(new Node({ timeScale: 0.5 }), { process: (dt) => void lengths.push(dt * 60) }))
  game.step()
  expect([lengths, tree.time * 60]).toEqual([[0.125], 0.5])
})

test('groups list members in tree order, after moves of their ancestors too', async () => {
  const { tree, scene } = await setUp()
  const [left, right] = [scene.add(new Node()), scene.add(new Node())]
  const a = left.add(new Node({ name: 'a', groups: ['g', 'g'] }))
  right.add(new Node({ name: 'b', groups: ['g'] }))
  const before = tree.getNodesInGroup('g')
  scene.moveChild(right, 0)
  a.removeFromGroup('other')
  expect([before, tree.getNodesInGroup('g')].map(namesOf)).toEqual(['a b', 'b a'])
  scene.remove(left)
  expect([tree.getNodeCountInGroup('g'), a.getGroups()]).toEqual([1, ['g']])
})

test('group notifications can be reversed, deferred and unique', async () => {
  const { game, tree, scene, spy, take } = await setUp()
  for (const name of ['a', 'b']) scene.add(spy(name, {}, { groups: ['g'] }))
  tree.notifyGroup('g', 100, { reverse: true })
  tree.notifyGroup('g', 101, { deferred: true })
  for (let i = 0; i < 3; i++) tree.notifyGroup('g', 102, { deferred: true, unique: true, reverse: true })
  scene.add(spy('c', {}, { groups: ['g'] }))
  expect(take('100', '101', '102')).toBe('b:100 a:100')
  game.step()
  expect(take('100', '101', '102')).toBe('a:102 b:102 c:102 a:101 b:101')
})

test.for([30, 50, 59.94, 60, 75, 120, 144, 240])('physics steps 60 times a second at %d Hz', async (rate) => {
  const { game, tree } = await setUp()
  const frames = Math.round(rate * 20)
  const perFrame = new Set()
  for (let frame = 0; frame < frames; frame++) {
    const before = tree.physicsStepCount
    game.advance(1 / rate)
    perFrame.add(tree.physicsStepCount - before)
  }
  expect(tree.physicsStepCount).toBe(Math.ceil((frames * 60) / rate))
  expect(perFrame).toEqual(new Set([Math.floor(60 / rate), Math.ceil(60 / rate)]))
  expect(tree.time).toBeCloseTo(frames / rate, 9)
})

test('a stall counts as two steps, for process too', async () => {
  const { game, tree } = await setUp()
  game.advance(5)
  expect([tree.physicsStepCount, tree.time]).toEqual([2, 2 / 60])
})
