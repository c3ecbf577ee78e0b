// Vitest fails the run on any unhandled rejection, so each test here also checks that there is none.
import { isCancellation, Node, Node2D, Scene, Signal, Timer } from 'ironbark'
import { describe, expect, test } from 'vitest'
import { countsOf, newGame, withCode } from './support.ts'

/** Starts a wait, and returns a log of how it ends. */
function outcomeOf(node, what) {
  const log = []
  node.run(async () => {
    try {
      log.push(await node.wait(what))
    } catch (error) {
      log.push(isCancellation(error) ? 'cancelled' : error)
    }
  })
  return log
}

class Guard extends Node2D {
  arrived = new Signal<[where: string]>()
}

describe('a bare await', () => {
  test('waits for a tween or a tree timer, and not for one that has finished', async () => {
    const { game, tree, scene } = await newGame()
    const frames = []
    scene.run(async () => {
      const tween = scene.createTween().to(scene, { x: 5 }, 0.1)
      for (const make of [() => tween, () => tween, () => tree.createTween().wait(0.1), () => tree.createTimer(0.1)]) {
        await make()
        frames.push(tree.frameCount)
      }
    })
    await game.stepAsync(20)
    expect(frames).toEqual([6, 6, 12, 18])
    expect(countsOf(tree)).toEqual([0, 0, 0])
  })

  test.for(['kill', 'free', 'destroy'])('is cancelled quietly by %s', async (how) => {
    const { game, scene } = await newGame()
    const node = scene.add(new Node())
    const tween = node.createTween().wait(1)
    const log = []
    scene.run(async () => {
      try {
        await tween
        log.push('resumed')
      } finally {
        log.push('ended')
      }
    })
    await game.stepAsync()
    const ends = { kill: () => tween.kill(), free: () => node.free(), destroy: () => game.destroy() }
    ends[how]()
    await expect.poll(() => log).toEqual(['ended'])
  })
})

describe('a wait', () => {
  test('resumes right after the frame in which it ends, through chains of awaits', async () => {
    const { game, tree, scene } = await newGame()
    const frames = []
    const nested = async (depth, what) => await (depth === 0 ? scene.wait(what) : nested(depth - 1, what))
    const timer = scene.add(new Timer({ waitTime: 0.51, autostart: true }))
    const waits = [
      () => 0.1,
      () => tree.createTimer(0.1),
      () => scene.createTween().wait(0.1),
      () => timer,
      () => tree.processFrame,
    ]
    scene.run(async () => {
      for (const make of waits) {
        await nested(100, make())
        frames.push(tree.frameCount)
      }
    })
    await game.stepAsync(31)
    await game.advanceAsync(0.001)
    expect(frames).toEqual([6, 12, 18, 31, 32])
    expect([countsOf(tree), timer.timeout.connectionCount]).toEqual([[0, 0, 0], 0])
  })

  test("gives a signal's arguments, and a promise's value or error", async () => {
    const { game, scene } = await newGame()
    const [signal, error] = [new Signal<[number, string]>(), new Error('lost')]
    const logs = [signal, Promise.resolve(7), Promise.reject(error)].map((what) => outcomeOf(scene, what))
    signal.emit(1, 'a')
    signal.emit(2, 'b')
    await game.stepAsync(0)
    expect(logs).toEqual([[[1, 'a']], [7], [error]])
  })

  test("counts seconds of its owner's time", async () => {
    const { game, tree, scene } = await newGame()
    const [slow, menu] = [scene.add(new Node({ timeScale: 0.5 })), scene.add(new Node({ processMode: 'always' }))]
    const frames = []
    for (const node of [slow, menu]) node.run(async () => frames.push(await node.wait(0.1).then(() => tree.frameCount)))
    tree.paused = true
    await game.stepAsync(10)
    tree.paused = false
    await game.stepAsync(20)
    expect(frames).toEqual([6, 22])
  })

  test('for what has already ended gives the same outcome', async () => {
    const { game, tree, scene } = await newGame()
    const [finished, killed, guard] = [tree.createTimer(0), tree.createTween(), scene.add(new Guard())]
    killed.kill()
    guard.free()
    game.step()
    const logs = [finished, killed, guard.arrived].map((what) => outcomeOf(scene, what))
    await game.stepAsync(0)
    expect(logs).toEqual([[undefined], ['cancelled'], ['cancelled']])
    await expect(guard.wait(1)).rejects.toSatisfy(isCancellation)
  })

  test('refuses what cannot be waited for', async () => {
    const { game, tree, scene } = await newGame()
    for (const what of ['1', null, {}, -1]) expect(() => scene.wait(what)).toThrow(withCode('INVALID_ARGUMENT'))
    game.step()
    expect(countsOf(tree)).toEqual([0, 0, 0])
  })
})

describe('when the waiter is freed', () => {
  test('no gameplay code runs, clean-ups do, and nothing is left behind', async () => {
    const { game, tree, scene } = await newGame()
    const alarm = new Signal()
    const seen = { shots: 0, alarms: 0, cleanups: 0 }
    class Enemy extends Node {
      delay = 2
      async ready() {
        alarm.connect(() => seen.alarms++)
        this.run(() => this.wait(alarm).then(() => seen.alarms++))
        try {
          await this.wait(this.delay)
          seen.shots++
        } finally {
          seen.cleanups++
        }
      }
    }
    const enemies = Array.from({ length: 1000 }, (_, i) => scene.add(Object.assign(new Enemy(), { delay: i ? 2 : 1 })))
    await game.stepAsync(59)
    expect([countsOf(tree), alarm.connectionCount]).toEqual([[0, 1000, 2000], 2000])
    for (const enemy of enemies) enemy.queueFree()
    await game.stepAsync()
    alarm.emit()
    await game.stepAsync(120)
    expect(seen).toEqual({ shots: 0, alarms: 0, cleanups: 1000 })
    expect([countsOf(tree), alarm.connectionCount]).toEqual([[0, 0, 0], 0])
  })

  test.each([0, 1, 10])('by a waiter of the same frame, %i async calls deep, it does not resume', async (depth) => {
    const { game, scene } = await newGame()
    const duellists = [1, 2, 3].map(() => scene.add(new Node()))
    const nested = async (node, left) => await (left === 0 ? node.wait(0.1) : nested(node, left - 1))
    const winners = []
    duellists.forEach((node, index) =>
      node.run(async () => {
        await (index === 0 ? nested(node, depth) : node.wait(0.1))
        winners.push(index)
        for (const other of duellists) if (other !== node) other.free()
      }),
    )
    await game.stepAsync(6)
    expect(winners).toEqual([0])
  })

  test('async listeners, combined waits and waits that nobody awaits end quietly', async () => {
    const { game, tree, scene } = await newGame()
    const [node, signal, log] = [scene.add(new Node()), new Signal(), []]
    signal.connect(() => node.wait(1).finally(() => log.push('listener')))
    signal.emit()
    for (const combine of ['all', 'race', 'any']) {
      node.run(() => Promise[combine]([node.wait(1), node.wait(signal)]).finally(() => log.push(combine)))
    }
    void node.wait(new Promise(() => {}))
    node.free()
    await game.stepAsync(2)
    expect([log, countsOf(tree)]).toEqual([
      ['listener', 'all', 'race', 'any'],
      [0, 0, 0],
    ])
  })

  test('with its game, waits inside and outside the tree are cancelled, even those that had ended', async () => {
    const { game, tree, scene } = await newGame()
    const [outside, signal] = [new Node(), new Signal()]
    const logs = [scene, tree.root, outside].flatMap((node) => [outcomeOf(node, 1), outcomeOf(node, signal)])
    signal.emit()
    game.destroy()
    await new Promise((resolve) => setTimeout(resolve))
    expect(logs.flat()).toEqual(Array(6).fill('cancelled'))
  })
})

describe('when the thing waited for goes', () => {
  test.each([
    ['a tween', (guard) => guard.createTween().to(guard, { x: 100 }, 2)],
    ['a signal', (guard) => guard.arrived],
    ['a Timer node', (guard) => guard.add(new Timer({ waitTime: 2, autostart: true }))],
    ['a tree timer', (guard) => guard.tree.createTimer(2, { owner: guard })],
  ])('a cutscene that waits for %s of a freed guard unlocks input in that frame', async (_, walk) => {
    const { game, tree, scene } = await newGame()
    const guard = scene.add(new Guard())
    const log = []
    scene.run(async () => {
      try {
        await scene.wait(walk(guard))
        log.push('talk')
      } finally {
        log.push(`unlocked in ${tree.frameCount}`)
      }
    })
    await game.stepAsync(60)
    guard.queueFree()
    await game.stepAsync(90)
    expect([log, countsOf(tree)]).toEqual([['unlocked in 61'], [0, 0, 0]])
  })

  test('killing a tween or cancelling a timer cancels the wait', async () => {
    const { game, tree, scene } = await newGame()
    const [tween, timer] = [tree.createTween().wait(1), tree.createTimer(1)]
    const logs = [outcomeOf(scene, tween), outcomeOf(scene, timer)]
    tween.kill()
    timer.cancel()
    await game.stepAsync(0)
    expect(logs).toEqual([['cancelled'], ['cancelled']])
  })

  test('a signal of a node that was added only after the wait began ends with it', async () => {
    const { game, scene } = await newGame()
    const guard = new Guard()
    const log = outcomeOf(scene, guard.arrived)
    scene.add(guard).queueFree()
    await game.stepAsync()
    expect(log).toEqual(['cancelled'])
  })

  test('a signal still arrives if an earlier listener frees its source', async () => {
    const { game, scene } = await newGame()
    const guard = scene.add(new Guard())
    guard.arrived.connect(() => guard.free())
    const log = outcomeOf(scene, guard.arrived)
    guard.arrived.emit('gate')
    await game.stepAsync()
    expect(log).toEqual([['gate']])
  })
})

describe('an error in async code', () => {
  class Faulty extends Node {
    async ready() {
      await Promise.resolve()
      throw new Error('faulty')
    }
  }

  test('is thrown by the game of its node, once', async () => {
    const [older, newer] = [await newGame(), await newGame()]
    older.scene.add(new Faulty())
    await newer.game.stepAsync(2)
    expect(() => older.game.step()).toThrow('faulty')
    older.game.step()
  })

  test('after the last frame rejects stepAsync', async () => {
    const { game, scene } = await newGame()
    scene.run(async () => scene.add(await scene.wait(0.1).then(() => new Faulty())))
    await expect(game.stepAsync(6)).rejects.toThrow('faulty')
  })

  test('is thrown by destroy if no frame comes first', async () => {
    const { game, scene } = await newGame()
    scene.add(new Faulty())
    await new Promise((resolve) => setTimeout(resolve))
    expect(() => game.destroy()).toThrow('faulty')
    await expect(game.stepAsync()).rejects.toThrow(withCode('GAME_DESTROYED'))
  })
})

describe('a connection made after an await', () => {
  const nested = async (node, depth) => await (depth === 0 ? node.wait(0) : nested(node, depth - 1))

  test.for([
    ['seconds', (node) => node.wait(0.02)],
    ['a signal', (node) => node.wait(node.tree.processFrame)],
    ['a promise', (node) => node.wait(Promise.resolve())],
    ['a tween', (node) => node.createTween().wait(0.02)],
    ['a tree timer', (node) => node.tree.createTimer(0.02)],
    ['several waits', (node) => Promise.all([node.wait(0), node.tree.createTimer(0.02)])],
    ['nested calls', (node) => nested(node, 10)],
    ['a wait that is cancelled', killed],
    ['assets', (node) => node.tree.assets.load({})],
    ['a scene change', (node) => node.tree.changeScene(Scene)],
  ])('of %s belongs to the node that it would have before', async ([, wait]) => {
    const { game, tree } = await newGame()
    const bus = new Signal()
    class Listener extends Node {
      async ready() {
        await wait(this)
        bus.connect(() => {})
        await this.wait(0)
        bus.connect(() => {})
      }
    }
    const node = tree.root.add(new Listener())
    await game.stepAsync(5)
    expect(bus.connectionCount).toBe(2)
    node.free()
    expect(bus.connectionCount).toBe(0)
  })

  function killed(node) {
    const tween = node.createTween().wait(1)
    tween.kill()
    return node.wait(tween).catch(() => {})
  }

  test('has no owner if it had none, even while other scripts are resuming', async () => {
    const { game, scene } = await newGame()
    const [bus, go, node] = [new Signal(), new Signal(), scene.add(new Node())]
    for (let i = 0; i < 3; i++) node.run(() => node.wait(go))
    void node.wait(go).then(() => bus.connect(() => {}))
    go.emit()
    for (let turn = 0; turn < 200; turn++) await Promise.resolve().then(() => bus.connect(() => {}))
    await game.stepAsync()
    node.free()
    expect(bus.connectionCount).toBe(201)
  })
})
