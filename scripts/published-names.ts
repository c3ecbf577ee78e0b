import { readFileSync } from 'node:fs'
import { posix } from 'node:path'

const REEXPORT = /^export (?:type )?(?:\*|\{(?<list>[^}]*)\}) from '(?<path>\.[^']+)'/gm

/** For each file under `root`, the names by which it exports something that one of the entry points publishes. */
export function publishedNames(root: string, entryPoints: readonly string[]): Map<string, Set<string>> {
  const published = new Map<string, Set<string>>()

  /** `wanted` is the one name that is published from the file, if not all are. */
  function follow(file: string, wanted?: string): void {
    if (wanted) published.set(file, (published.get(file) ?? new Set<string>()).add(wanted))
    for (const { groups } of readFileSync(`${root}/${file}`, 'utf8').matchAll(REEXPORT)) {
      const target = posix.join(posix.dirname(file), groups!.path)
      if (groups!.list === undefined) follow(target, wanted)
      for (const [, name, alias = name] of groups!.list?.matchAll(/(?:type )?(\w+)(?: as (\w+))?/g) ?? []) {
        if (wanted && wanted !== alias) continue
        published.set(file, (published.get(file) ?? new Set<string>()).add(alias))
        follow(target, name)
      }
    }
  }

  for (const file of entryPoints) follow(file)
  return published
}
