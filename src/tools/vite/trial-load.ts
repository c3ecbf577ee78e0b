import { pathToFileURL } from 'node:url'
import type { Module } from '../../core/modules/module.ts'
import { godot } from '../../formats/godot/index.ts'
import { Project } from '../../formats/godot/project.ts'
import { tiled } from '../../formats/tiled/index.ts'
import { assembleGame } from '../../hosts/game/assemble.ts'
import { fetchFile } from '../../hosts/platform/fetch-file.ts'
import { measureImage, readFile } from '../../hosts/platform/headless/assets.ts'
import { headlessAudio } from '../../hosts/platform/headless/audio.ts'
import { headlessInput } from '../../hosts/platform/headless/input.ts'
import { headlessText } from '../../hosts/platform/headless/text.ts'
import type { Loadable } from '../../resources/assets/asset.ts'
import { assetsModule } from '../../resources/assets/module.ts'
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
