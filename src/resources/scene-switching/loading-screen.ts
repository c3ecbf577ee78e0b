import { checkFunction } from '../../core/checks.ts'
import type { Module } from '../../core/modules/module.ts'
import { Token } from '../../core/scene/tree/services.ts'

/** What the player sees while a scene's assets load. */
export interface LoadingScreen {
  /** Called as a load starts and as it goes on, with the part that has arrived, from 0 to 1. */
  show(fraction: number): void
  /** Called when it has finished, failed or been called off. */
  hide(): void
}

export const LOADING_SCREEN: Token<LoadingScreen | null> = /* @__PURE__ */ new Token('loading screen')

/** A module that replaces the default loading bar, or with null switches it off. */
export function loadingScreen(screen: LoadingScreen | null): Module {
  if (screen !== null) for (const method of ['show', 'hide'] as const) checkFunction(method, screen?.[method])
  return { name: 'loadingScreen', start: { core: (context) => void context.provide(LOADING_SCREEN, screen) } }
}
