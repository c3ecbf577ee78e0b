import { Node, Node2D, Random, Timer } from 'ironbark'
import { describe, expect, test } from 'vitest'
import { countsOf, newGame, withCode } from './support.ts'

/** The frames in which a signal is emitted. */
function framesOf(tree, signal) {
  const frames = []
  signal.connect(() => void frames.push(tree.frameCount))
  return frames
}

describe('a tree timer', () => {
  test('fires once, in the frame in which its time is exactly up', async () => {
    const { game, tree } = await newGame()
    const timer = tree.createTimer(0.5)
    const frames = framesOf(tree, timer.timeout)
    game.step(15)
    expect(timer.timeLeft).toBeCloseTo(0.25)
    game.step(60)
    expect([frames, timer.isFinished, timer.timeLeft, countsOf(tree)]).toEqual([[30], true, 0, [0, 0, 0]])
  })

  test('runs through a pause unless told not to', async () => {
    const { game, tree } = await newGame()
    const frames = [{}, { processAlways: false }].map((options) =>
      framesOf(tree, tree.createTimer(0.1, options).timeout),
    )
    tree.paused = true
    game.step(10)
    tree.paused = false
    game.step(10)
    expect(frames).toEqual([[6], [16]])
  })

  test('is charged the frame of the process that made it, but not that of a timeout', async () => {
    const { game, tree } = await newGame()
    const log = []
    tree.processFrame.once(() => {
      tree.createTimer(1 / 60).timeout.connect(() => {
        log.push(tree.frameCount)
        tree.createTimer(0).timeout.connect(() => log.push(tree.frameCount))
      })
    })
    game.step(3)
    expect(log).toEqual([1, 2])
  })

  test('can count physics steps', async () => {
    const { game, tree } = await newGame()
    const log = []
    tree
      .createTimer(0.05, { physics: true })
      .timeout.connect(() => log.push(tree.physicsStepCount, tree.isInPhysicsStep))
    for (let i = 0; i < 20; i++) game.advance(1 / 144)
    expect(log).toEqual([3, true])
  })

  test('ends with its owner, or when an earlier timeout of its frame cancels it', async () => {
    const { game, tree, scene } = await newGame()
    const owner = scene.add(new Node())
    const [owned, first, second] = [tree.createTimer(1, { owner }), tree.createTimer(0), tree.createTimer(0)]
    first.timeout.connect(() => second.cancel())
    const frames = framesOf(tree, second.timeout)
    owner.queueFree()
    game.step()
    expect([frames, owned.isActive, owned.isFinished, countsOf(tree)]).toEqual([[], false, false, [0, 0, 0]])
  })

  test.each([1, 2, 3])('agrees with a plain list under random use (seed %i)', async (seed) => {
    const { game, tree } = await newGame()
    const random = new Random(seed)
    const pick = (count) => Math.floor(random.float() * count)
    const [fired, expected] = [[], []]
    let model = []
    for (let frame = 0, id = 0; frame < 300; frame++) {
      for (let i = pick(8); i > 0; i--) {
        const entry = {
          id: id++,
          left: pick(200),
          ignoreTimeScale: pick(2) > 0,
          processAlways: pick(2) > 0,
          timer: null,
        }
        const { ignoreTimeScale, processAlways } = entry
        entry.timer = tree.createTimer(entry.left / 60, { ignoreTimeScale, processAlways })
        entry.timer.timeout.connect(() => fired.push([tree.frameCount, entry.id]))
        model.push(entry)
      }
      model.splice(pick(model.length), 1)[0]?.timer.cancel()
      tree.paused = pick(4) === 0
      tree.timeScale = pick(3)
      game.step()
      model = model.filter((entry) => {
        if (tree.paused && !entry.processAlways) return true
        entry.left -= entry.ignoreTimeScale ? 1 : tree.timeScale
        return entry.left > 0 || !expected.push([tree.frameCount, entry.id])
      })
    }
    expect(expected.length).toBeGreaterThan(100)
    expect(fired).toEqual(expected)
    expect(countsOf(tree)[0]).toBe(model.length)
  })

  test('refuses bad arguments', async () => {
    const { tree } = await newGame()
    expect(() => tree.createTimer(-1)).toThrow(withCode('INVALID_ARGUMENT'))
    expect(() => tree.createTimer(NaN)).toThrow(withCode('NOT_FINITE'))
    expect(() => tree.createTimer(1, { physic: true })).toThrow(/Did you mean "physics"/)
    expect(countsOf(tree)).toEqual([0, 0, 0])
  })
})

describe('a Timer node', () => {
  test('fires when the time left is below zero, and keeps the overshoot', async () => {
    const { game, tree, scene } = await newGame()
    const frames = framesOf(tree, scene.add(new Timer({ waitTime: 2.5 / 64, autostart: true })).timeout)
    for (let i = 0; i < 11; i++) game.advance(1 / 64)
    expect(frames).toEqual([3, 6, 8, 11])
  })

  test('fires at most once a frame', async () => {
    const { game, tree, scene } = await newGame()
    const frames = framesOf(tree, scene.add(new Timer({ waitTime: 0.001, autostart: true })).timeout)
    game.step(3)
    expect(frames).toEqual([1, 2, 3])
  })

  test('stops before it signals if one-shot, and restarts on start', async () => {
    const { game, tree, scene } = await newGame()
    const timer = scene.add(new Timer({ oneShot: true }))
    const log = []
    timer.timeout.connect(() => log.push(tree.frameCount, timer.isStopped))
    timer.start(0.11)
    game.step(5)
    timer.start()
    timer.paused = true
    game.step(5)
    timer.paused = false
    game.step(30)
    expect(log).toEqual([17, true])
  })

  test('takes its turn by priority, in the pass that it names', async () => {
    const { game, scene } = await newGame()
    const log = []
    for (const options of [{ name: 'late', processPriority: 1 }, { name: 'early' }, { name: 'step', physics: true }]) {
      scene
        .add(new Timer({ waitTime: 0.01, autostart: true, ...options }))
        .timeout.connect(() => log.push(options.name))
    }
    game.step()
    expect(log).toEqual(['step', 'early', 'late'])
  })

  test('refuses a start outside the tree, and a wait time of 0', async () => {
    await newGame()
    expect(() => new Timer().start()).toThrow(withCode('NOT_IN_TREE'))
    expect(() => new Timer({ waitTime: 0 })).toThrow(withCode('INVALID_ARGUMENT'))
  })
})

describe('pause and time scale', () => {
  test('what is added to a paused branch keeps its full time, while a menu runs', async () => {
    const { game, tree, scene } = await newGame()
    const menu = scene.add(new Node2D({ processMode: 'always' }))
    const branch = scene.add(new Node({ processMode: 'disabled' }))
    const child = branch.add(new Node2D())
    const timer = child.add(new Timer({ autostart: true }))
    for (const node of [menu, child]) node.createTween().to(node, { x: 60 }, 1)
    game.step(15)
    branch.processMode = 'inherit'
    tree.paused = true
    game.step(15)
    expect([timer.timeLeft, child.x]).toEqual([1, 0])
    expect(menu.x).toBeCloseTo(30)
    tree.paused = false
    game.step(15)
    expect(timer.timeLeft).toBeCloseTo(0.75)
    expect(child.x).toBeCloseTo(15)
  })

  test('a time scale of 0 freezes everything but real-time timers, and leaves no trace', async () => {
    async function play(frozenFrames) {
      const { game, tree, scene } = await newGame()
      const platform = scene.add(new Node2D())
      platform.createTween({ physics: true }).to(platform, { x: 100 }, 1, { ease: 'sineInOut' })
      const [node, timer] = [scene.add(new Timer({ autostart: true })), tree.createTimer(1)]
      const state = () => [platform.x, node.timeLeft, timer.timeLeft, tree.time]
      game.step(10)
      const before = state()
      tree.timeScale = 0
      const real = [
        tree.createTimer(0.21, { ignoreTimeScale: true }),
        scene.add(new Timer({ waitTime: 0.21, ignoreTimeScale: true, oneShot: true, autostart: true })),
      ].map(({ timeout }) => framesOf(tree, timeout))
      game.step(frozenFrames)
      expect(state()).toEqual(before)
      tree.timeScale = 1
      game.step(20)
      expect(real).toEqual([[23], [23]])
      return state()
    }
    expect(await play(20)).toEqual(await play(0))
  })

  test("a node's time scale multiplies its ancestors' and the tree's, for scripts, timers and tweens", async () => {
    const { game, tree, scene } = await newGame()
    class Walker extends Node2D {
      process(dt) {
        this.y += dt
      }
    }
    const walker = scene.add(new Node({ timeScale: 0.5 })).add(new Walker({ timeScale: 0.25 }))
    const timer = walker.add(new Timer({ autostart: true }))
    walker.createTween().to(walker, { x: 1 }, 1)
    tree.timeScale = 2
    game.step(60)
    for (const seconds of [walker.x, walker.y, 1 - timer.timeLeft]) expect(seconds).toBeCloseTo(0.25)
    walker.reparent(scene)
    game.step(60)
    for (const seconds of [walker.x, walker.y, 1 - timer.timeLeft]) expect(seconds).toBeCloseTo(0.75)
    tree.paused = true
    game.step(60)
    expect(tree.time).toBeCloseTo(4)
    expect(tree.realTime).toBeCloseTo(3)
  })

  test('advancing by each frameLength repeats a run, stalls included', async () => {
    const [first, second] = [await newGame(), await newGame()]
    for (const seconds of [0.004, 5, 0.02, 0, 0.031]) {
      first.game.advance(seconds)
      second.game.advance(first.tree.frameLength)
    }
    expect([second.tree.time, second.tree.physicsStepCount]).toEqual([first.tree.time, 6])
  })
})

describe('after a fast-forward', () => {
  test.each([false, true])('a Timer owes no timeouts (physics: %s)', async (physics) => {
    const { game, tree, scene } = await newGame()
    const timer = scene.add(new Timer({ waitTime: 0.1, autostart: true, physics }))
    tree.timeScale = 100
    game.step(60)
    tree.timeScale = 1
    const frames = framesOf(tree, timer.timeout)
    game.step(60)
    expect(frames.length).toBeGreaterThanOrEqual(9)
    expect(frames.length).toBeLessThanOrEqual(10)
  })

  test.for(['call', 'stepFinished'])('a tween that paused itself from %s goes on from there', async (from) => {
    const { game, tree, scene } = await newGame()
    const tween = scene.createTween()
    if (from === 'call') tween.call(() => tween.pause())
    else tween.wait(0.1).stepFinished.once(() => tween.pause())
    tween.to(scene, { x: 60 }, 1)
    tree.timeScale = 100
    game.step()
    tree.timeScale = 1
    tween.play()
    game.step()
    expect(scene.x).toBeCloseTo(1)
  })
})
