import { checkKeys } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'
import { MAX_DEPTH, MAX_NODES } from '../../core/kernel/index.ts'
import { declareBuiltInResource } from '../../core/properties/resources.ts'
import type { Node, NodeClass } from '../../core/scene/nodes/node.ts'
import { MAKE_SCENE, Scene, type SceneSource } from '../../core/scene/nodes/scene.ts'
import type { Asset } from '../../resources/assets/asset.ts'
import { declareCallbackSwitches } from './callback-switches.ts'
import { instantiateAlone, sourceOf } from './instancing/instantiate.ts'
import type { LeftOut } from './left-out.ts'
import { pack } from './packing/pack.ts'
import { type SceneState, STATE } from './state.ts'
import { assetsUsedBy } from './used-assets.ts'

/** How many scenes may lie one inside another. */
const MOST_NESTED_SCENES = 100

/** For the scenes whose assets last as long as they are used: null until the first instance. */
export const newestInstances = /* @__PURE__ */ new WeakMap<PackedScene, Node | null>()

/** What `PackedScene.pack` takes. */
export interface PackOptions {
  /** Whether a root that is itself an instance stores only how it differs from its source. Default true. */
  inherit?: boolean
  /** Whether the console hears of children that are left out for want of an owner. Default true. */
  warn?: boolean
}

/** A branch of nodes as immutable data, from which any number of copies can be made. */
export class PackedScene implements SceneSource {
  static {
    declareBuiltInResource(this, { contentOf: () => null })
    declareCallbackSwitches()
  }

  readonly [STATE]: SceneState
  /** What its file, or the branch that was packed, has and it does not. */
  readonly leftOut: readonly LeftOut[]
  /** The node records that one instance goes through, with those of the scenes inside it. */
  readonly #work: number = 0
  readonly #nesting: number = 0
  #assets: readonly Asset[] | undefined

  /** Use `PackedScene.pack`, or load a file. */
  constructor(state: SceneState, leftOut: readonly LeftOut[] = []) {
    this[STATE] = state
    this.leftOut = leftOut
    const depths: number[] = []
    for (const { parent, instance } of state.nodes) {
      const inner = instance === undefined ? null : (state.values[instance] as PackedScene)
      this.#work += inner ? inner.#work : 1
      this.#nesting = Math.max(this.#nesting, inner ? inner.#nesting + 1 : 0)
      depths.push(parent === undefined ? 1 : depths[parent] + 1)
      requireWithin(depths.at(-1)!, MAX_DEPTH, 'levels')
    }
    requireWithin(this.#work, MAX_NODES, 'nodes')
    requireWithin(this.#nesting, MOST_NESTED_SCENES, 'scenes one inside another')
  }

  /** Saves `root`, the nodes that it owns and those that their constructors make. Each class is constructed anew. */
  static pack(root: Node, options: PackOptions = {}): PackedScene {
    const { inherit = true, warn = true } = checkKeys('pack', options, ['inherit', 'warn'])
    const { state, leftOut } = pack(root, inherit, warn)
    return new PackedScene(state, leftOut)
  }

  /** The assets that it uses, with its classes' `static assets`. They must be loaded before `instantiate`. */
  get assets(): readonly Asset[] {
    return (this.#assets ??= assetsUsedBy(this[STATE].values))
  }

  /** Makes the nodes, outside any tree, and returns their root. Throws if that is not of the class `type`. */
  instantiate<T extends Node = Node>(type?: NodeClass<T>): T {
    const root = instantiateAlone(this)
    if (newestInstances.has(this)) newestInstances.set(this, root)
    if (!type || root instanceof type) return root as T
    root.free()
    throw new EngineError('INVALID_SCENE', `The scene's root is a ${root.constructor.name}, not a ${type.name}.`)
  }

  [MAKE_SCENE](): Scene {
    const root = this.instantiate()
    if (root instanceof Scene) return root
    const scene = new Scene({ name: root.name || 'Scene' })
    scene.add(root)
    return scene
  }
}

/** The packed scene whose `instantiate` returned this node, or null. */
export function sourceSceneOf(node: Node): PackedScene | null {
  return sourceOf(node) as PackedScene | null
}

function requireWithin(count: number, limit: number, what: string): void {
  if (count <= limit) return
  throw new EngineError('INVALID_SCENE', `The scene has more than the limit of ${limit.toLocaleString('en')} ${what}.`)
}
