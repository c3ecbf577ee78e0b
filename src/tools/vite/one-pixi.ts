import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import type { Plugin } from 'vite'

function hasOwnPixi(root: string): boolean {
  try {
    return Boolean(createRequire(resolve(root, 'index.js')).resolve('pixi.js'))
  } catch {
    return false
  }
}

/**
 * Has the engine draw with the game's copy of PixiJS. As a peer dependency it mostly does anyway, but an engine that is
 * linked from a checkout finds its own first.
 */
export function onePixiPlugin(): Plugin {
  return {
    name: 'ironbark:one-pixi',
    config: ({ root = '.' }) => ({ resolve: { dedupe: hasOwnPixi(root) ? ['pixi.js'] : [] } }),
  }
}
