import { Animation, type AnimationDefinition, AnimationLibrary, AnimationPlayer, Color } from 'ironbark'
import { Node2D, type Options, Sprite2D, Vector2 } from 'ironbark'
import { expect, test } from 'vitest'
import { ints, reals } from '../../../src/core/kernel/arena.ts'
import { views } from '../../../src/core/kernel/index.ts'
import { SLOT } from '../../../src/core/scene/nodes/symbols.ts'
import { gameWith } from '../../resources/assets/support.ts'

class Actor extends Node2D {
  notes: unknown[] = []
  stats = { aim: Vector2.ZERO }
  note(what: unknown) {
    this.notes.push(what)
  }
}

const ramp = (path: string, from: unknown, to: unknown) => ({
  tracks: { [path]: [[0, from] as const, [1, to] as const] },
})
/** A pixel a step. */
const slide = ramp('Arm:x', 0, 60)
const notesAt = (...times: number[]) => times.map((time) => ({ time, method: 'note', args: [time] }))

async function stage(clips: Record<string, AnimationDefinition>, options: Options<AnimationPlayer> = {}) {
  const game = await gameWith({})
  const actor = game.scene.add(new Actor({ name: 'Actor' }))
  const arm = actor.add(new Sprite2D({ name: 'Arm', hframes: 4 }))
  const library = new AnimationLibrary(clips)
  const player = actor.add(new AnimationPlayer({ library, autoplay: Object.keys(clips)[0], ...options }))
  const xAfter = (steps: number) => (game.step(steps), +arm.x.toFixed(6))
  return { game, actor, arm, player, library, xAfter }
}

test('plays to its end, exactly, and can be awaited', async () => {
  const { actor, arm, player, xAfter } = await stage({ slide })
  const finished = actor.wait(player.animationFinished)
  expect([xAfter(59), player.isPlaying, xAfter(1), player.isPlaying, arm.x]).toEqual([59, true, 60, false, 60])
  expect(await finished).toEqual(['slide'])
  player.play()
  expect(xAfter(1)).toBe(1)
})

test('pauses, seeks, stops, and plays backwards at any speed', async () => {
  const { arm, player, xAfter } = await stage({ slide })
  xAfter(10)
  player.pause()
  expect(xAfter(5)).toBe(10)
  player.seek(0.5)
  expect(arm.x).toBe(30)
  player.play('slide', { speed: 2 })
  expect(xAfter(5)).toBe(40)
  player.stop({ keepState: true })
  expect(xAfter(1)).toBe(40)
  player.playBackwards()
  expect(xAfter(10)).toBe(50)
  player.stop()
  expect([arm.x, player.currentAnimationPosition]).toEqual([0, 0])
})

test.each([
  ['none', 1, [0, 0.5, 1], 60],
  ['none', -1, [1, 0.5, 0], 0],
  ['linear', 1, [0, 0.5, 1, 0, 0.5, 1, 0], 10],
  ['linear', -1, [1, 0.5, 0, 1, 0.5, 0, 1], 50],
  ['pingPong', 1, [0, 0.5, 1, 0.5, 0], 10],
] as const)('looping %s at speed %d makes each call once', async (loopMode, speedScale, notes, x) => {
  for (const steps of [130, 1]) {
    const clip = { ...slide, loopMode, calls: notesAt(1, 0, 0.5) }
    const { actor, arm, player } = await stage({ clip }, { speedScale })
    for (let step = 0; step < steps; step++) player.advance(130 / 60 / steps)
    expect([actor.notes, +arm.x.toFixed(6)]).toEqual([notes, x])
  }
})

test('an absurd speed does not hang the frame', async () => {
  const { game, actor } = await stage({ spin: { loopMode: 'linear', calls: notesAt(0) } }, { speedScale: 1e308 })
  game.step()
  expect(actor.notes.length).toBeLessThan(7)
})

test('queues, with signals in order', async () => {
  const { game, player, xAfter } = await stage({ slide, back: { ...ramp('Arm:x', 60, 0), loopMode: 'pingPong' } })
  const log: string[] = []
  for (const name of ['Started', 'Finished', 'Changed', 'Looped'] as const)
    player[`animation${name}`].connect((...names: string[]) => log.push([name, ...names].join(' ')))
  player.queue('back')
  expect(player.queuedAnimations).toEqual(['back'])
  game.tree.processFrame.connect(() => player.play())
  expect(xAfter(125)).toBe(5)
  expect(log).toEqual(['Started back', 'Finished slide', 'Changed slide back', 'Looped back'])
  expect(player.queuedAnimations).toEqual([])
})

test('cross-fades, also from the middle of a fade, and angles by the short way', async () => {
  const pose = (x, rotation, color) =>
    ({
      length: 9,
      tracks: { 'Arm:x': [[0, x]], 'Arm:rotation': [[0, rotation]], 'Arm:modulate': [[0, color]] },
    }) as const
  const clips = { a: pose(0, 3, '#000'), b: pose(100, -3, '#fff'), c: pose(10, 0, '#000') }
  const { arm, player, xAfter } = await stage(clips)
  player.setBlendTime('a', 'b', 1)
  player.play('b')
  expect(xAfter(30)).toBe(50)
  expect(Math.abs(arm.rotation)).toBeCloseTo(Math.PI)
  expect(arm.modulate.r).toBeCloseTo(0.5)
  player.play('c', { blend: 1 })
  expect([xAfter(15), xAfter(45), arm.modulate]).toEqual([40, 10, Color.BLACK])
})

test('a fade outlasts a short clip, which finishes on time; nothing fades from a stopped one', async () => {
  const { arm, player, xAfter } = await stage(
    { slide, pose: { tracks: { 'Arm:x': [[0, 100]] } } },
    { defaultBlendTime: 1 },
  )
  xAfter(60)
  player.play('pose')
  expect([xAfter(15), player.isPlaying, xAfter(45)]).toEqual([70, false, 100])
  arm.x = 5
  expect(xAfter(1)).toBe(5)
  player.stop({ keepState: true })
  player.play('slide')
  expect(xAfter(1)).toBe(1)
})

test('a capture track starts from where the node is', async () => {
  const home = { length: 2, tracks: { 'Arm:x': { update: 'capture', keys: [[1, 0]] } } } as const
  const { arm, player, xAfter } = await stage({ home }, { autoplay: '' })
  arm.x = 120
  player.play('home')
  expect([xAfter(15), xAfter(45)]).toEqual([90, 0])
})

test('animates parts of values, nested properties, whole numbers and values of any kind', async () => {
  const tracks = {
    ...ramp('Arm:modulate:a', 1, 0).tracks,
    ...ramp('.:stats:aim:y', 0, 8).tracks,
    ...ramp('Arm:frame', 0, 3).tracks,
    'Arm:visible': [[0.5, false]],
    'Arm:y': {
      update: 'discrete',
      keys: [
        [0, 5],
        [1, 9],
      ],
    },
  } as const
  const { game, actor, arm } = await stage({ clip: { tracks } })
  arm.modulate = 0xff0000
  game.step(15)
  expect([arm.visible, arm.y, arm.frame, views.modulate[arm[SLOT]] >>> 0]).toEqual([true, 5, 1, 0xbf0000ff])
  expect(arm.modulate.a).toBeCloseTo(0.75)
  arm.y = 6
  game.step(15)
  expect([arm.visible, arm.y, actor.stats.aim, Vector2.ZERO.y]).toEqual([
    false,
    6,
    new Vector2(0, expect.closeTo(4)),
    0,
  ])
})

test("goes through a subclass's own accessor", async () => {
  class Snapped extends Node2D {
    override get x() {
      return super.x
    }
    override set x(x) {
      super.x = Math.ceil(x / 16) * 16
    }
  }
  const { game, actor } = await stage({ clip: ramp('Snapped:x', 0, 60) })
  const snapped = actor.add(new Snapped({ name: 'Snapped' }))
  game.step(20)
  expect(snapped.x).toBe(32)
})

test('obeys pause, process modes and time scales, in frames or physics steps', async () => {
  const { game, actor, arm, player, xAfter } = await stage({ slide })
  game.tree.paused = true
  expect(xAfter(3)).toBe(0)
  player.processMode = 'always'
  actor.timeScale = 2
  expect(xAfter(3)).toBe(6)
  player.physics = true
  game.advance(1 / 120)
  expect(arm.x).toBeCloseTo(8)
  game.advance(1 / 120)
  expect(arm.x).toBeCloseTo(8)
})

test('a script of a higher priority has the last word', async () => {
  const { actor, arm, xAfter } = await stage({ slide })
  actor.processPriority = 1
  actor.process = () => void (arm.x += 100)
  actor.setProcess(true)
  expect(xAfter(5)).toBe(105)
})

test('started from rest by a script, it shows its first pose in that frame', async () => {
  const { actor, player, xAfter } = await stage({ clip: ramp('Arm:x', 7, 9) }, { autoplay: '' })
  actor.process = () => player.play('clip')
  actor.setProcess(true)
  expect(xAfter(1)).toBe(7)
})

test.each(['free', 'queueFree'] as const)("after a target's %s, the node in its slot is left alone", async (how) => {
  const { game, actor, arm } = await stage({ clip: { tracks: { ...slide.tracks, ...ramp('.:y', 0, 60).tracks } } })
  game.step()
  const slot = arm[SLOT]
  arm[how]()
  game.step()
  const heir = actor.add(new Node2D())
  game.step(3)
  expect([heir[SLOT], heir.x, +actor.y.toFixed(6)]).toEqual([slot, 0, 5])
})

test('a call may free the player, or play something else', async () => {
  const calls = [{ time: 0.1, path: 'Player', method: 'play', args: ['end'] }, ...notesAt(0.1)]
  const end = { calls: [{ time: 0.1, path: 'Player', method: 'free' }, ...notesAt(0.1)] }
  const { game, actor, player } = await stage({ first: { calls }, end }, { name: 'Player' })
  game.step(20)
  expect([player.isFreed, actor.notes]).toEqual([true, []])
})

test('keys are stored once, and all kernel memory comes back', async () => {
  const game = await gameWith({})
  const keys = Array.from({ length: 500 }, (_, i) => [i, i] as const)
  const library = new AnimationLibrary({ a: { tracks: { '.:x': keys } }, b: ramp('.:modulate', 0, 255) })
  const spawn = () => game.scene.add(new Node2D()).add(new AnimationPlayer({ library, autoplay: 'a' }))
  const players = [spawn()]
  game.step()
  const forOne = reals.used
  for (let i = 0; i < 300; i++) players.push(spawn())
  game.step()
  expect([forOne > 500, reals.used]).toEqual([true, forOne])
  for (const player of players) player.play('b', { blend: 1 })
  game.step()
  players.forEach((player, i) => (i % 2 ? player.parent!.queueFree() : game.scene.remove(player.parent!)))
  game.step()
  players[0].seek(0.5)
  expect([reals.used, ints.used, reals.words.length]).toEqual([0, 0, 4096])
})

test('plays from named libraries, and from another root', async () => {
  const libraries = { moves: new AnimationLibrary({ go: ramp('.:x', 0, 60) }) }
  const { player, xAfter } = await stage({}, { libraries, rootNode: '../Arm', autoplay: 'moves/go' })
  expect([player.animationNames, xAfter(4)]).toEqual([['moves/go'], 4])
  expect(() => player.play('moves/og')).toThrow(/no animation "moves\/og". Did you mean "moves\/go"/)
})

test.each([
  [ramp('Amr:x', 0, 1), /no node at "Amr".*Did you mean "Arm"/],
  [ramp('Arm:rotaton', 0, 1), /"rotaton" for the track "Arm:rotaton". Did you mean "rotation"/],
  [ramp('Arm:position:z', 0, 1), /has no "z"/],
  [ramp('Arm:__proto__:x', 0, 1), /has no "__proto__"/],
  [ramp('Arm:position', 0, 1), /cannot take the numbers of the track "Arm:position"/],
  [ramp('Arm:globalScale:x', 0, 1), /read-only/],
  [{ calls: [{ time: 1, method: 'noet' }] }, /has no "noet"/],
] as [AnimationDefinition, RegExp][])('a fault is named once, and the rest plays: %#', async (faulty, message) => {
  const { game, xAfter } = await stage({ clip: { ...faulty, tracks: { ...faulty.tracks, ...slide.tracks } } })
  expect(() => game.step()).toThrow(message)
  expect(xAfter(1)).toBe(2)
})

test.each([
  [ramp('Arm', 0, 1), /a node path and a property/],
  [ramp('Arm:x', 0, NaN), /A value of "Arm:x" must be a finite number/],
  [ramp('Arm:x', 0, Vector2.ZERO), /values of "Arm:x" must be all numbers/],
  [{ tracks: { 'Arm:x': [] } }, /keys of "Arm:x"/],
  [{ tracks: { 'Arm:x': [[0, 0, 'quad']] } }, /"quad" is not an easing/],
  [{ loop: true }, /no option "loop"/],
])('a bad definition is refused: %#', (definition, message) => {
  expect(() => new Animation(definition as never)).toThrow(message)
})

test('blend times are an option in any order, and a bad list changes nothing', () => {
  const library = new AnimationLibrary({ a: {}, b: {} })
  const player = new AnimationPlayer({ blendTimes: [['a', 'b', 2]], library })
  expect(
    () =>
      (player.blendTimes = [
        ['b', 'a', 1],
        ['a', 'c', 1],
      ]),
  ).toThrow(/no animation "c"/)
  expect(() => (player.blendTimes = [3] as never)).toThrow(/\[from, to, seconds\]/)
  expect([player.getBlendTime('a', 'b'), player.getBlendTime('b', 'a')]).toEqual([2, 0])
  library.removeAnimation('b')
  expect(player.blendTimes).toEqual([])
})
