import { pathToFileURL } from 'node:url'
import type { Loadable } from '../assets/asset.ts'
import { assetsModule } from '../assets/module.ts'
import { assembleGame } from '../game/assemble.ts'
import { godot } from '../godot/index.ts'
import { Project } from '../godot/project.ts'
import type { Module } from '../modules/module.ts'
import { fetchFile } from '../platform/fetch-file.ts'
import { measureImage, readFile } from '../platform/headless/assets.ts'
import { headlessAudio } from '../platform/headless/audio.ts'
import { headlessInput } from '../platform/headless/input.ts'
import { headlessText } from '../platform/headless/text.ts'
import { tiled } from '../tiled/index.ts'
import type { Site, SiteFile } from './site.ts'

/** Loads an asset in a headless game, as the real one will, and tells of each file that it reads. */
export async function trialLoad<T>(
  asset: Loadable<T>,
  site: Site,
  importers: readonly Module[],
  onRead: (file: SiteFile) => Promise<void>,
): Promise<T> {
  const assets = assetsModule({
    root: site.assetRoot,
    async read(url, signal) {
      if (url.protocol === 'data:') return fetchFile(url, signal)
      const file = site.find(url)
      await onRead(file)
      return readFile(pathToFileURL(file.source), signal)
    },
    decodeImage: measureImage,
  })
  const modules = [assets, headlessAudio({}), headlessInput({}), headlessText()]
  const byName = new Map([godot(), tiled(), ...importers].map((module) => [module.name, module]))
  const game = await assembleGame({ modules: [...byName.values()] }, { name: 'headless', defaultSeed: 0, modules })
  // Only the real game knows which scripts have classes, so it alone reports what is left out.
  game.tree.get(Project).warns = false
  try {
    return await game.tree.assets.load(asset)
  } finally {
    game.destroy()
  }
}
