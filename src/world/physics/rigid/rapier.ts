// Loads Rapier for a game, and makes its solver.
import { EngineError } from '../../../core/errors.ts'
import type { Space } from '../space.ts'
import type { Rapier } from './collider-shapes.ts'
import { Solver } from './solver.ts'

/** The exports of a Rapier 2D package, version 0.20. */
export interface RapierBuild {
  readonly World: unknown
  /** The `-compat` packages have it. */
  init?(): Promise<void>
}

/** Each build's start. Starting one twice at once would give it a second memory, under the first game's feet. */
const starts = /* @__PURE__ */ new WeakMap<RapierBuild, Promise<void> | undefined>()
/** Each game's build, or why it has none. */
const builds = /* @__PURE__ */ new WeakMap<Space, Rapier | EngineError>()

async function start(build: RapierBuild): Promise<Rapier | EngineError> {
  try {
    if (!starts.has(build)) starts.set(build, build.init?.())
    await starts.get(build)
    return build as unknown as Rapier
  } catch (cause) {
    const remedy = "If the page has a Content-Security-Policy, add 'wasm-unsafe-eval' to its script-src."
    const message = `Rigid bodies and joints need WebAssembly, which did not start. ${remedy}`
    return new EngineError('WASM_UNAVAILABLE', message, { cause })
  }
}

/** Gives a game the build that it has chosen. */
export async function useRapier(space: Space, chosen: RapierBuild): Promise<void> {
  const build = await start(chosen)
  if (build instanceof EngineError) throw build
  builds.set(space, build)
}

/** Gives a game the usual build, unless it has one. It may never need it, so a failure to start waits for `solverOf`. */
export async function loadRapier(space: Space): Promise<void> {
  if (!builds.has(space)) builds.set(space, await start(await import('@dimforge/rapier2d-compat')))
}

/** A space's solver, made on first use. */
export function solverOf(space: Space): Solver {
  if (space.solver) return space.solver as Solver
  const build = builds.get(space)
  if (!build)
    throw new EngineError('MISSING_SERVICE', 'This game has not loaded Rapier. Load the scene with its own assets.')
  if (build instanceof EngineError) throw build
  return (space.solver = new Solver(build, space))
}
