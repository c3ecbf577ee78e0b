import { PUSH, SKIN_WORDS, UV, UV_PUSH } from './geometry.ts'

/** A shape's vertices while it is being built. */
interface Vertices {
  readonly points: Float64Array
  readonly floats: Float32Array
  readonly sources: ArrayLike<number>
}

/** Has the texture stay where it is when the shader moves the vertices of a smooth edge. */
export function pinTexture({ points, floats, sources }: Vertices, indices: Uint32Array): void {
  for (let i = 0; i < indices.length; i += 3) {
    const origin = indices[i]
    const a = indices[i + 1]
    const b = indices[i + 2]
    const aX = points[a * 2] - points[origin * 2]
    const aY = points[a * 2 + 1] - points[origin * 2 + 1]
    const bX = points[b * 2] - points[origin * 2]
    const bY = points[b * 2 + 1] - points[origin * 2 + 1]
    const area = aX * bY - aY * bX
    if (Math.abs(area) < 1e-6) continue
    for (let corner = i; corner < i + 3; corner++) {
      const at = indices[corner] * SKIN_WORDS
      const towardA = (floats[at + PUSH] * bY - floats[at + PUSH + 1] * bX) / area
      const towardB = (aX * floats[at + PUSH + 1] - aY * floats[at + PUSH]) / area
      for (let axis = 0; axis < 2; axis++) {
        const base = floats[origin * SKIN_WORDS + UV + axis]
        floats[at + UV_PUSH + axis] =
          towardA * (floats[a * SKIN_WORDS + UV + axis] - base) + towardB * (floats[b * SKIN_WORDS + UV + axis] - base)
      }
    }
  }
  for (let vertex = 0; vertex < sources.length; vertex++) {
    const from = sources[vertex] * SKIN_WORDS + UV_PUSH
    floats[vertex * SKIN_WORDS + UV_PUSH] = floats[from]
    floats[vertex * SKIN_WORDS + UV_PUSH + 1] = floats[from + 1]
  }
}
