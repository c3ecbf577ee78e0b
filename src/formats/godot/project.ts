import type { Loadable } from '../../resources/assets/asset.ts'
import { describeLeftOut, type LeftOut, warnOfLeftOut } from '../packed/left-out.ts'
import type { NodeType } from './entry.ts'
import type { Source } from './text/source.ts'

export function withoutScheme(path: string): string {
  return path.replace(/^res:\/\//, '')
}

/** One game's Godot project. */
export class Project {
  readonly scripts: ReadonlyMap<string, new () => object>
  readonly assets: ReadonlyMap<string, Loadable>
  /** By Godot's name. They are set once every module has registered its own. */
  nodeTypes: ReadonlyMap<string, NodeType> = new Map()
  /** Whether it warns of what its files leave out. */
  warns = true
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
    const news = leftOut.filter((entry) => !this.#reported.has(describeLeftOut(entry)))
    for (const entry of news) this.#reported.add(describeLeftOut(entry))
    if (this.warns) warnOfLeftOut(news)
    return leftOut
  }
}
