import { checkFunction, checkKeys } from '../../core/checks.ts'
import type { Module, ModuleContext } from '../../core/modules/module.ts'
import { LOADER } from '../../resources/assets/loader.ts'
import { Portal, type PortalHooks } from './portal.ts'

const HOOKS = ['init', 'loadingProgress', 'firstFrame', 'gameplayStart', 'gameplayStop', 'advert'] as const
const PROGRESS_INTERVAL_MS = 50

/** The module that connects a game to the site which hosts it, and provides `tree.get(Portal)`. */
export function portal(hooks: PortalHooks = {}): Module {
  checkKeys('portal', hooks, HOOKS)
  for (const name of HOOKS) if (hooks[name] !== undefined) checkFunction(name, hooks[name])
  return {
    name: 'portal',
    needs: ['assets', 'audio'],
    start: {
      async core(context) {
        context.provide(Portal, new Portal(context.tree, hooks))
        await hooks.init?.()
      },
      scene(context) {
        if (hooks.loadingProgress) reportLoading(context, hooks)
        let hasDrawn = false
        context.onFrame('draw', () => {
          if (hasDrawn) return
          hasDrawn = true
          return hooks.firstFrame?.()
        })
      },
    },
    stop: { scene: ({ tree }) => tree.get(Portal).stopGameplay() },
  }
}

/** No frame runs while the first scene loads, so this keeps its own time. The first node to enter marks the end. */
function reportLoading(context: ModuleContext, hooks: PortalHooks): void {
  const loader = context.tree.get(LOADER)
  let reported = -1
  const report = (fraction: number): void => {
    try {
      if (fraction > reported) hooks.loadingProgress!((reported = fraction))
    } catch (error) {
      loader.fail(error)
    }
  }
  const timer = setInterval(() => loader.progress < 1 && report(loader.progress), PROGRESS_INTERVAL_MS)
  context.onStop(() => clearInterval(timer))
  const finish = (): void => {
    clearInterval(timer)
    report(1)
  }
  context.tree.nodeAdded.once(finish)
  report(0)
}
