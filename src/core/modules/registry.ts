import type { Node, NodeClass } from '../scene/nodes/node.ts'
import { Token } from '../scene/tree/services.ts'
import type { ModuleLevel } from './levels.ts'

declare const ENTRY_TYPE: unique symbol

/** Names one kind of thing that modules can add to a game. Each game has its own entries. */
export class Registry<T> {
  declare readonly [ENTRY_TYPE]?: T
  /** What an entry is, for error messages. */
  readonly kind: string
  /** The level at which entries are registered. */
  readonly level: ModuleLevel

  constructor(kind: string, level: ModuleLevel) {
    this.kind = kind
    this.level = level
  }
}

/** Reads one game's registries, for code that has only its tree. */
export const REGISTRIES: Token<<T>(registry: Registry<T>) => ReadonlyMap<string, T>> = /* @__PURE__ */ new Token(
  'registries',
)

/** Node classes, under names that survive minification. */
export const NodeClasses: Registry<NodeClass> = /* @__PURE__ */ new Registry('node class', 'scene')

/** Nodes that the game makes once, under the root and before the first scene, with the entry's name. */
export const Autoloads: Registry<new () => Node> = /* @__PURE__ */ new Registry('autoload', 'scene')
