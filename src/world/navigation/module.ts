import type { Module } from '../../core/modules/module.ts'
import type { FrameHook } from '../../core/scene/frame/frame-hooks.ts'
import { Token } from '../../core/scene/tree/services.ts'

/** What runs in each physics step, after `physicsProcess`. Features add themselves, so that a game gets only its own. */
export const EACH_STEP: Token<Set<FrameHook>> = /* @__PURE__ */ new Token('navigation')

/** The module that navigation needs. */
export function navigation(): Module {
  return {
    name: 'navigation',
    start: {
      servers(context) {
        const hooks = context.provide(EACH_STEP, new Set())
        context.onFrame('physics', (dt) => {
          for (const hook of hooks) hook(dt)
        })
      },
    },
  }
}
