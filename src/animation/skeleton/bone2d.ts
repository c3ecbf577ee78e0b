import { checkNumber, invalid } from '../../core/checks.ts'
import { Transform2D } from '../../core/math/index.ts'
import { NOT_NEGATIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { alive, type NodeRecord } from '../../core/scene/nodes/record.ts'
import { ON_NOTIFICATION, RECORD } from '../../core/scene/nodes/symbols.ts'

/** Tells a skeleton that one of its bones has come, gone or got another rest. */
export const ON_BONES_CHANGED: unique symbol = Symbol('onBonesChanged')

interface BoneOwner {
  [ON_BONES_CHANGED](): void
}

/** A joint of a `Skeleton2D`. It is an ordinary node: move it from a clip or a script, and give it any children. */
export class Bone2D extends Node2D {
  static {
    declareBuiltIn(this, { rest: 'data', boneLength: NOT_NEGATIVE, boneAngle: 'number' })
  }

  #rest: Transform2D | null = null
  #length = 16
  #boneAngle = 0

  constructor(options?: Options<Bone2D>) {
    super()
    applyOptions<Bone2D>(this, options)
  }

  /** The `transform` at which it leaves meshes unbent. Default: the one that it has when it first enters a tree or this is read. */
  get rest(): Transform2D {
    return (this.#rest ??= this.transform)
  }
  set rest(rest: Transform2D) {
    if (!(rest instanceof Transform2D)) throw invalid('rest', 'a Transform2D', rest)
    checkNumber('Each number of rest', rest.a + rest.b + rest.c + rest.d + rest.tx + rest.ty)
    if (rest.determinant === 0) throw invalid('The determinant of rest', 'other than 0', 0)
    this.#rest = rest
    this.#tellSkeleton()
  }

  /** In pixels, for scripts that aim or reach. Skinning does not use it. Default 16. */
  get boneLength(): number {
    return this.#length
  }
  set boneLength(pixels: number) {
    this.#length = checkProperty(this, 'boneLength', pixels)
  }

  /** The way that it points in its own space, in radians, for scripts that aim or reach. Default 0. */
  get boneAngle(): number {
    return this.#boneAngle
  }
  set boneAngle(radians: number) {
    this.#boneAngle = checkNumber('boneAngle', radians)
  }

  /** Puts it at `rest`. */
  applyRest(): void {
    this.transform = this.rest
  }

  /** `rest` in the space of its skeleton. Other 2D nodes on the way count with their present transforms. */
  getSkeletonRest(): Transform2D {
    const skeleton = skeletonOf(this[RECORD])
    let { rest } = this
    for (let above = this[RECORD].parent; above && above !== skeleton; above = above.parent) {
      const { node } = above
      if (node instanceof Node2D) rest = (node instanceof Bone2D ? node.rest : node.transform).mul(rest)
    }
    return rest
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.ENTER_TREE) this.#rest ??= this.transform
    if (what === NOTIFICATION.ENTER_TREE || what === NOTIFICATION.EXIT_TREE) this.#tellSkeleton()
  }

  #tellSkeleton(): void {
    const skeleton = skeletonOf(this[RECORD])?.node as BoneOwner | undefined
    skeleton?.[ON_BONES_CHANGED]()
  }
}

/** The nearest skeleton above a bone. */
export function skeletonOf(bone: NodeRecord): NodeRecord | null {
  let above = alive(bone).parent
  while (above && !(ON_BONES_CHANGED in above.node)) above = above.parent
  return above
}
