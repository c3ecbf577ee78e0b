import { readdir, readFile } from 'node:fs/promises'
import { join, relative } from 'node:path'
import { promisify } from 'node:util'
import { gzip } from 'node:zlib'
import { normalizePath, type Plugin, type Rolldown } from 'vite'

/** The files that a page fetches before any of its code runs. */
function startingFiles(bundle: Rolldown.OutputBundle): Set<string> {
  const starts = Object.values(bundle).filter((file) =>
    file.type === 'chunk' ? file.isEntry : file.fileName.endsWith('.html'),
  )
  const names = new Set(starts.map(({ fileName }) => fileName))
  for (const name of names) {
    const file = bundle[name]
    if (file?.type !== 'chunk') continue
    for (const need of [...file.imports, ...(file.viteMetadata?.importedCss ?? [])]) names.add(need)
  }
  return names
}

/** Prints what a player downloads, after each build. */
export function downloadSizePlugin(): Plugin {
  return {
    name: 'ironbark:download-size',
    apply: 'build',
    applyToEnvironment: ({ config }) => config.consumer === 'client',
    async writeBundle({ dir }, bundle) {
      const starting = startingFiles(bundle)
      const bytes = { start: 0, later: 0, assets: 0 }
      for (const entry of await readdir(dir!, { recursive: true, withFileTypes: true })) {
        if (!entry.isFile() || entry.name.endsWith('.map')) continue
        const path = join(entry.parentPath, entry.name)
        const name = normalizePath(relative(dir!, path))
        const kind = starting.has(name) ? 'start' : bundle[name]?.type === 'chunk' ? 'later' : 'assets'
        const { length } = await promisify(gzip)(await readFile(path))
        bytes[kind] += length
      }
      const [start, later, assets] = Object.values(bytes).map((count) => `${(count / 1000).toFixed(1)} kB`)
      this.environment.logger.info(`Download (gzip): ${start} of code to start, ${later} on need, ${assets} of assets`)
    },
  }
}
