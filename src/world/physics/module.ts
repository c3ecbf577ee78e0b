import { checkFunction, checkInteger, checkKeys, checkPositive } from '../../core/checks.ts'
import { checkVector } from '../../core/math/check-vector.ts'
import type { Vector2Like } from '../../core/math/index.ts'
import type { Module } from '../../core/modules/module.ts'
import { CORE } from '../../core/scene/nodes/symbols.ts'
import { Token } from '../../core/scene/tree/services.ts'
import { PhysicsWorld } from './physics-world.ts'
import { loadWantedRapier } from './rigid/index.ts'
import { type RapierBuild, useRapier } from './rigid/rapier.ts'
import { SPACE, Space } from './space.ts'

declare module '../../core/scene/tree/services.ts' {
  interface TreeServices {
    physics: PhysicsWorld
  }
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

/** The module that physics nodes need. It provides `tree.physics`, and loads Rapier if the game has rigid bodies or joints. */
export function physics(options: PhysicsOptions = {}): Module {
  const {
    gravity = { x: 0, y: 980 },
    pixelsPerMeter = 100,
    solverIterations = 4,
    rapier,
  } = checkKeys('physics', options, ['gravity', 'pixelsPerMeter', 'solverIterations', 'rapier'])
  if (rapier !== undefined) checkFunction('rapier', rapier)
  const settings = {
    gravity: checkVector('gravity', gravity),
    pixelsPerMeter: checkPositive('pixelsPerMeter', pixelsPerMeter),
    solverIterations: checkInteger('solverIterations', solverIterations, 1, 256),
  }
  return {
    name: 'physics',
    start: {
      async servers(context) {
        const space = new Space(context.tree[CORE], { ...settings })
        context.onStop(() => space.dispose())
        context.provide(SPACE, space)
        context.provide(new Token('physics'), new PhysicsWorld(space))
        context.onFrame('physics', (dt) => space.step(context.tree.paused ? 0 : dt))
        if (rapier) await useRapier(space, await rapier())
        else await loadWantedRapier?.(space)
      },
    },
  }
}
