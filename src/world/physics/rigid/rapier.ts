// Gets Rapier for the games that need it, and for no others.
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

type Loader = () => Promise<RapierBuild>

/** Each build's start. Starting one twice at once would give it a second memory, under the first game's feet. */
const starts = /* @__PURE__ */ new WeakMap<RapierBuild, Promise<void> | undefined>()
/** Each game's build, or why it has none. */
const builds = /* @__PURE__ */ new WeakMap<Space, Rapier | EngineError>()
let defaultLoader: Loader | undefined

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

/**
 * Loads the build that a game has chosen, or else the usual one if any code can ask for a solver. Without a bundler all
 * code can, so the usual one may fail to start, and only a game that does ask is told.
 */
export async function provideRapier(space: Space, chosen: Loader | undefined): Promise<void> {
  const load = chosen ?? defaultLoader
  if (!load) return
  const build = await start(await load())
  if (chosen && build instanceof EngineError) throw build
  builds.set(space, build)
}

function wantRapier(): (space: Space) => Solver {
  defaultLoader = () => import('@dimforge/rapier2d-compat')
  return (space) => {
    if (space.solver) return space.solver as Solver
    const build = builds.get(space)!
    if (build instanceof EngineError) throw build
    return (space.solver = new Solver(build, space))
  }
}

/**
 * A space's solver, made on first use. The call is marked pure so that a bundler drops it, and Rapier with it, unless
 * some chunk uses rigid bodies or joints. If one does, however late it is loaded, the call runs here, before any game starts.
 */
export const solverOf: (space: Space) => Solver = /* @__PURE__ */ wantRapier()
