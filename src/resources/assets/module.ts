import { EngineError } from '../../core/errors.ts'
import type { Module } from '../../core/modules/module.ts'
import { CORE } from '../../core/scene/nodes/symbols.ts'
import { Token } from '../../core/scene/tree/services.ts'
import { shelves } from './asset.ts'
import { Assets } from './assets.ts'
import { type FileBackEnd, Files } from './files.ts'
import { AssetFormats } from './format.ts'
import { LOADER, Loader } from './loader.ts'

const ASSETS = /* @__PURE__ */ new Token<Assets>('assets')

export function assetsModule(backEnd: FileBackEnd): Module {
  return {
    name: 'assets',
    start: {
      core(context) {
        const loader = new Loader(context.tree[CORE], new Files(backEnd), context.entries(AssetFormats))
        context.provide(LOADER, loader)
        context.provide(ASSETS, new Assets(loader))
        shelves.unshift(loader.cache)
        context.onStop(() => {
          stopLoading(loader)
          shelves.splice(shelves.indexOf(loader.cache), 1)
        })
      },
      servers(context) {
        const loader = context.tree.get(LOADER)
        context.onFrame('poll', () => loader.reportFailures())
      },
    },
    // Formats unload while the services that they use still run.
    stop: { scene: ({ tree }) => stopLoading(tree.get(LOADER)) },
  }
}

function stopLoading(loader: Loader): void {
  loader.stop(new EngineError('CANCELLED', 'The game was destroyed before its assets had loaded.'))
}
