import fc from 'fast-check'
import { AnimationGraph, AnimationLibrary, AnimationPlayer, AnimationTree, Node2D, PackedScene, v } from 'ironbark'
import { expect, test } from 'vitest'
import { listProperties } from '../../../src/tools/devtools/properties.ts'
import { throughJson } from '../../formats/packed/support.ts'
import { hold, notesAt, ramp, stage } from './support.ts'

const abc = { a: hold(0), b: hold(60), c: hold(120) }
const states = { a: 'a', b: 'b', c: 'c' }

test('a condition starts a cross-fade, and the next transition waits for it', async () => {
  const { tree, log, xAfter } = await stage(abc, {
    parameters: { speed: 0 },
    states,
    transitions: [
      { from: 'a', to: 'b', when: { speed: { above: 1 } }, fade: 1 },
      { from: 'b', to: 'c', when: { speed: { atLeast: 5 } } },
    ],
  })
  tree.parameters.speed = 1
  expect(xAfter(5)).toBe(0)
  tree.parameters.speed = 5
  expect([xAfter(15), tree.currentState, tree.fadingFrom]).toEqual([15, 'b', 'a'])
  expect([xAfter(45), xAfter(1), log]).toEqual([60, 120, ['+a', '+b', '-a', '-b', '+c']])
})

test('travel takes the cheapest path, waits for ends, and cuts where there is no path', async () => {
  const { tree, xAfter } = await stage(abc, {
    states,
    transitions: [
      { from: 'a', to: 'c', priority: 3 },
      { from: 'a', to: 'b' },
      { from: 'b', to: 'c', switchMode: 'atEnd' },
    ],
  })
  expect(xAfter(3)).toBe(0)
  tree.travel('c')
  expect([tree.travelPath, xAfter(59), tree.travelPath, xAfter(1)]).toEqual([['b', 'c'], 60, ['c'], 120])
  xAfter(30)
  tree.travel('c')
  expect(tree.stateProgress).toBeCloseTo(0.5)
  tree.travel('a')
  expect([tree.currentState, xAfter(1)]).toEqual(['a', 0])
  tree.travel('c')
  xAfter(1)
  tree.next()
  expect(xAfter(1)).toBe(120)
})

test('sync keeps the phase, and without reset a state goes on from where it was left', async () => {
  const { tree, xAfter } = await stage(
    { a: ramp('.:x', 60), b: ramp('.:x', -60, 2) },
    {
      states: { a: 'a', b: 'b' },
      transitions: [
        { from: 'a', to: 'b', switchMode: 'sync' },
        { from: 'b', to: 'a', reset: false },
      ],
    },
  )
  xAfter(30)
  tree.travel('b')
  expect(xAfter(10)).toBe(-35)
  tree.travel('a')
  expect(xAfter(1)).toBe(31)
})

test('conditions that lead round in a circle do not hang, and a wait for an end lets an equal through', async () => {
  const { tree, log, xAfter } = await stage(abc, {
    parameters: { on: false },
    states,
    transitions: [
      { from: 'a', to: 'c', auto: true, switchMode: 'atEnd' },
      { from: 'a', to: 'b', when: 'on' },
      { from: 'b', to: 'a', when: 'on' },
    ],
  })
  xAfter(1)
  tree.parameters.on = true
  expect([xAfter(1), log]).toEqual([60, ['+a', '-a', '+b']])
})

test.each([0, 0.25])('a state that is left at its end is heard out, with a fade of %d', async (fade) => {
  const swing = {
    tracks: {
      '.:y': [[0, 0] as const, [1, 9] as const],
      '.:armed': [[0, true] as const, [1, false] as const],
      '.:look': [[0, 'swing'] as const, [0.9, 'late'] as const],
    },
    calls: notesAt('swing', 0, 0.9, 1),
  }
  const idle = { length: 1, tracks: { '.:look': [[0, 'idle'] as const] }, calls: notesAt('idle', 0.5) }
  const { game, actor } = await stage(
    {
      swing: {
        ...swing,
        loopMode: 'linear',
        tracks: { ...swing.tracks, '.:y': { keys: swing.tracks['.:y'], loopWrap: false } },
      },
      idle,
    },
    {
      fade,
      states: { swing: 'swing', idle: 'idle' },
      transitions: [{ from: 'swing', to: 'idle', auto: true, switchMode: 'atEnd' }],
    },
  )
  game.step(100)
  expect([actor.notes, actor.y, actor.armed, actor.look]).toEqual([
    ['swing 0', 'swing 0.9', 'swing 1', 'idle 0.5'],
    9,
    false,
    'idle',
  ])
})

test('a line blends its two nearest clips in step, and only the stronger makes calls', async () => {
  const { tree, actor, xAfter } = await stage(
    { walk: { ...hold(10, 2), calls: notesAt('walk', 1) }, run: { ...hold(30, 1), calls: notesAt('run', 0.5) } },
    {
      parameters: { pace: 0 },
      states: {
        move: {
          by: 'pace',
          points: [
            [3, 'run'],
            [1, 'walk'],
          ],
        },
      },
    },
  )
  expect(xAfter(60)).toBe(10)
  tree.parameters.pace = 2.5
  expect([xAfter(75), actor.notes]).toEqual([25, ['walk 1', 'run 0.5']])
  tree.parameters.pace = 99
  expect([xAfter(1), actor.notes.length]).toEqual([30, 2])
})

test('a ping-pong makes its calls on both ways, and those at its ends once', async () => {
  const { actor, xAfter } = await stage(
    { a: { ...ramp('.:x', 60), loopMode: 'pingPong', calls: notesAt('a', 0, 0.5, 1) } },
    { states: { a: 'a' } },
  )
  expect([xAfter(100), xAfter(21), actor.notes]).toEqual([20, 1, ['a 0', 'a 0.5', 'a 1', 'a 0.5', 'a 0']])
})

test('on a plane, clips that hold their own positions blend to the nearest place within their outline', async () => {
  const { game } = await stage(abc, { states })
  const cell = fc.tuple(fc.integer({ min: -2, max: 2 }), fc.integer({ min: -2, max: 2 })).map(([x, y]) => v(x, y))
  const place = fc.tuple(fc.nat(60), fc.nat(60)).map(([x, y]) => v(x / 10 - 3, y / 10 - 3))
  fc.assert(
    fc.property(
      fc.uniqueArray(cell, { minLength: 1, maxLength: 9, selector: ({ x, y }) => x * 9 + y }),
      place,
      (points, at) => {
        const library = new AnimationLibrary(
          Object.fromEntries(points.map((point, i) => [i, { tracks: { '.:position': [[0, point] as const] } }])),
        )
        const graph = new AnimationGraph({
          parameters: { at },
          states: { a: { by: 'at', points: points.map((point, i) => [point, `${i}`] as const) } },
        })
        const node = game.scene.add(new Node2D())
        node.add(new AnimationPlayer({ library })).add(new AnimationTree({ graph })).advance(0)
        // The nearest place of a convex outline has no corner on the far side of it from the position.
        for (const point of points) expect(point.sub(node.position).dot(at.sub(node.position))).toBeLessThan(1e-6)
        node.free()
      },
    ),
    { seed: 17, numRuns: 150 },
  )
})

test('a one-shot fades in and out over the state, which goes on moving what the shot leaves alone', async () => {
  const walk = { ...ramp('.:y', 600, 10), calls: notesAt('walk', 0.5, 1.5) }
  const { tree, actor, log, xAfter } = await stage(
    {
      walk: { ...walk, tracks: { ...walk.tracks, '.:x': [[0, 0]], '.:look': [[0, 'walk']] } },
      hit: { ...hold(60), tracks: { '.:x': [[0, 60]], '.:look': [[0, 'hit']] } },
    },
    {
      states: { walk: 'walk' },
      oneShots: { hit: { play: 'hit', fadeIn: 0.25, fadeOut: 0.5 }, over: { play: 'hit', layered: true } },
    },
  )
  tree.fire('hit')
  expect([xAfter(5), xAfter(25), Math.round(actor.y), actor.look, xAfter(15)]).toEqual([20, 60, 30, 'hit', 30])
  expect([xAfter(15), actor.look, tree.currentOneShot, actor.notes]).toEqual([0, 'walk', null, []])
  tree.fire('over')
  expect([xAfter(40), actor.look, actor.notes]).toEqual([60, 'hit', ['walk 1.5']])
  tree.fire('hit')
  xAfter(1)
  tree.abort({ fade: true })
  expect([xAfter(15), xAfter(15), log]).toEqual([30, 0, ['+walk', '!hit', '!over', '!hit']])
})

test('obeys pause, time scale, speeds and active', async () => {
  const { game, actor, tree, xAfter } = await stage(
    { a: ramp('.:x', 600, 10) },
    { parameters: { pace: 1 }, states: { a: { clip: 'a', speed: 'pace' } } },
  )
  game.tree.paused = true
  expect(xAfter(5)).toBe(0)
  game.tree.paused = false
  actor.timeScale = 0.5
  tree.speedScale = 3
  tree.parameters.pace = 2
  expect(xAfter(10)).toBe(30)
  tree.parameters.pace = 0
  expect(xAfter(10)).toBe(30)
  tree.active = false
  actor.x = 1
  expect(xAfter(1)).toBe(1)
})

test('a copy through JSON goes on from the middle of a fade, a journey and a one-shot', async () => {
  const { game, actor, tree } = await stage(
    { ...abc, hit: { ...ramp('.:x', -90), calls: notesAt('hit', 0, 0.5) } },
    {
      parameters: { aim: v(0, 0) },
      states: { ...states, c: { by: 'aim', directions: ['a', 'b', 'c'] } },
      fade: 0.5,
      transitions: [
        { from: 'a', to: 'b' },
        { from: 'b', to: 'c', switchMode: 'atEnd' },
      ],
      oneShots: { hit: 'hit' },
    },
  )
  tree.parameters.aim = v(-1, -1)
  tree.parameters.aim = v(0, 0)
  tree.travel('c')
  tree.fire('hit')
  game.step(10)
  const copy = game.scene.add(await throughJson(actor, game.tree))
  for (let i = 0; i < 90; i++) expect((game.step(), copy.x)).toBe(actor.x)
  expect([Math.round(copy.x), copy.notes]).toEqual([112, ['hit 0', 'hit 0.5']])
})

test('a script that keeps the parameters in a field gets its own tree’s in a copy', async () => {
  const graph = new AnimationGraph({ parameters: { pace: 0 }, states })
  class Runner extends Node2D {
    states = this.add(new AnimationTree({ graph, active: false }))
    values = this.states.parameters
  }
  await stage(abc, { states })
  const runner = new Runner()
  runner.values.pace = 2
  const copy = PackedScene.pack(runner).instantiate() as Runner
  copy.values.pace++
  expect([copy.states.parameters.pace, runner.states.parameters.pace]).toEqual([3, 2])
})

test('a call may free the actor, and a clip may be replaced', async () => {
  const { actor, player, tree, xAfter, game } = await stage(
    { a: hold(1), die: { calls: [{ time: 0, method: 'free' }, ...notesAt('die', 0)] } },
    { states: { a: 'a', die: 'die' } },
  )
  xAfter(1)
  player.library.removeAnimation('a')
  expect(() => game.step()).toThrow('There is no animation "a"')
  game.step()
  player.library.addAnimation('a', hold(2))
  expect(xAfter(1)).toBe(2)
  tree.start('die')
  game.step(2)
  expect([actor.isFreed, actor.notes]).toEqual([true, []])
})

test('the inspector lists each parameter', async () => {
  const { tree } = await stage(abc, { parameters: { pace: 1 }, states })
  const listed = listProperties(tree).get('AnimationTree')!
  listed.find(({ key }) => key === 'parameters.pace')!.write!.call(tree, 4)
  expect([{ ...tree.parameters }, listed.some(({ key }) => key === 'currentState')]).toEqual([{ pace: 4 }, true])
})

test.each([
  [{ states: {} }, 'number of states'],
  [{ states, transitions: [{ from: 'a', to: 'bb' }] }, 'Did you mean "b"'],
  [{ states, transitions: [{ from: 'a', to: 'b', when: 'go' }] }, 'no parameter "go"'],
  [
    { parameters: { n: 0 }, states, transitions: [{ from: 'a', to: 'b', when: { n: { over: 1 } } }] },
    'no option "over"',
  ],
  [{ parameters: { n: 0 }, states: { a: { by: 'n', directions: ['a'] } } }, 'must be a vector'],
  [
    {
      parameters: { n: 0 },
      states: {
        a: {
          by: 'n',
          points: [
            [1, 'a'],
            [1, 'b'],
          ],
        },
      },
    },
    'used once',
  ],
  [{ parameters: { n: 'x' }, states }, 'a number, a boolean or a vector'],
])('a faulty graph is refused: %#', (definition, reason) => {
  expect(() => new AnimationGraph(definition as never)).toThrow(reason)
})

test('misuse of a tree is refused', async () => {
  const { game, tree } = await stage(abc, { parameters: { n: 0, aim: v(0, 0) }, states })
  expect(() => (tree.parameters.aim = v(1, NaN))).toThrow('finite')
  expect(() => tree.travel('d')).toThrow('no state "d"')
  expect(() => tree.fire('a')).toThrow('no one-shot "a"')
  expect(() => (tree.parameters.n = NaN)).toThrow('finite')
  expect(() => (tree.parameters = { m: 1 })).toThrow('no parameter "m"')
  tree.target = null
  expect(() => game.step()).toThrow('has no target')
})
