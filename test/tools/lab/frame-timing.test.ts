import { defineJob, Node, Node2D, WorkerGroup } from 'ironbark'
import { TIMED_PHASES, timeFrames } from 'ironbark/lab'
import { expect, onTestFinished, test, vi } from 'vitest'
import { newGame } from '../../core/time/support.ts'

/** A clock that moves only when a script spends time. */
function fakeClock() {
  let now = 0
  const read = vi.spyOn(performance, 'now').mockImplementation(() => now)
  onTestFinished(() => read.mockRestore())
  return { read, spend: (milliseconds: number) => void (now += milliseconds) }
}

test("a script's time goes to the phase in which it ran", async () => {
  const { game, tree, scene } = await newGame()
  const { spend } = fakeClock()
  class Doomed extends Node {
    override exitTree = () => spend(1000)
  }
  class Busy extends Node {
    override physicsProcess = () => spend(1)
    override process() {
      spend(10)
      this.callDeferred(() => spend(100))
      this.add(new Doomed()).queueFree()
    }
  }
  scene.add(new Busy())
  const worker = () => new Worker('')
  const job = defineJob({ name: 'busy', worker, columns: { x: Float64Array }, run: () => spend(10_000) })
  scene.add(new WorkerGroup({ job })).add(new Node2D())
  const frames: object[] = []
  timeFrames(tree, (times) => void frames.push({ ...times }))
  game.step()
  game.advance(2 / 60)

  const always = {
    ...Object.fromEntries(TIMED_PHASES.map((phase) => [phase, 0])),
    process: 10,
    timers: 100,
    deletion: 1000,
  }
  expect(frames).toEqual([
    { ...always, physicsProcess: 1, total: 1111 },
    { ...always, physicsProcess: 2, jobs: 20_000, total: 21_112 },
  ])
})

test('listeners stop one by one, and with none left a frame reads no clock', async () => {
  const { game, tree } = await newGame()
  const { read } = fakeClock()
  const listener = vi.fn()
  const stops = [timeFrames(tree, listener), timeFrames(tree, listener)]
  for (const stop of stops) {
    game.step()
    stop()
  }
  read.mockClear()
  game.step()
  expect(listener).toHaveBeenCalledTimes(3)
  expect(read).not.toHaveBeenCalled()
})
