import type { Loadable } from '../assets/asset.ts'
import type { LeftOut } from '../packed/index.ts'
import type { Source } from './text/source.ts'

const MOST_LINES_REPORTED = 100

export function withoutScheme(path: string): string {
  return path.replace(/^res:\/\//, '')
}

export function report(leftOut: readonly LeftOut[]): void {
  const lines = leftOut.slice(0, MOST_LINES_REPORTED).map(({ file, line, message }) => `${file}:${line}: ${message}`)
  if (leftOut.length > lines.length) lines.push(`And ${leftOut.length - lines.length} more, all listed in leftOut.`)
  if (lines.length > 0) console.warn(`Left out of Godot's files:\n${lines.join('\n')}`)
}

/** One game's Godot project. */
export class Project {
  readonly scripts: ReadonlyMap<string, new () => object>
  readonly assets: ReadonlyMap<string, Loadable>
  readonly #root: string
  readonly #reported = new Set<string>()

  constructor(root: string, scripts: Project['scripts'], assets: Project['assets']) {
    this.#root = root && root.replace(/\/?$/, '/')
    this.scripts = scripts
    this.assets = assets
  }

  /** From a path in the project to one from the asset root. */
  assetPath(path: string): string {
    return this.#root + path
  }

  /** Returns all that a file and those that it needs leave out, and reports what the game has not heard of yet. */
  account(source: Source): LeftOut[] {
    const { leftOut } = source
    const keyOf = ({ file, line, message }: LeftOut): string => `${file}:${line}: ${message}`
    report(leftOut.filter((entry) => !this.#reported.has(keyOf(entry))))
    for (const entry of leftOut) this.#reported.add(keyOf(entry))
    return leftOut
  }
}
