import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { Alias } from 'vite'

const tsconfig = new URL('../tsconfig.json', import.meta.url)
const paths: Record<string, string[]> = JSON.parse(readFileSync(tsconfig, 'utf8')).compilerOptions.paths

/** Vite aliases from the package's entry points to their source. The `paths` in tsconfig.json are the one list. */
export const sourceAliases: Alias[] = Object.entries(paths).map(([specifier, [source]]) => ({
  find: new RegExp(`^${specifier}$`),
  replacement: fileURLToPath(new URL(source, tsconfig)),
}))
