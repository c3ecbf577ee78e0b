import { checkInteger, checkKeys, invalid } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'
import { checkPoints } from '../../core/math/check-vector.ts'
import { packColor } from '../../core/math/color.ts'
import { Color, type ColorLike, Vector2, type Vector2Like } from '../../core/math/index.ts'
import { declareBuiltInResource } from '../../core/properties/resources.ts'
import { checkColors, findMisfit } from './checks.ts'
import { addTriangles } from './fill.ts'
import { GeometryBuilder } from './geometry-builder.ts'
import type { MeshGeometry } from './geometry.ts'
import { type BoneWeights, checkBoneWeights, influencesOf } from './influences.ts'

/** Gives a mesh's `BuiltMesh`, with smooth edges or without. */
export const BUILT: unique symbol = Symbol('built')

/** What a `MeshData` is made from. Every array but `triangles` has an entry for each vertex. */
export interface MeshDefinition {
  /** In the node's space, at rest. */
  vertices: readonly Vector2Like[]
  /** Three indices into `vertices` for each triangle. Later triangles lie over earlier ones. */
  triangles: readonly number[]
  /** Places on the texture, from (0, 0) at its top left to (1, 1). Default: none. */
  uv?: readonly Vector2Like[]
  /** Default: white. */
  colors?: readonly ColorLike[]
  /** For each morph target, by name, how far it moves each vertex at a weight of 1. Default: none. */
  morphs?: Readonly<Record<string, readonly Vector2Like[]>>
  /** For each bone, by its path from the skeleton, its weights. A vertex keeps its four largest. Default: none. */
  bones?: BoneWeights
}

export interface BuiltMesh {
  readonly geometry: MeshGeometry | null
  /** For each morph target in order, offsets laid out as the geometry's positions. */
  readonly offsets: readonly Float32Array[]
}

/** Immutable triangles, with their morph targets and bone weights. Any number of `Mesh2D` nodes may share one. */
export class MeshData {
  static {
    declareBuiltInResource(this)
  }

  readonly vertices: readonly Vector2[]
  readonly triangles: readonly number[]
  readonly uv: readonly Vector2[]
  readonly colors: readonly Color[]
  readonly morphs: Readonly<Record<string, readonly Vector2[]>>
  readonly bones: BoneWeights
  readonly #built: BuiltMesh[] = []

  constructor(definition: MeshDefinition) {
    checkKeys('A MeshData', definition, ['vertices', 'triangles', 'uv', 'colors', 'morphs', 'bones'])
    const { vertices, triangles, uv = [], colors = [], morphs = {}, bones = {} } = definition
    this.vertices = checkPoints('vertices', vertices)
    this.uv = checkPoints('uv', uv)
    this.colors = checkColors('colors', colors)
    this.bones = checkBoneWeights(bones)
    if (typeof morphs !== 'object' || morphs === null) throw invalid('morphs', 'an object of offsets by name', morphs)
    this.morphs = Object.freeze(
      Object.fromEntries(
        Object.entries(morphs).map(([name, offsets]) => [name, checkPoints(`the morph "${name}"`, offsets)]),
      ),
    )
    const count = vertices.length
    if (!Array.isArray(triangles)) throw invalid('triangles', 'an array of indices', triangles)
    this.triangles = Object.freeze(
      Array.from(triangles, (index: number) => checkInteger('Each index in triangles', index, 0, count - 1)),
    )
    let problem =
      findMisfit(count, { uv, colors }) ??
      findMisfit(count, morphs, 'the morph "$"') ??
      findMisfit(count, bones, 'the weights of "$"')
    if (triangles.length % 3 !== 0) problem ??= `and ${triangles.length} indices in triangles. Give three for each.`
    if (problem) throw new EngineError('INVALID_ARGUMENT', `A mesh has ${count} vertices ${problem}`)
  }

  [BUILT](smooth: boolean): BuiltMesh {
    return (this.#built[Number(smooth)] ??= this.#build(smooth))
  }

  #build(smooth: boolean): BuiltMesh {
    const builder = GeometryBuilder.start()
    this.vertices.forEach((point, i) => {
      const { x, y } = this.uv[i] ?? Vector2.ZERO
      builder.vertex(point, packColor(this.colors[i] ?? Color.WHITE), x, y)
    })
    addTriangles(builder, this.triangles, smooth)
    const { sources } = builder
    const offsets = Object.values(this.morphs).map((points) =>
      Float32Array.from({ length: sources.length * 2 }, (_, at) => points[sources[at >> 1]]?.[at % 2 ? 'y' : 'x'] ?? 0),
    )
    return { geometry: builder.finish(null, influencesOf(this.bones, sources)), offsets }
  }
}
