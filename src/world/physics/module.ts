import { checkFunction, checkInteger, checkKeys, checkPositive } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'
import { checkVector } from '../../core/math/check-vector.ts'
import type { Vector2Like } from '../../core/math/index.ts'
import type { Module } from '../../core/modules/module.ts'
import { STATIC_SHAPES } from '../../core/scene/nodes/static-shapes.ts'
import { Token } from '../../core/scene/tree/services.ts'
import type { Rapier } from './collider-shapes.ts'
import { PhysicsWorld } from './physics-world.ts'
import { SeamlessShapes } from './seamless-shapes.ts'
import { SPACE, Space } from './space.ts'

declare module '../../core/scene/tree/services.ts' {
  interface TreeServices {
    physics: PhysicsWorld
  }
}

/** The exports of a Rapier 2D package, version 0.20. */
export interface RapierBuild {
  readonly World: unknown
  /** The `-compat` packages have it. */
  init?(): Promise<void>
}

/** How a game's physics is set up. */
export interface PhysicsOptions {
  /** In pixels per second squared. Default (0, 980). */
  gravity?: Vector2Like
  /** Scales the solver's tolerances and its top speed, which is 400 meters a second. Default 100. */
  pixelsPerMeter?: number
  /** See `tree.physics.solverIterations`. Default 4. */
  solverIterations?: number
  /** Loads another build of Rapier, as in `() => import('@dimforge/rapier2d-deterministic-compat')`. */
  rapier?: () => Promise<RapierBuild>
}

/** Each build's start. Starting one twice at once would give it a second memory, under the first game's feet. */
const starts = /* @__PURE__ */ new WeakMap<RapierBuild, Promise<void> | undefined>()

async function start(build: RapierBuild): Promise<Rapier> {
  try {
    if (!starts.has(build)) starts.set(build, build.init?.())
    await starts.get(build)
  } catch (cause) {
    const remedy = "If the page has a Content-Security-Policy, add 'wasm-unsafe-eval' to its script-src."
    throw new EngineError('WASM_UNAVAILABLE', `Physics needs WebAssembly, which did not start. ${remedy}`, { cause })
  }
  return build as unknown as Rapier
}

/** The module that physics nodes need. It loads Rapier as the game starts, and provides `tree.physics`. */
export function physics(options: PhysicsOptions = {}): Module {
  const {
    gravity = { x: 0, y: 980 },
    pixelsPerMeter = 100,
    solverIterations = 4,
    rapier = () => import('@dimforge/rapier2d-compat'),
  } = checkKeys('physics', options, ['gravity', 'pixelsPerMeter', 'solverIterations', 'rapier'])
  checkFunction('rapier', rapier)
  const settings = {
    gravity: checkVector('gravity', gravity),
    pixelsPerMeter: checkPositive('pixelsPerMeter', pixelsPerMeter),
    solverIterations: checkInteger('solverIterations', solverIterations, 1, 256),
  }
  return {
    name: 'physics',
    start: {
      async servers(context) {
        const space = new Space(await start(await rapier()), settings)
        context.onStop(() => space.dispose())
        context.provide(SPACE, space)
        context.provide(new Token('physics'), new PhysicsWorld(space))
        context.provide(STATIC_SHAPES, (node, shapeOptions) => new SeamlessShapes(node, shapeOptions))
        context.onFrame('physics', (dt) => space.step(context.tree.paused ? 0 : dt))
      },
    },
  }
}
