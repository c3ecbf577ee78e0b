import { existsSync, readdirSync, statSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import { normalizePath, type Plugin } from 'vite'
import { didYouMean, invalid } from '../../core/checks.ts'

export interface ModuleOptions {
  /** Switches modules by the names of their folders, as in `{ cheats: false }`. Default: all are on. */
  modules?: Readonly<Record<string, boolean>>
  /** The folder that holds a folder for each module. Default `'modules'`. */
  modulesFolder?: string
}

const SPECIFIER = 'ironbark/modules'
const GENERATED = `\0${SPECIFIER}`
const INDEX_FILES = ['index.ts', 'index.js']

/** Answers `ironbark/modules` with code that imports each module which is switched on, and no other. */
export function gameModulesPlugin({ modules: switches = {}, modulesFolder = 'modules' }: ModuleOptions): Plugin {
  for (const [name, isOn] of Object.entries(switches)) {
    if (typeof isOn !== 'boolean') throw invalid(`The switch of module "${name}"`, 'true or false', isOn)
  }
  let folder: string

  function switchedOn(): string[] {
    const names = subfoldersOf(folder)
    const unknown = Object.keys(switches).find((name) => !names.includes(name))
    if (unknown === undefined) return names.filter((name) => switches[name] !== false)
    throw new Error(`There is no module "${unknown}" in ${modulesFolder}/ to switch.${didYouMean(unknown, names)}`)
  }

  function indexOf(name: string): string {
    const index = INDEX_FILES.map((file) => resolve(folder, name, file)).find(existsSync)
    if (index) return normalizePath(index)
    throw new Error(`${modulesFolder}/${name} has no index.ts. Add one whose default export is the module.`)
  }

  return {
    name: 'ironbark:modules',
    enforce: 'pre',
    configResolved({ root }) {
      folder = resolve(root, modulesFolder)
    },
    resolveId: { filter: { id: new RegExp(`^${SPECIFIER}$`) }, handler: () => GENERATED },
    load: { filter: { id: new RegExp(`^${GENERATED}$`) }, handler: () => registration(switchedOn().map(indexOf)) },
    configureServer({ watcher, environments }) {
      watcher.add(folder).on('all', (event, path) => {
        const [name, file, ...deeper] = normalizePath(relative(folder, path)).split('/')
        const isIndex = INDEX_FILES.includes(file) && deeper.length === 0
        // A folder with no index is an error, which removing the folder corrects.
        const isFolderGone = file === undefined && event === 'unlinkDir'
        if (event === 'change' || name === '..' || !(isIndex || isFolderGone)) return
        for (const { moduleGraph, hot } of Object.values(environments)) {
          const generated = moduleGraph.getModuleById(GENERATED)
          if (!generated) continue
          moduleGraph.invalidateModule(generated)
          hot.send({ type: 'full-reload' })
        }
      })
    },
  }
}

function subfoldersOf(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : []
  return names.filter((name) => !name.startsWith('.') && statSync(resolve(folder, name)).isDirectory()).sort()
}

function registration(files: string[]): string {
  const imports = files.map((file, i) => `import module${i} from ${JSON.stringify(file)}\n`)
  return `${imports.join('')}export const modules = [${files.map((_, i) => `module${i}`).join(', ')}]\n`
}
