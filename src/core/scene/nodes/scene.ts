import { declareBuiltIn } from '../../properties/table.ts'
import { Token } from '../tree/services.ts'
import type { Node, NodeClass } from './node.ts'
import { Node2D } from './node2d.ts'

/** The top of a level, menu or screen. One scene is current at a time, as the root's last child. */
export class Scene extends Node2D {
  static {
    declareBuiltIn(this)
  }

  /** What the scene uses, such as `{ hero: tex('hero.png') }`. All of it is loaded before the scene is constructed. */
  static assets: Readonly<Record<string, unknown>> = {}
}

export const MAKE_SCENE: unique symbol = Symbol('makeScene')

/** A `PackedScene`, as far as a scene change needs to know it. */
export interface SceneSource {
  readonly assets: readonly object[]
  [MAKE_SCENE](): Scene
}

/** A `PackedScene`, or an asset that loads to one. */
export type SceneData = SceneSource | { readonly value: SceneSource }

/** What a game can change to. */
export type SceneLike = (new (...params: never) => Scene) | SceneData

/** What the tree's scene methods forward to. */
export interface SceneChanger {
  /** Resolves to true once the scene is current, or to false if a later request replaced it. */
  change(scene: SceneLike, params: readonly unknown[]): Promise<boolean>
  reload(): Promise<boolean>
  autoload<T extends Node>(type: NodeClass<T>): T
}

export const SCENE_CHANGER: Token<SceneChanger> = /* @__PURE__ */ new Token('scenes')
