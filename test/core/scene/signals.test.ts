import { Node, Random, Signal } from 'ironbark'
import { expect, test, vi } from 'vitest'
import { codeOf, seeds, setUp } from './support.ts'

class Enemy extends Node {
  died = new Signal<[score: number]>()
}

test('an emit reaches, in order, the listeners that were connected when it began and still are', () => {
  const signal = new Signal<[string, number]>()
  const calls = []
  signal.once((...args) => {
    calls.push(args)
    doomed.disconnect()
    signal.connect(() => calls.push('late'))
  })
  const doomed = signal.connect(() => calls.push('doomed'))
  signal.connect(() => calls.push('last'))
  signal.emit('a', 1)
  signal.emit('b', 2)
  expect([calls, signal.connectionCount]).toEqual([[['a', 1], 'last', 'last', 'late'], 2])
})

test('a once listener that emits again is not called again', () => {
  const signal = new Signal()
  const listener = vi.fn(() => signal.emit())
  signal.once(listener)
  signal.emit()
  expect([listener.mock.calls.length, signal.isConnected(listener)]).toEqual([1, false])
})

test('a listener that throws does not stop the others', () => {
  const signal = new Signal()
  const listener = vi.fn()
  signal.connect(() => JSON.parse('{'))
  signal.connect(listener)
  expect(() => signal.emit()).toThrow(SyntaxError)
  expect(listener).toHaveBeenCalledOnce()
})

test.for(['free', 'queueFree'])('%s on either side ends a connection', async (how) => {
  const { game, scene } = await setUp()
  const [source, kept, owner] = [scene.add(new Enemy()), scene.add(new Enemy()), scene.add(new Node())]
  const listener = vi.fn()
  const connections = [source.died.connect(listener), kept.died.connect(listener, owner)]
  source[how]()
  owner[how]()
  game.step()
  source.died.emit(1)
  kept.died.emit(1)
  expect(listener).not.toHaveBeenCalled()
  expect(connections.map((connection) => connection.isConnected)).toEqual([false, false])
  expect(codeOf(() => source.died.connect(listener))).toBe('NODE_FREED')
})

test('a connection made in ready belongs to that node, outlasts a removal, and can opt out', async () => {
  const { scene, spy } = await setUp()
  const signal = new Signal()
  const [owned, unowned] = [vi.fn(), vi.fn()]
  const ready = (node) => {
    node.add(new Node()).free()
    signal.connect(owned)
    signal.connect(unowned, { owner: null })
  }
  const node = scene.remove(scene.add(spy('a', { ready })))
  signal.emit()
  node.free()
  signal.emit()
  expect([owned.mock.calls.length, unowned.mock.calls.length]).toEqual([1, 2])
})

test('a signal that a node only borrows outlives it', async () => {
  const { scene } = await setUp()
  const shared = new Signal()
  const connection = shared.connect(() => {})
  scene.add(Object.assign(new Node(), { shared })).free()
  expect(connection.isConnected).toBe(true)
})

test('every listener hears an emit during which the source is freed', async () => {
  const { scene } = await setUp()
  const enemy = scene.add(new Enemy())
  const listener = vi.fn()
  enemy.died.connect(() => enemy.free())
  enemy.died.connect(listener)
  enemy.died.emit(5)
  expect(listener).toHaveBeenCalledExactlyOnceWith(5)
})

test('a deferred listener waits for the flush, and is dropped with its owner', async () => {
  const { game, scene } = await setUp()
  const signal = new Signal<[number]>()
  const [listener, owner] = [vi.fn(), scene.add(new Node())]
  signal.connect(listener, { deferred: true })
  signal.connect(listener, { deferred: true, owner })
  signal.emit(7)
  owner.free()
  expect(listener).not.toHaveBeenCalled()
  game.step()
  expect(listener).toHaveBeenCalledExactlyOnceWith(7)
})

test('treeChanged follows each edit, and nodeRemoved sees queued nodes that have no scripts', async () => {
  const { game, tree, scene } = await setUp()
  const [changed, removed] = [vi.fn(), vi.fn()]
  tree.treeChanged.connect(changed)
  tree.nodeRemoved.connect(removed)
  const [a, b] = [scene.add(new Node()), scene.add(new Node())]
  scene.moveChild(b, 0)
  a.name = 'a'
  a.queueFree()
  game.step()
  expect([changed.mock.calls.length, removed.mock.calls]).toEqual([5, [[a]]])
})

test.each(seeds(5))('listeners that connect, disconnect and emit from listeners match a list, seed %d', (seed) => {
  const run = (signal) => {
    const random = new Random(seed)
    const log = []
    const connections = []
    let budget = 1500
    const act = () => {
      if (budget-- < 0) return
      const [roll, id] = [random.float(), connections.length]
      if (roll < 0.5) connections.push(signal.connect(() => (log.push(id), act()), { once: roll < 0.3 }))
      else if (roll < 0.85) connections[Math.floor(random.float() * id)]?.disconnect()
      else if (roll < 0.95) log.push(`${signal.connectionCount} listen`)
      else signal.emit()
    }
    while (budget > 0) act()
    return log
  }
  const links = new Set<{ listener; once }>()
  const list = {
    get connectionCount() {
      return links.size
    },
    connect(listener, { once }) {
      const link = { listener, once }
      links.add(link)
      return { disconnect: () => links.delete(link) }
    },
    emit() {
      for (const link of Array.from(links)) if (link.once ? links.delete(link) : links.has(link)) link.listener()
    },
  }
  expect(run(new Signal())).toEqual(run(list))
})

test('finding, counting and disconnecting each of many listeners walks the chain a few times in all', () => {
  const signal = new Signal()
  const listeners = Array.from({ length: 2000 }, () => () => {})
  let reads = 0
  for (const listener of [...listeners, ...listeners]) {
    const link = signal.connect(listener)
    let next = link.next
    Object.defineProperty(link, 'next', {
      get: () => (reads++, next),
      set(value) {
        next = value
      },
    })
  }
  reads = 0
  const seen = listeners.map((listener) => {
    const before = signal.isConnected(listener)
    signal.disconnect(listener)
    return [before, signal.isConnected(listener), signal.connectionCount]
  })
  expect(seen).toEqual(listeners.map((_, index) => [true, false, 3998 - 2 * index]))
  expect(reads).toBeGreaterThan(0)
  expect(reads).toBeLessThanOrEqual(3 * 4000)
})

test('a long chain finds listeners that came after a search, and not those of freed owners', async () => {
  const { scene } = await setUp()
  const [signal, late, owner] = [new Signal(), vi.fn(), scene.add(new Node())]
  for (let i = 0; i < 20; i++) signal.connect(() => {})
  expect(signal.isConnected(late)).toBe(false)
  signal.connect(late, owner)
  expect([signal.isConnected(late), signal.connectionCount]).toEqual([true, 21])
  owner.free()
  expect([signal.isConnected(late), signal.connectionCount]).toEqual([false, 20])
})
