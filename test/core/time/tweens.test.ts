import { Color, easing, Node, Node2D, Random, v } from 'ironbark'
import { expect, test } from 'vitest'
import { views } from '../../../src/core/kernel/index.ts'
import { SLOT } from '../../../src/core/scene/nodes/symbols.ts'
import { countsOf, newGame, withCode } from './support.ts'

async function withNode(options?) {
  const started = await newGame()
  return { ...started, node: started.scene.add(new Node2D(options)) }
}

test('moves every kind of property, and ends on the exact values', async () => {
  const { game, node } = await withNode()
  const values = { position: v(0.1, 0.7), rotation: 0.3, scale: v(3, 5), alpha: 0.2, skew: 0.9 }
  node.createTween().to(node, { ...values, modulate: '#000' }, 1)
  game.step(30)
  const halfway = [node.x, node.y, node.rotation, node.scale.x, node.scale.y, node.alpha, node.skew, node.modulate.g]
  expect(halfway).toEqual([0.05, 0.35, 0.15, 2, 3, 0.6, 0.45, 0.5].map((value) => expect.closeTo(value, 9)))
  expect(node.globalTransform.rotation).toBeCloseTo(0.15)
  game.step(30)
  expect(node).toMatchObject({ ...values, modulate: Color.BLACK })
})

test("honours a subclass's own accessor, and gives the same values through it", async () => {
  const { game, scene, node } = await withNode()
  const seen = []
  class Watched extends Node2D {
    get y() {
      return super.y
    }
    set y(y) {
      seen.push(y)
      super.y = y
    }
  }
  for (const target of [node, scene.add(new Watched())])
    target.createTween().to(target, { y: 9 }, 0.2, { ease: 'backOut' })
  for (let frame = 1; frame <= 12; frame++) {
    game.step()
    expect(node.y).toBeCloseTo(9 * easing('backOut')(frame / 12), 9)
    expect(seen[frame - 1]).toBeCloseTo(node.y, 9)
  }
})

test('plays steps in sequence, and a parallel step for as long as its longest part', async () => {
  const { game, tree, node } = await withNode()
  const log = []
  node
    .createTween()
    .to(node, { x: 10 }, 0.1)
    .parallel()
    .to(node, { y: 10 }, 0.2)
    .call(() => log.push([tree.frameCount, node.x, node.y]))
    .wait(0.1)
    .method((value) => log.push([tree.frameCount, value]), 0, 2, 2 / 60)
  game.step(30)
  expect(log).toEqual([
    [12, 10, 10],
    [19, expect.closeTo(1)],
    [20, 2],
  ])
})

test('reads a start value when its step begins, after the delay', async () => {
  const { game, node } = await withNode()
  node.createTween().to(node, { x: 100 }, 1, { delay: 0.5 })
  game.step(30)
  node.x = 50
  game.step(30)
  expect(node.x).toBeCloseTo(75)
})

test('takes start values, and relative values that add up over loops', async () => {
  const { game, tree } = await newGame()
  const target = { volume: 9, at: v(1, 1), tint: new Color(0, 0, 0) }
  tree.createTween().to(target, { volume: 0 }, 1, { from: { volume: 1 } })
  const step = { at: { x: 1, y: 2 }, tint: new Color(0.25, 0, 0, 0) }
  tree.createTween().to(target, step, 0.1, { relative: true }).loop(3)
  game.step(30)
  expect(target).toEqual({ volume: expect.closeTo(0.5), at: v(4, 7), tint: new Color(0.75, 0, 0) })
})

test.each([1, 2, 3])('carries leftover time, so frame lengths do not matter (seed %i)', async (seed) => {
  const { game, tree, node } = await withNode()
  const random = new Random(seed)
  node.createTween().to(node, { x: 7 }, 0.007, { relative: true }).to(node, { x: 4 }, 0.004, { relative: true }).loop()
  for (let frame = 0; frame < 200; frame++) {
    game.advance(random.float() / 30)
    expect(node.x).toBeCloseTo(tree.time * 1000, 2)
  }
})

test('signals each step, each loop but the last, and the finish', async () => {
  const { game, tree, node } = await withNode()
  const log = []
  const tween = node.createTween().wait(0.1).wait(0.1).loop(2)
  tween.stepFinished.connect((step) => log.push(`step ${step}`))
  tween.loopFinished.connect((loops) => log.push(`loop ${loops}`))
  tween.finished.connect(() => log.push(`finished in ${tree.frameCount}`))
  game.step(60)
  expect(log).toEqual(['step 0', 'step 1', 'loop 1', 'step 0', 'step 1', 'finished in 24'])
  expect([tween.isFinished, countsOf(tree)]).toEqual([true, [0, 0, 0]])
  expect(() => tween.wait(1)).toThrow(withCode('TWEEN_ENDED'))
})

test('can be paused, sped up and silently killed', async () => {
  const { game, node } = await withNode()
  const tween = node.createTween().to(node, { x: 60 }, 1)
  tween.finished.connect(() => expect.unreachable())
  tween.pause()
  game.step(10)
  tween.play()
  tween.speed = 2
  game.step(10)
  tween.kill()
  game.step(60)
  expect(node.x).toBeCloseTo(20)
})

test('starts in the frame whose process made it, or after the round in which a tween did', async () => {
  const { game, tree, node } = await withNode()
  tree.processFrame.once(() => {
    node.createTween().to(node, { x: 60 }, 1)
    node.createTween().call(() => node.createTween().to(node, { y: 60 }, 1))
  })
  game.step(2)
  expect([node.x, node.y]).toEqual([expect.closeTo(2), expect.closeTo(1)])
})

test('a bound tween rests while its node is out of the tree, and dies with it', async () => {
  const { game, tree, scene, node } = await withNode()
  const target = { x: 0 }
  const tween = node.createTween().to(target, { x: 60 }, 1)
  game.step(10)
  scene.remove(node)
  game.step(10)
  scene.add(node)
  game.step(10)
  node.queueFree()
  game.step(10)
  expect([target.x, tween.isActive, tween.isFinished]).toEqual([expect.closeTo(20), false, false])
  expect(countsOf(tree)).toEqual([0, 0, 0])
})

test('a node that is dropped with a tween and a wait is collected', async () => {
  const { game, tree, scene } = await newGame()
  const dropped = (() => {
    const node = scene.add(new Node2D())
    node.createTween().to(node, { x: 1 }, 1, { relative: true }).loop()
    node.run(() => node.wait(5))
    return new WeakRef(scene.remove(node))
  })()
  await game.stepAsync(2)
  globalThis.gc()
  expect([dropped.deref(), countsOf(tree)]).toEqual([undefined, [0, 0, 0]])
})

test('an unbound tween stops in a pause, unless it runs always, and may count real time', async () => {
  const { game, tree, node } = await withNode()
  tree.createTween().to(node, { x: 60 }, 1)
  tree.createTween({ processAlways: true, ignoreTimeScale: true }).to(node, { y: 60 }, 1)
  tree.paused = true
  tree.timeScale = 3
  game.step(10)
  expect([node.x, node.y]).toEqual([0, expect.closeTo(10)])
})

test("a freed target ends its step, and the slot's next node is left alone", async () => {
  const { game, tree, scene, node } = await withNode()
  const tween = tree.createTween().to(node, { x: 60 }, 10).wait(0.1)
  const endless = tree.createTween().to(node, { y: 60 }, 10).loop()
  game.step(10)
  node.free()
  const heir = scene.add(new Node2D())
  game.step(5)
  expect([tween.isActive, endless.isActive]).toEqual([true, false])
  game.step()
  expect([tween.isFinished, heir.position]).toEqual([true, v(0, 0)])
})

test('nothing runs after a step that frees the bound node', async () => {
  const { game, node } = await withNode()
  const log = []
  node
    .createTween()
    .call(() => log.push('frees') && node.free())
    .call(() => log.push('goes on'))
  game.step(2)
  expect(log).toEqual(['frees'])
})

test('a faulty tween is reported once and killed, and the others play on', async () => {
  const { game, tree, node } = await withNode()
  const faults = {
    EMPTY_TWEEN: [() => tree.createTween(), () => tree.createTween().wait(0).loop()],
    NOT_FINITE: [() => tree.createTween().to(node, { x: 1 }, 1, { ease: () => NaN })],
  }
  tree.createTween().to(node, { y: 60 }, 1)
  for (const [code, makers] of Object.entries(faults)) {
    for (const make of makers) {
      make()
      expect(() => game.step()).toThrow(withCode(code))
      game.step()
    }
  }
  expect([node.x, node.y]).toEqual([0, expect.closeTo(6)])
})

test('refuses a bad step by name, and adds nothing', async () => {
  const { game, node } = await withNode()
  const tween = node.createTween().wait(0)
  expect(() => tween.to(node, { x: 1, left: 1 }, 1)).toThrow(/has no "left"/)
  expect(() => tween.to(new Node(), { name: 1 }, 1)).toThrow(/"name"/)
  expect(() => tween.to(node, { x: NaN }, 1)).toThrow(withCode('NOT_FINITE'))
  expect(() => tween.to(node, { position: 1 }, 1)).toThrow(/"position"/)
  expect(() => tween.to(node, { modulate: 'red' }, 1)).toThrow(/not a colour/)
  expect(() => tween.to(node, { x: 1 }, -1)).toThrow(withCode('INVALID_ARGUMENT'))
  expect(() => tween.to(node, { x: 1 }, 1, { ease: 'quad' })).toThrow(/not an easing/)
  expect(() => tween.to(node, { x: 1 }, 1, { from: { y: 0 } })).toThrow(withCode('UNKNOWN_OPTION'))
  game.step()
  expect([tween.isFinished, node.x]).toEqual([true, 0])
})

test.each([
  ['x', 8, 4],
  ['y', 8, 4],
  ['position', v(8, 2), v(4, 1)],
  ['rotation', 2, 1],
  ['scale', v(3, 5), v(2, 3)],
  ['alpha', 0, 0.5],
])('writes %s straight to the kernel, as its setter would', async (key, to, halfway) => {
  const { game, scene, node } = await withNode()
  const twin = scene.add(new Node2D())
  node.createTween().to(node, { [key]: to }, 4 / 64)
  game.advance(1 / 64)
  twin[key] = halfway
  game.advance(1 / 64)
  const rowsOf = ({ [SLOT]: slot, transform, alpha }) => [
    transform,
    alpha,
    views.axes.slice(slot * 4, slot * 4 + 4),
    views.origin.slice(slot * 2, slot * 2 + 2),
  ]
  expect(rowsOf(node)).toEqual(rowsOf(twin))
})
