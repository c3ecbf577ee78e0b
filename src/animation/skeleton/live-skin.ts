import { floats, reals } from '../../core/kernel/arena.ts'
import { Transform2D } from '../../core/math/index.ts'
import { requestRedraw } from '../../core/scene/nodes/node-events.ts'
import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import { coreOf, nodeError } from '../../core/scene/nodes/record.ts'
import { RECORD, SLOT } from '../../core/scene/nodes/symbols.ts'
import { findByPath, notFound } from '../../core/scene/tree/paths.ts'
import {
  BONE_ROW,
  BONE_SLOT,
  REST_BOX,
  REST_UNDO,
  REST_WORDS,
  RESULT_WORDS,
} from '../../generated/animation/skeleton/abi.ts'
import { SKIN_BIND, SKIN_BONE_COUNT, SKIN_MESH, SKIN_RESTS, SKIN_ROWS } from '../../generated/animation/skeleton/abi.ts'
import { SKIN_SKELETON, SKIN_STILL_BOX } from '../../generated/animation/skeleton/abi.ts'
import { INFLUENCE_WORDS, type Influences, MOST_BONES_A_VERTEX } from '../../graphics/meshes/influences.ts'
import { MESH, type MeshBase } from '../../graphics/meshes/mesh-base.ts'
import type { Pose } from '../../graphics/meshes/mesh.ts'
import type { Skeleton, Skin } from '../../graphics/meshes/skinned-base.ts'
import { Bone2D, skeletonOf } from './bone2d.ts'
import { EMPTY_BOX, stretchBox } from './box.ts'
import { poserOf } from './poser.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** A mesh has weights for a path that leads to no bone of its skeleton. */
    BONE_NOT_FOUND: true
  }
}

const skinLength = (bones: number): number => SKIN_RESTS + bones * REST_WORDS

const FLATTENED = /* @__PURE__ */ new Transform2D(0, 0, 0, 0)

const undoing = (transform: Transform2D): Transform2D => (transform.determinant === 0 ? FLATTENED : transform.inverse())

/** One mesh node's tie to its skeleton's bones. While bound, it has a skin in the kernel: see assembly/animation/skeleton. */
export class LiveSkin implements Skin, Pose {
  readonly skeleton: Node2D & Skeleton
  readonly #node: MeshBase
  /** The skeleton's attached skins. */
  readonly #attached: Set<LiveSkin>
  /** What the kernel's skin was made for, or null if there is none. */
  #bound: Influences | null = null
  #address = 0
  #rows = 0
  #boneCount = 0
  /** A view on the results, and the arena's words that it was cut from. */
  #results: Float32Array | null = null
  #witness: Float32Array | null = null

  constructor(node: MeshBase, skeleton: Node2D & Skeleton, attached: Set<LiveSkin>) {
    this.#node = node
    this.skeleton = skeleton
    this.#attached = attached
  }

  attach(): void {
    this.#attached.add(this)
    const { geometry, shape } = this.#node[MESH]
    if (geometry!.influences !== this.#bound) this.#bind(geometry!.influences!)
    this.#measure(shape!.positions)
  }

  detach(): void {
    this.#attached.delete(this)
    this.#unbind()
  }

  /** Lets go of the bones at once, and looks for them again before the next draw. */
  bindAgain(): void {
    this.#unbind()
    requestRedraw(this.#node[RECORD])
  }

  transforms(): Transform2D[] {
    const mesh = this.#node.globalTransform
    const toMesh = undoing(mesh)
    const bind = undoing(this.skeleton.globalTransform).mul(mesh)
    return this.#findBones(this.#node[MESH].geometry!.influences!).map((bone) =>
      toMesh.mul(bone.globalTransform).mul(undoing(bone.getSkeletonRest())).mul(bind),
    )
  }

  copyBones(into: Float32Array, at: number): void {
    const { words } = floats
    if (words !== this.#witness) {
      this.#witness = words
      const start = this.#rows + this.#boneCount * BONE_ROW
      this.#results = words.subarray(start, start + this.#boneCount * RESULT_WORDS)
    }
    into.set(this.#results!, at)
  }

  #findBones({ paths }: Influences): Bone2D[] {
    const skeleton = this.skeleton[RECORD]
    return paths.map((path) => {
      const found = findByPath(skeleton, path)
      if (found?.node instanceof Bone2D && skeletonOf(found) === skeleton) return found.node
      const reason = notFound(skeleton, path, 'Bone2D of that skeleton').message
      throw nodeError(this.#node[RECORD], 'BONE_NOT_FOUND', `has weights for a bone that is missing. ${reason}`)
    })
  }

  #bind(influences: Influences): void {
    this.#unbind()
    const bones = this.#findBones(influences)
    const skin = new Float64Array(skinLength(bones.length))
    skin[SKIN_MESH] = this.#node[SLOT]
    skin[SKIN_SKELETON] = this.skeleton[SLOT]
    skin[SKIN_BONE_COUNT] = this.#boneCount = bones.length
    skin[SKIN_ROWS] = this.#rows = floats.take(bones.length * (BONE_ROW + RESULT_WORDS))
    bones.forEach((bone, i) => {
      const { a, b, c, d, tx, ty } = undoing(bone.getSkeletonRest())
      floats.words[this.#rows + i * BONE_ROW + BONE_SLOT] = bone[SLOT]
      skin.set([a, b, c, d, tx, ty], SKIN_RESTS + i * REST_WORDS + REST_UNDO)
    })
    this.#address = reals.store(skin)
    this.#bound = influences
    this.#node[MESH].pose = this
    poserOf(coreOf(this.#node[RECORD])).add(this.#address)
  }

  #unbind(): void {
    if (!this.#bound) return
    this.#bound = this.#node[MESH].pose = this.#results = this.#witness = null
    poserOf(this.#node[RECORD].core!).remove(this.#address)
    reals.release(this.#address, skinLength(this.#boneCount))
    floats.release(this.#rows, this.#boneCount * (BONE_ROW + RESULT_WORDS))
  }

  /** Gives each bone the box around the vertices that it moves. */
  #measure(positions: Float32Array): void {
    const { words } = reals
    const { rows } = this.#bound!
    const still = this.#address + SKIN_STILL_BOX
    const boxes = this.#address + SKIN_RESTS + REST_BOX
    words.set(EMPTY_BOX, still)
    for (let bone = 0; bone < this.#boneCount; bone++) words.set(EMPTY_BOX, boxes + bone * REST_WORDS)
    for (let at = 0, row = 0; at < positions.length; at += 2, row += INFLUENCE_WORDS) {
      if (rows[row + MOST_BONES_A_VERTEX] === 0) stretchBox(words, still, positions[at], positions[at + 1])
      for (let i = row; i < row + MOST_BONES_A_VERTEX && rows[i + MOST_BONES_A_VERTEX] > 0; i++)
        stretchBox(words, boxes + rows[i] * REST_WORDS, positions[at], positions[at + 1])
    }
    // The next pose then counts as a change, and sets the bounds.
    words[this.#address + SKIN_BIND] = NaN
  }
}
