import type { Module } from '../../core/modules/module.ts'
import type { SceneTree } from '../../core/scene/tree/scene-tree.ts'

/** Filled in when a hitbox is first solid or has a listener, so that a game with none downloads nothing else. */
export const hitboxStep: { run?: (tree: SceneTree, dt: number) => void } = {}

/** Runs hitboxes in each physics step, once scripts and the physics world have moved their nodes. */
export function hitboxesModule(): Module {
  return {
    name: 'hitboxes',
    start: { scene: (context) => context.onFrame('physics', (dt) => hitboxStep.run?.(context.tree, dt)) },
  }
}
