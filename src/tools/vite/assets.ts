import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { unescape } from 'node:querystring'
import type { Connect, Plugin, ViteDevServer } from 'vite'
import { reasonOf } from '../../core/errors.ts'
import type { Module } from '../../core/modules/module.ts'
import { parseSceneJson } from '../../formats/packed/json/schema.ts'
import { ASSET } from '../../resources/assets/asset.ts'
import { isUrl, resolvePath } from '../../resources/assets/paths.ts'
import { type AssetCall, literalCalls } from './asset-calls.ts'
import { ASSET_MAKERS } from './asset-makers.ts'
import { IMAGE_CHANGED } from './hot-textures.ts'
import { checkPicture, PICTURE } from './pictures.ts'
import { Site, type SiteFile } from './site.ts'
import { trialLoad } from './trial-load.ts'

export interface AssetOptions {
  /**
   * The folder that asset paths start from. Default: Vite's public folder. Of a folder outside that, such as a Godot
   * project, the game gets only the files that its code names and those that they refer to.
   */
  assets?: string
  /** Whether a literal asset path that will not load, or a damaged picture in the build, is an error. Default true. */
  checkAssets?: boolean
  /** The modules to check files with, where the game's options matter, as in `[godot({ root: 'project' })]`. */
  importers?: readonly Module[]
}

/** Such as the `._hero.png` that macOS leaves beside a picture. */
const HIDDEN = /(^|\/)\./

const couldNotLoad = (path: string, cause: unknown): Error =>
  new Error(`Could not load "${path}". ${reasonOf(cause)}`, { cause })

/** Checks the assets that a game's code names, and serves and ships the files that they need. */
export function assetsPlugin({ assets, checkAssets = true, importers = [] }: AssetOptions): Plugin {
  let site: Site
  /** For each source file that names assets, the files that those need. */
  const needs = new Map<string, SiteFile[]>()
  /** The source files whose check has failed, or is under way. Any change on disk may decide it. */
  const unproven = new Set<string>()
  const privateFiles = (): SiteFile[] => [...needs.values()].flat().filter(({ isPublic }) => !isPublic)

  async function check(
    { maker, path }: Pick<AssetCall, 'maker' | 'path'>,
    files: SiteFile[],
    scenes = new Set<string>(),
  ): Promise<void> {
    async function onRead(file: SiteFile): Promise<void> {
      files.push(file)
      if (checkAssets) await checkPicture(file)
    }
    const asset = ASSET_MAKERS.get(maker)?.(path)[ASSET]
    // The asset's own path has lost Godot's `res://`.
    if (isUrl(asset?.path ?? path)) return
    const loaded = asset && (await trialLoad(asset, site, importers, onRead))
    try {
      if (!asset) await onRead(site.find(resolvePath(path, site.assetRoot)))
      if (maker !== 'packedScene' || scenes.has(path)) return
      scenes.add(path)
      for (const entry of parseSceneJson(loaded).resources) {
        if ('asset' in entry) await check({ maker: entry.asset, path: entry.path }, files, scenes)
      }
    } catch (cause) {
      throw couldNotLoad(path, cause)
    }
  }

  /** A computed path may name any of them. */
  async function checkPublicPictures(): Promise<void> {
    for (const file of site.files.values()) {
      if (!file.isPublic || HIDDEN.test(file.name)) continue
      await checkPicture(file).catch((cause: unknown) => Promise.reject(couldNotLoad(file.name, cause)))
    }
  }

  function onFileEvent({ environments: { client } }: ViteDevServer, event: string, source: string): void {
    const path = site.assetPathOf(source)
    if (!path) return
    if (event !== 'change') site.forget()
    // Some editors save by replacing the file, so a new image counts as a changed one.
    const canSwap = PICTURE.test(path) && event !== 'unlink' && unproven.size === 0
    const stale = [...needs].filter(([id, files]) => unproven.has(id) || files.some((file) => file.source === source))
    for (const [id] of stale) {
      unproven.delete(id)
      const module = client.moduleGraph.getModuleById(id)
      if (module) client.moduleGraph.invalidateModule(module)
    }
    if (canSwap) client.hot.send(IMAGE_CHANGED, path)
    else if (stale.length > 0) client.hot.send({ type: 'full-reload' })
  }

  /** Comes before Vite's own handlers, which would compile a Tiled `.tsx` as TypeScript. */
  function serve(base: string): Connect.NextHandleFunction {
    return (request, response, next) => {
      const wanted = unescape(request.url!.split('?')[0])
      const file = privateFiles().find(({ name }) => base + name === wanted)
      if (!file) return next()
      // Only this type is needed: a browser tells the others by their contents.
      if (/\.svg$/i.test(file.name)) response.setHeader('Content-Type', 'image/svg+xml')
      readFile(file.source).then((bytes) => response.setHeader('Cache-Control', 'no-cache').end(bytes), next)
    }
  }

  return {
    name: 'ironbark:assets',
    enforce: 'pre',
    // Headless tests and servers read files from wherever their `assetRoot` says.
    applyToEnvironment: ({ config }) => config.consumer === 'client',
    configResolved({ root, publicDir }) {
      site = new Site(resolve(root, assets ?? (publicDir || 'public')), publicDir)
    },
    buildStart: () => site.forget(),
    transform: {
      filter: { id: { include: /\.[cm]?[jt]sx?$/, exclude: [/\/node_modules\//, /^\0/] } },
      async handler(source, id) {
        needs.delete(id)
        unproven.delete(id)
        if (!source.includes('ironbark')) return
        const files: SiteFile[] = []
        needs.set(id, files)
        unproven.add(id)
        for (const call of literalCalls(id, source).filter(({ maker }) => ASSET_MAKERS.has(maker))) {
          if (checkAssets && /^\/[^/]/.test(call.path)) {
            this.warn(
              `"${call.path}" starts at the server's root. Without the "/" it works in any folder.`,
              call.offset,
            )
          }
          try {
            await check(call, files)
          } catch (error) {
            if (checkAssets) this.error(reasonOf(error), call.offset)
          }
        }
        unproven.delete(id)
      },
    },
    hotUpdate({ file }) {
      // Vite takes a file that has never compiled for one that no page has asked for, and would leave the overlay up.
      if (!unproven.delete(file)) return
      this.environment.hot.send({ type: 'full-reload' })
      return []
    },
    async generateBundle() {
      if (checkAssets) await checkPublicPictures()
      for (const [fileName, source] of new Map(privateFiles().map(({ name, source }) => [name, source]))) {
        this.emitFile({ type: 'asset', fileName, source: await readFile(source) })
      }
    },
    configureServer(server) {
      server.watcher.add(site.folders).on('all', (event, source) => onFileEvent(server, event, source))
      server.middlewares.use(serve(server.config.base))
    },
  }
}
