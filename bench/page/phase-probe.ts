// Divides a run's time into phases, by wrapping the call with which each engine runs or draws a frame.
import type { TimedPhase } from 'ironbark/lab'
import type { Contender, Trial } from '../workload.ts'

/** Milliseconds. What no phase accounts for is `scripts`: the workload's own code, outside any engine's frame. */
export type PhaseTimes = Partial<Record<TimedPhase | 'scripts' | 'render', number>>

type Add = (phase: keyof PhaseTimes, milliseconds: number) => void

async function probeIronbark(add: Add): Promise<void> {
  const [{ Game }, { TIMED_PHASES, timeFrames }] = await Promise.all([import('ironbark'), import('ironbark/lab')])
  const timed = new WeakSet<object>()
  for (const name of ['step', 'advance'] as const) {
    const original = Game.prototype[name]
    Game.prototype[name] = function (amount?: number) {
      if (!timed.has(this)) timeFrames(this.tree, (times) => TIMED_PHASES.forEach((phase) => add(phase, times[phase])))
      timed.add(this)
      original.call(this, amount!)
    }
  }
}

/** A peer's transforms, sorting and drawing all happen in this one call. */
function probeRender<Name extends string>(
  prototype: Record<Name, (...parameters: any[]) => void>,
  name: Name,
  add: Add,
): void {
  const original = prototype[name]
  let depth = 0
  prototype[name] = function (...parameters) {
    const start = performance.now()
    depth++
    original.apply(this, parameters)
    if (--depth === 0) add('render', performance.now() - start)
  }
}

/** Call before the contender starts. Returns a function that makes one run, and gives its time by phase. */
export async function probePhases({ id, role }: Contender): Promise<(trial: Trial) => PhaseTimes> {
  let times: PhaseTimes = {}
  const add: Add = (phase, milliseconds) => (times[phase] = (times[phase] ?? 0) + milliseconds)
  if (role === 'ironbark' || role === 'tenth') await probeIronbark(add)
  else if (id.startsWith('pixi'))
    probeRender((await import('./pixi-renderer.ts')).WebGLRenderer.prototype, 'render', add)
  else if (id.startsWith('phaser')) probeRender((await import('phaser')).default.Game.prototype, 'step', add)

  return (trial) => {
    trial.prepare?.()
    times = {}
    const start = performance.now()
    trial.run()
    const total = performance.now() - start
    add(
      'scripts',
      Math.max(
        0,
        Object.values(times).reduce((rest, time) => rest - time, total),
      ),
    )
    return times
  }
}
