import { createGame, defineJob, Node, Node2D, Recorder, Replay, Scene, WorkerGroup } from 'ironbark'
import { describe, expect, onTestFinished, test } from 'vitest'
import { newGame, withCode } from '../../core/time/support.ts'
import { CORE } from '../../../src/core/scene/nodes/symbols.ts'

const noWorker = (): never => {
  throw new Error('Stepping by hand must start no worker.')
}
const jobOf = (run, options = {}) =>
  defineJob<any, any>({ name: 'drift', worker: noWorker, columns: { x: Float64Array }, run, ...options })
const drift = jobOf(({ columns: { x }, count, params = 1 }) => {
  for (let i = 0; i < count; i++) x[i] += params
})

function groupOf(parent: Node, xs: number[], options = {}) {
  const group = parent.add(new WorkerGroup({ job: drift, ...options }))
  return { group, members: xs.map((x) => group.add(new Node2D({ x }))) }
}
const xsOf = (nodes) => nodes.map(({ x }) => x)

describe('results', () => {
  test('land as the next step begins, before physicsFrame', async () => {
    const { game, tree, scene } = await newGame()
    const { members } = groupOf(scene, [0, 10])
    const seen: number[][] = []
    tree.physicsFrame.connect(() => void seen.push(xsOf(members)))
    game.step(3)
    expect(seen).toEqual([
      [0, 10],
      [1, 11],
      [2, 12],
    ])
  })

  test('land in group order, with ties in tree order', async () => {
    const { game, scene } = await newGame()
    const landed: string[] = []
    for (const [name, processGroupOrder] of Object.entries({ late: 5, a: 0, b: 0, early: -1 })) {
      groupOf(scene, [0], { name, processGroupOrder }).group.resultsLanded.connect(() => void landed.push(name))
    }
    scene.moveChild(scene.getNode('b'), 0)
    game.step(2)
    expect(landed).toEqual(['early', 'b', 'a', 'late'])
  })

  test("use each column's type, a scaled dt, and write back only `writes`", async () => {
    class Walker extends Node {
      weight = 0.1
      cost = 0
    }
    const { game, scene } = await newGame()
    const job = jobOf(
      ({ columns, dt }) => {
        expect([columns.weight[0], dt]).toEqual([Math.fround(0.1), 0.5 / 60])
        columns.weight[0] = 9
        columns.cost[0] = 258.7
      },
      { columns: { cost: Uint8Array, weight: Float32Array }, writes: ['cost'] },
    )
    const walker = scene.add(new WorkerGroup({ job, timeScale: 0.5 })).add(new Walker())
    game.step(2)
    expect([walker.weight, walker.cost]).toEqual([0.1, 2])
  })

  test('follow from the values and params as the step ended, and never undo a later write', async () => {
    const { game, scene } = await newGame()
    const job = jobOf(({ columns: { x }, params }) => x.fill(params.goal))
    const { group, members } = groupOf(scene, [0, 0], { job, jobParams: { goal: 7 } })
    game.step()
    ;(group.jobParams as any).goal = 8
    members[1].x = 500
    game.step()
    expect(xsOf(members)).toEqual([7, 500])
  })

  test('skip members that were freed or moved out, and nodes that took their slots', async () => {
    const { game, scene } = await newGame()
    const { group, members } = groupOf(scene, [0, 0, 30])
    game.step()
    members[0].free()
    const newcomer = group.add(new Node2D())
    members[1].reparent(scene)
    game.step()
    expect(xsOf([members[1], members[2], newcomer])).toEqual([0, 31, 0])
    game.step()
    expect(xsOf([members[1], members[2], newcomer])).toEqual([0, 32, 1])
  })

  test('leave out children that are disabled or start a process group', async () => {
    const { game, scene } = await newGame()
    const { group, members } = groupOf(scene, [0, 0, 0])
    members[0].processMode = 'disabled'
    members[1].processGroupOrder = 1
    group.add(new Node({ processGroupOrder: 0 }))
    game.step(2)
    expect(xsOf(members)).toEqual([0, 0, 1])
  })

  test('wait out a pause, and are dropped with the job or when the group leaves', async () => {
    const { game, tree, scene } = await newGame()
    const { group, members } = groupOf(scene, [0])
    const after = (change: () => unknown) => (change(), game.step(), members[0].x)
    game.step()
    expect(after(() => (tree.paused = true))).toBe(0)
    expect(after(() => (tree.paused = false))).toBe(1)
    expect(after(() => scene.add(scene.remove(group)))).toBe(1)
    expect(after(() => {})).toBe(2)
    expect(after(() => (group.job = null))).toBe(2)
  })

  test('do not reach a group that an earlier one freed', async () => {
    const { game, scene } = await newGame()
    const [first, second] = [groupOf(scene, [0]), groupOf(scene, [0])]
    first.group.resultsLanded.connect(() => second.group.isFreed || second.group.free())
    game.step(3)
    expect([first.members[0].x, second.group.isFreed]).toEqual([2, true])
  })

  test('hold in a replay of uneven frames', async () => {
    class Level extends Scene {
      parts = groupOf(this, [0, 5])
      override physicsProcess() {
        this.parts.group.jobParams = this.tree.rng.float()
      }
    }
    const recorder = new Recorder()
    const recorded = await createGame(recorder.attach({ main: Level }))
    onTestFinished(() => recorded.destroy())
    for (const seconds of [0.016, 0, 0.033, 0.004, 0.02, 0.033]) await recorded.advanceAsync(seconds)
    const replay = new Replay(recorder.save())
    const { game, scene } = await newGame(replay.attach({ main: Level }))
    await replay.play(game)
    expect(xsOf((scene as Level).parts.members)).toEqual(xsOf(recorded.scene.parts.members))
    expect(recorded.scene.parts.members[0].x).toBeGreaterThan(0)
  })

  test("stop in a replay where the job's worker timed out, and go on for another job of its name", async () => {
    const loadsAndHangs = () => ({
      postMessage() {},
      terminate() {},
      addEventListener: (type, hear) =>
        type === 'message' && queueMicrotask(() => hear({ data: { ironbarkJob: 'drift' } })),
    })
    const hanging = jobOf(drift.run, { worker: loadsAndHangs, timeout: 0.04 })
    class Level extends Scene {
      members = [{ runsInline: true }, { job: hanging }].flatMap((options) => groupOf(this, [0], options).members)
    }
    const recorder = new Recorder()
    const recorded = await createGame(recorder.attach({ main: Level }))
    onTestFinished(() => recorded.destroy())
    const timeouts: number[] = []
    for (let frame = 1; frame <= 10; frame++) {
      try {
        recorded.tree[CORE].driver!.drive(1 / 60, (seconds) => recorded.advance(seconds))
      } catch {
        timeouts.push(frame)
      }
      await Promise.resolve()
    }
    const replay = new Replay(JSON.stringify(recorder.save()))
    const { game, scene } = await newGame(replay.attach({ main: Level }))
    await expect(replay.play(game)).rejects.toMatchObject({ code: 'JOB_TIMEOUT' })
    expect([replay.frame]).toEqual(timeouts)
    await replay.play(game)
    expect(xsOf(recorded.scene.members)).toEqual([11 - timeouts[0], 0])
    expect(xsOf((scene as Level).members)).toEqual(xsOf(recorded.scene.members))
  })
})

describe('a failure', () => {
  test.each([
    [
      'throws',
      ({ columns }) => {
        columns.x[0] = 5
        throw new Error('No route.')
      },
      'No route.',
    ],
    ['divides by zero', ({ columns }) => columns.x.set([5, 1 / 0]), 'Infinity in row 1 of the column "x"'],
    ['is async', async () => {}, 'returned a promise'],
  ])('of a job that %s is named, lands nothing, and spares other groups', async (_, run, reason) => {
    const { game, scene } = await newGame()
    const broken = groupOf(scene, [0, 0], { name: 'Herd', job: jobOf(run, { name: 'routes' }) })
    const sound = groupOf(scene, [0])
    game.step()
    const message = expect.stringMatching(new RegExp(`"routes" of ".*/Herd" failed: .*${reason}`))
    expect(() => game.step()).toThrow(expect.objectContaining({ code: 'JOB_FAILED', message }))
    expect(xsOf([...broken.members, ...sound.members])).toEqual([0, 0, 1])
  })

  test('to gather names the child without a column, or params that cannot be copied', async () => {
    const { game, scene } = await newGame()
    const { group, members } = groupOf(scene, [0])
    const stray = group.add(new Node({ name: 'Stray' }))
    expect(() => game.step()).toThrow(/Stray" has undefined as its "x", where the job "drift"/)
    stray.free()
    group.jobParams = () => {}
    expect(() => game.step()).toThrow(/plain data in its jobParams/)
    group.jobParams = 3
    game.step(2)
    expect(members[0].x).toBe(3)
  })

  test.each([
    { name: '' },
    { columns: {} },
    { columns: { x: Array } },
    { writes: ['y'] },
    { writes: 'x' },
    { timeout: 0 },
    { worker: './job.ts' },
  ])('comes at once for the options %o', (options) => {
    expect(() => jobOf(() => {}, options)).toThrow(withCode('INVALID_ARGUMENT'))
  })

  test('comes at once for a job that defineJob did not make', () => {
    expect(() => new WorkerGroup({ job: { ...drift } })).toThrow(withCode('INVALID_ARGUMENT'))
  })
})

describe('columns that hold less than a number', () => {
  class Moth extends Node {
    speed = 0.1
    health = 99.5
  }
  const columns = { speed: Float32Array, health: Uint8Array }

  test('leave exact what the job does not change', async () => {
    const { game, scene } = await newGame()
    const job = jobOf((data) => void (data.columns.speed[1] = data.columns.health[1] = 2), { columns })
    const group = scene.add(new WorkerGroup({ job }))
    const moths = [group.add(new Moth()), group.add(new Moth())]
    game.step(3)
    expect(moths.flatMap(({ speed, health }) => [speed, health])).toEqual([0.1, 99.5, 2, 2])
  })

  test.for([256, -1, NaN])('refuse a health of %d, and leave it as it is', async (health) => {
    const { game, scene } = await newGame()
    const job = jobOf((data) => data.columns.health.fill(1), { columns })
    const moth = scene.add(new WorkerGroup({ job })).add(Object.assign(new Moth(), { health }))
    for (let i = 0; i < 2; i++) expect(() => game.step()).toThrow(withCode('JOB_COLUMN_OVERFLOW'))
    expect(moth.health).toBe(health)
  })
})
