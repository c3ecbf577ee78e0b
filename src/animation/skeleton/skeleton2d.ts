import { declareBuiltIn } from '../../core/properties/table.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import type { MeshBase } from '../../graphics/meshes/mesh-base.ts'
import { MAKE_SKIN, type Skin } from '../../graphics/meshes/skinned-base.ts'
import { Bone2D, ON_BONES_CHANGED } from './bone2d.ts'
import { LiveSkin } from './live-skin.ts'

function bonesUnder(node: Node): Bone2D[] {
  return node.children.flatMap((child) => {
    if (child instanceof Skeleton2D) return []
    return child instanceof Bone2D ? [child, ...bonesUnder(child)] : bonesUnder(child)
  })
}

/** The top of a branch of `Bone2D` nodes. They bend each `Mesh2D` and `Polygon2D` whose `skeleton` names it. */
export class Skeleton2D extends Node2D {
  static {
    declareBuiltIn(this)
  }

  readonly #skins = new Set<LiveSkin>()

  constructor(options?: Options<Skeleton2D>) {
    super()
    applyOptions<Skeleton2D>(this, options)
  }

  /** Its bones, in tree order. */
  getBones(): Bone2D[] {
    return bonesUnder(this)
  }

  /** Puts every bone at its rest. */
  applyRest(): void {
    for (const bone of this.getBones()) bone.applyRest()
  }

  [MAKE_SKIN](node: MeshBase): Skin {
    return new LiveSkin(node, this, this.#skins)
  }

  [ON_BONES_CHANGED](): void {
    for (const skin of this.#skins) skin.bindAgain()
  }
}
