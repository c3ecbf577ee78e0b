import { createGame, Node2D, Recorder, Replay, Scene, WorkerGroup } from 'ironbark'
import { startGame } from 'ironbark/browser'
import { misplaced, type Mood, springs } from './workers-jobs.ts'

class Bead extends Node2D {
  speed = 0
}

/** Frees and adds members while the job has their rows, and notes each step's state. */
function levelOf(job = springs, moodAt = (_step: number): Mood => ({})) {
  return class Level extends Scene {
    readonly group = this.add(new WorkerGroup({ job, jobParams: {} }))
    readonly twin = this.add(new WorkerGroup({ job, jobParams: {} }))
    readonly history: number[][] = []

    override ready(): void {
      for (let i = 0; i < 6; i++) this.group.add(new Bead({ x: i * i }))
      for (const x of [0, 50]) this.twin.add(new Bead({ x }))
      // This one lands first, and so at a fixed point between the other's leaving and landing.
      const earlier = this.add(new WorkerGroup({ job, jobParams: {}, runsInline: true, processGroupOrder: -1 }))
      earlier.add(new Bead())
      earlier.resultsLanded.connect(() => this.history.length % 4 === 0 && this.#replaceOne())
    }

    override physicsProcess(): void {
      this.history.push([...this.group.children, ...this.twin.children].map((bead) => (bead as Bead).x))
      this.group.jobParams = moodAt(this.history.length)
    }

    #replaceOne(): void {
      this.group.getChild(2).free()
      this.group.add(new Bead({ x: this.tree.rng.range(0, 100) }))
    }
  }
}

/** Runs a level in the page's own loop for some steps. */
async function play(main: ReturnType<typeof levelOf>, steps: number) {
  const errors: { code: string; message: string }[] = []
  addEventListener('error', (event) => {
    event.preventDefault()
    if (event.error) errors.push({ code: event.error.code, message: event.error.message })
  })
  const recorder = new Recorder()
  const canvas = document.body.appendChild(document.createElement('canvas'))
  const game = await startGame(recorder.attach({ main, canvas, seed: 3, viewport: { width: 16, height: 16 } }))
  const { history } = game.scene
  while (history.length < steps) await new Promise(requestAnimationFrame)
  game.destroy()
  return { history: history.slice(0, steps), errors, recording: recorder.save() }
}

async function stepByHand(steps: number): Promise<number[][]> {
  const game = await createGame({ main: levelOf(), seed: 3 })
  game.step(steps)
  const { history } = game.scene
  game.destroy()
  return history
}

export async function lateResults(steps: number) {
  const { recording, ...played } = await play(
    levelOf(springs, (step) => ({ busyMs: step === 10 ? 400 : 0 })),
    steps,
  )
  const replay = new Replay(recording)
  const replayed = await createGame(replay.attach({ main: levelOf() }))
  await replay.play(replayed)
  const lengths = recording.frames.map(({ seconds }) => seconds)
  const tenthStep = lengths.findIndex((_, i) => lengths.slice(0, i).reduce((sum, each) => sum + each, 0) > 9.5 / 60)
  return {
    ...played,
    byHand: await stepByHand(steps),
    replayed: replayed.scene.history.slice(0, steps),
    framesWhileLate: lengths.slice(tenthStep).filter((seconds) => seconds === 0).length,
  }
}

/** Shows frames 1/30 s apart by hand, until one is worth this many steps. Returns the most that any was worth. */
export async function slowDisplay(steps: number) {
  let show: FrameRequestCallback
  window.requestAnimationFrame = (callback) => ((show = callback), 0)
  const canvas = document.body.appendChild(document.createElement('canvas'))
  const game = await startGame({ main: levelOf(), canvas, viewport: { width: 16, height: 16 } })
  const { history } = game.scene
  let most = 0
  for (let frame = 0; frame < 150 && most < steps; frame++) {
    const before = history.length
    show!((frame * 1000) / 30)
    await new Promise((resolve) => setTimeout(resolve, 150))
    most = Math.max(most, history.length - before)
  }
  game.destroy()
  return most
}

export function throwThenHang(steps: number) {
  return play(
    levelOf(springs, (step) => ({ throws: step === 2, busyMs: step === 5 ? Infinity : 0 })),
    steps,
  )
}

export async function withoutWorker(steps: number) {
  return { ...(await play(levelOf(misplaced), steps)), byHand: await stepByHand(steps) }
}
