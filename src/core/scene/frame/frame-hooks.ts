import { callScript } from '../scripts/script-calls.ts'

/** The points of a frame at which modules may run, in the order in which they come. */
export const FRAME_PHASES = [
  /** Devices and networks are read. */
  'poll',
  /** Queued input is dispatched. */
  'input',
  /** A physics step begins, before `physicsFrame`. */
  'beforePhysics',
  /** After `physicsProcess`: the physics world steps, and reports contacts. */
  'physics',
  'physicsTimers',
  /** A physics step has ended. */
  'afterPhysics',
  /** After `process`: a pending scene change happens. */
  'sceneChange',
  'timers',
  /** The last chance to move a node in this frame. */
  'beforeDraw',
  /** World transforms are where the nodes will be drawn. Bounds that depend on them are finished here. */
  'beforeCulling',
  /** World transforms and bounds are up to date. */
  'draw',
] as const

/** A point of the frame at which modules may run. */
export type FramePhase = (typeof FRAME_PHASES)[number]

/** Receives the scaled seconds of the physics step, in its phases, and otherwise of the frame. */
export type FrameHook = (dt: number) => void

export class FrameHooks {
  /** Each list is replaced, never edited, so a hook may remove hooks. */
  readonly #hooks = new Map<FramePhase, readonly FrameHook[]>()

  /** Returns a function that removes the hook. */
  add(phase: FramePhase, hook: FrameHook): () => void {
    this.#hooks.set(phase, [...(this.#hooks.get(phase) ?? []), hook])
    return () =>
      void this.#hooks.set(
        phase,
        this.#hooks.get(phase)!.filter((other) => other !== hook),
      )
  }

  run(phase: FramePhase, dt: number): void {
    const hooks = this.#hooks.get(phase)
    if (hooks) for (const hook of hooks) callScript(hook, undefined, dt)
  }
}
