import { checkNumber, invalid } from '../../core/checks.ts'
import { Transform2D } from '../../core/math/index.ts'

/** For each bone, by its path from the skeleton, how strongly it pulls each vertex. */
export type BoneWeights = Readonly<Record<string, readonly number[]>>

export const MOST_BONES_A_VERTEX = 4
/** A vertex's row: four indices into `paths`, then their weights, which add up to 1 or are all 0. */
export const INFLUENCE_WORDS = MOST_BONES_A_VERTEX * 2
/** A weight this far below a vertex's largest moves nothing, and might round to 0. */
const LEAST_SHARE = 1e-9

/** Which bones move each vertex of a geometry. */
export interface Influences {
  /** Only the bones that move some vertex. */
  readonly paths: readonly string[]
  readonly rows: Float32Array
}

/** A frozen copy. */
export function checkBoneWeights(bones: BoneWeights): BoneWeights {
  if (typeof bones !== 'object' || bones === null || Array.isArray(bones))
    throw invalid('bones', "an object of weights by bone's path", bones)
  const entries = Object.entries(bones).map(([path, weights]) => {
    if (!Array.isArray(weights)) throw invalid(`The weights of "${path}"`, 'an array of numbers', weights)
    const each = `Each weight of "${path}"`
    return [path, Object.freeze(Array.from(weights, (weight: number) => checkNumber(each, weight, 0)))] as const
  })
  return Object.freeze(Object.fromEntries(entries))
}

/** Keeps each vertex's strongest bones. `sources` comes from the builder. Null if no bone pulls any vertex. */
export function influencesOf(bones: BoneWeights, sources: Uint32Array): Influences | null {
  const entries = Object.entries(bones)
  if (entries.length === 0) return null
  const indices = new Map<string, number>()
  const rows = new Float32Array(sources.length * INFLUENCE_WORDS)
  sources.forEach((source, vertex) => {
    const strongest = entries
      .filter(([, weights]) => weights[source] > 0)
      .sort(([, a], [, b]) => b[source] - a[source])
      .slice(0, MOST_BONES_A_VERTEX)
      .filter(([, weights], _, [[, most]]) => weights[source] >= most[source] * LEAST_SHARE)
    const total = strongest.reduce((sum, [, weights]) => sum + weights[source], 0)
    strongest.forEach(([path, weights], i) => {
      if (!indices.has(path)) indices.set(path, indices.size)
      rows[vertex * INFLUENCE_WORDS + i] = indices.get(path)!
      rows[vertex * INFLUENCE_WORDS + MOST_BONES_A_VERTEX + i] = weights[source] / total
    })
  })
  return indices.size > 0 ? { paths: [...indices.keys()], rows } : null
}

/** What moves one vertex: the weighted mean of its bones' transforms, as the shader takes it. */
export function blendBones({ rows }: Influences, vertex: number, bones: readonly Transform2D[]): Transform2D {
  let [a, b, c, d, tx, ty] = [1, 0, 0, 1, 0, 0]
  for (let at = vertex * INFLUENCE_WORDS, end = at + MOST_BONES_A_VERTEX; at < end; at++) {
    const bone = bones[rows[at]]
    const weight = rows[at + MOST_BONES_A_VERTEX]
    a += (bone.a - 1) * weight
    b += bone.b * weight
    c += bone.c * weight
    d += (bone.d - 1) * weight
    tx += bone.tx * weight
    ty += bone.ty * weight
  }
  return new Transform2D(a, b, c, d, tx, ty)
}
