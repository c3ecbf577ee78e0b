import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { Alias } from 'vite'

/** Vite aliases from the package's entry points to their source. The `paths` in tsconfig.json are the one list. */
export function aliasesIn(checkout: URL): Alias[] {
  const tsconfig = new URL('tsconfig.json', checkout)
  const paths: Record<string, string[]> = JSON.parse(readFileSync(tsconfig, 'utf8')).compilerOptions.paths
  return Object.entries(paths).map(([specifier, [source]]) => ({
    find: new RegExp(`^${specifier}$`),
    replacement: fileURLToPath(new URL(source, tsconfig)),
  }))
}

export const sourceAliases = aliasesIn(new URL('..', import.meta.url))
