import type { Module } from '../../core/modules/module.ts'
import { REGISTRIES } from '../../core/modules/registry.ts'
import { SCENE_CHANGER } from '../../core/scene/nodes/scene.ts'
import { BetweenScenes, SceneSwitcher } from './scene-switcher.ts'

export function scenesModule(): Module {
  return {
    name: 'scenes',
    needs: ['assets'],
    start: {
      core(context) {
        const switcher = new SceneSwitcher(context.tree, context.entries(BetweenScenes))
        context.provide(SceneSwitcher, switcher)
        context.provide(SCENE_CHANGER, switcher)
        context.provide(REGISTRIES, (registry) => context.entries(registry))
      },
      scene(context) {
        const switcher = context.tree.get(SceneSwitcher)
        context.onFrame('sceneChange', () => switcher.changeIfDue())
        context.onStop(() => switcher.stop())
      },
    },
  }
}
