import { packColor } from '../../core/math/color.ts'
import { lerp, type Rect2, type Transform2D, type Vector2Like } from '../../core/math/index.ts'
import { rectFromEdges } from '../../core/math/rect2.ts'
import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import type { DataTexture } from '../../graphics/draw-lists/custom-draw.ts'
import { blendBones } from '../../graphics/meshes/influences.ts'
import { MeshArrays, MOST_MESHES } from '../../graphics/meshes/mesh-arrays.ts'
import { BONE_TRANSFORMS, SkinnedBase } from '../../graphics/meshes/skinned-base.ts'
import type { TexturePage } from '../../resources/textures/texture-page.ts'
import { EMPTY_BOX, stretchBox } from './box.ts'
import { cannotBake, type Part, partsOf } from './parts.ts'
import { holdsPoint } from '../../graphics/meshes/geometry.ts'

/** The side of a texture that every GPU allows. */
const SIDE = 2048
/** A vertex in one frame is two texels: how it is turned; then x, y, its red, green and blue as one number, and alpha. */
const POSE_WORDS = 8
const X = 4
const Y = 5
const ALPHA = 7
const MOST_POSES = (SIDE * SIDE * 4) / POSE_WORDS

/** All of a part that is the same in every frame, as numbers. */
function appearanceOf({ mesh: { geometry, frame, repeatsU, repeatsV } }: Part): number[] {
  const { x = 0, y = 0, width = 0, height = 0 } = frame?.texels ?? {}
  const picture = [frame?.page.id ?? 0, x, y, width, height, Number(repeatsU), Number(repeatsV)]
  return [...picture, ...geometry!.skins, ...geometry!.indices]
}

const bonesOf = ({ node }: Part): Transform2D[] | null => (node instanceof SkinnedBase ? node[BONE_TRANSFORMS]() : null)

/** A model's parts as one mesh, and where its vertices are in each frame. */
export class Bake {
  readonly arrays: MeshArrays = new MeshArrays()
  readonly poses: DataTexture
  readonly page: TexturePage | null = null
  readonly vertexCount: number = 0
  readonly indexCount: number = 0
  readonly #appearances: number[][]
  readonly #box = Float64Array.from(EMPTY_BOX)
  #at = 0

  constructor(model: Node2D, frames: number) {
    const parts = partsOf(model)
    if (parts.length === 0 || parts.length > MOST_MESHES)
      throw cannotBake(model, `it has ${parts.length} nodes that draw, and needs from 1 to ${MOST_MESHES}`)
    for (const [index, { node, mesh }] of parts.entries()) {
      this.page ??= mesh.frame?.page ?? null
      if (mesh.frame && mesh.frame.page !== this.page)
        throw cannotBake(node, "its texture is on another image than an earlier part's. Put them in one atlas")
      this.arrays.writeGeometry(index, mesh.geometry!, this.vertexCount, this.indexCount)
      this.arrays.writeFrame(index, mesh)
      this.vertexCount += mesh.geometry!.positions.length / 2
      this.indexCount += mesh.geometry!.indices.length
    }
    const poses = frames * this.vertexCount
    if (poses > MOST_POSES)
      throw cannotBake(model, `${frames} frames of ${this.vertexCount} vertices are more than ${MOST_POSES} in all`)
    const rows = Math.ceil((poses * POSE_WORDS) / (SIDE * 4))
    this.poses = { array: new Float32Array(rows * SIDE * 4), version: 0, width: SIDE }
    this.#appearances = parts.map(appearanceOf)
  }

  /** The box around every frame. */
  get bounds(): Rect2 {
    const [left, top, right, bottom] = this.#box
    return rectFromEdges(left, top, right, bottom)
  }

  /** Whether a triangle that shows holds a point, at a frame that may lie between two. */
  covers(frame: number, point: Vector2Like): boolean {
    const { vertexCount, indexCount, poses } = this
    const before = Math.floor(frame)
    const read = (vertex: number, word: number): number => {
      const wordIn = (whole: number): number => poses.array[(whole * vertexCount + vertex) * POSE_WORDS + word]
      return lerp(wordIn(before), wordIn(Math.ceil(frame)), frame - before)
    }
    // The triangles of a hidden part keep NaN corners, and so hold nothing.
    const positions = new Float64Array(vertexCount * 2).fill(NaN)
    for (let vertex = 0; vertex < vertexCount; vertex++)
      if (read(vertex, ALPHA) > 0) positions.set([read(vertex, X), read(vertex, Y)], vertex * 2)
    return holdsPoint(positions, this.arrays.indices.array.subarray(0, indexCount), point)
  }

  /** Has a model's bones take their rests, and checks them, before a clip moves them. */
  static prepare(model: Node2D): void {
    partsOf(model).forEach(bonesOf)
  }

  /** Adds a model's present pose as the next frame. */
  addFrame(model: Node2D, clip: string): void {
    const parts = partsOf(model)
    if (parts.length !== this.#appearances.length) throw cannotBake(model, `"${clip}" changes the number of its parts`)
    parts.forEach((part, index) => {
      const appearance = appearanceOf(part)
      const first = this.#appearances[index]
      if (appearance.length !== first.length || appearance.some((word, i) => word !== first[i]))
        throw cannotBake(part.node, `"${clip}" changes its picture, triangles, color or place in the draw order`)
      this.#addPart(part)
    })
  }

  #addPart(part: Part): void {
    const { geometry, shape } = part.mesh
    const { positions } = shape!
    const bones = bonesOf(part)
    const place = part.node.globalTransform
    const color = packColor(part.color)
    for (let vertex = 0; vertex < positions.length / 2; vertex++, this.#at += POSE_WORDS) {
      const bend = bones ? place.mul(blendBones(geometry!.influences!, vertex, bones)) : place
      const { x, y } = bend.apply({ x: positions[vertex * 2], y: positions[vertex * 2 + 1] })
      this.poses.array.set([bend.a, bend.b, bend.c, bend.d, x, y, color & 0xffffff, (color >>> 24) / 255], this.#at)
      stretchBox(this.#box, 0, x, y)
    }
  }
}
