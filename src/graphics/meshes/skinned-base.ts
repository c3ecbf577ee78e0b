import { invalid } from '../../core/checks.ts'
import { type Transform2D, Vector2 } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { requestRedraw } from '../../core/scene/nodes/node-events.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { alive } from '../../core/scene/nodes/record.ts'
import { COVERS, ON_NOTIFICATION, ON_REDRAW, RECORD } from '../../core/scene/nodes/symbols.ts'
import { findByPath, notFound } from '../../core/scene/tree/paths.ts'
import { holdsPoint } from './geometry.ts'
import { blendBones } from './influences.ts'
import { MESH, MeshBase, UPDATE_MESH } from './mesh-base.ts'

/** Has a skeleton make a `Skin` for a mesh node. Only a game that has skeletons downloads the code behind it. */
export const MAKE_SKIN: unique symbol = Symbol('makeSkin')
/** The transforms that a mesh node's bones give its vertices now, or null if it has no bones. */
export const BONE_TRANSFORMS: unique symbol = Symbol('boneTransforms')

/** What ties one mesh node to its skeleton. */
export interface Skin {
  readonly skeleton: Skeleton
  /** Has the bones bend the mesh, as it is now, in each frame. Both nodes must be in a tree. */
  attach(): void
  detach(): void
  /** For each bone of the geometry's influences, what it does to a vertex now, in the mesh node's space. */
  transforms(): Transform2D[]
}

export interface Skeleton {
  [MAKE_SKIN](node: MeshBase): Skin
}

/** What the nodes that a skeleton can bend share. */
export abstract class SkinnedBase extends MeshBase {
  static {
    declareBuiltIn(this, { skeleton: 'string' })
  }

  #skeleton = ''
  #skin: Skin | null = null

  /** The path of the `Skeleton2D` whose bones bend it. Default `''`: none. */
  get skeleton(): string {
    return this.#skeleton
  }
  set skeleton(path: string) {
    if (typeof path !== 'string') throw invalid('skeleton', 'a node path', path)
    requestRedraw(this[RECORD])
    this.#skeleton = path
  }

  /** Where morphs and bones put each vertex now, in the node's space. It needs no renderer, and no tree. */
  getDeformedVertices(): Vector2[] {
    alive(this[RECORD])
    this[UPDATE_MESH]()
    return this.#deformed(this[BONE_TRANSFORMS](), this[MESH].geometry?.ownVertices ?? 0)
  }

  override [COVERS](point: Vector2): boolean {
    const { geometry, pose } = this[MESH]
    if (!geometry || !pose) return super[COVERS](point)
    const bent = this.#deformed(this.#skin!.transforms(), geometry.positions.length / 2)
    return holdsPoint(
      bent.flatMap(({ x, y }) => [x, y]),
      geometry.indices,
      point,
    )
  }

  [BONE_TRANSFORMS](): Transform2D[] | null {
    return this.#findSkeleton()?.[MAKE_SKIN](this).transforms() ?? null
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.EXIT_TREE) this.#dropSkin()
    super[ON_NOTIFICATION](what)
  }

  override [ON_REDRAW](): void {
    try {
      super[ON_REDRAW]()
      const skeleton = this.#findSkeleton()
      if (skeleton !== this.#skin?.skeleton) this.#dropSkin()
      this.#skin ??= skeleton && skeleton[MAKE_SKIN](this)
    } catch (error) {
      this.#dropSkin()
      throw error
    }
    this.#skin?.attach()
  }

  #deformed(bones: Transform2D[] | null, count: number): Vector2[] {
    const { geometry, shape } = this[MESH]
    return Array.from({ length: count }, (_, vertex) => {
      const point = new Vector2(shape!.positions[vertex * 2], shape!.positions[vertex * 2 + 1])
      return bones ? blendBones(geometry!.influences!, vertex, bones).apply(point) : point
    })
  }

  /** Null if there is nothing to bend. */
  #findSkeleton(): Skeleton | null {
    if (this.#skeleton === '') return null
    const node = findByPath(this[RECORD], this.#skeleton)?.node
    if (!node || !(MAKE_SKIN in node)) throw notFound(this[RECORD], this.#skeleton, 'Skeleton2D')
    return this[MESH].geometry?.influences ? (node as Skeleton) : null
  }

  #dropSkin(): void {
    this.#skin?.detach()
    this.#skin = null
  }
}
