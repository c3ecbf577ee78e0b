// A smooth edge gains a clear rim, which the shader holds one screen pixel wide at any zoom.
import type { GeometryBuilder } from './geometry-builder.ts'
import { PUSH, ROOM, SKIN_WORDS, UV, UV_PUSH } from './geometry.ts'
import { GrowingArray } from './growing-array.ts'

/** Keeps the rim of a needle-sharp corner short. */
const LONGEST_PUSH = 3

const edgeNormals = /* @__PURE__ */ new GrowingArray(Float64Array, 2)

/** Says what half the shape's thickness is at a vertex that `smoothEdge` will get. */
export function setRoom(builder: GeometryBuilder, vertex: number, room: number): void {
  builder.floats[vertex * SKIN_WORDS + ROOM] = room
}

/** Smooths a loop of vertices that has the shape on its right-hand side, on screen. */
export function smoothEdge(builder: GeometryBuilder, loop: readonly number[]): void {
  const count = loop.length
  const normals = normalsOf(builder.points, loop)
  const firstRim = builder.vertexCount
  // Vertices that coincide take the normals of the nearest edges that have a length.
  const isEmpty = (edge: number): boolean => normals[edge * 2] === 0 && normals[edge * 2 + 1] === 0
  let before = count - 1
  while (before > 0 && isEmpty(before)) before--
  for (let i = 0, ahead = 0; i < count; i++) {
    for (ahead = Math.max(ahead, i); ahead < count * 2 && isEmpty(ahead % count);) ahead++
    const after = ahead % count
    const x = normals[before * 2] + normals[after * 2]
    const y = normals[before * 2 + 1] + normals[after * 2 + 1]
    const bend = 1 + normals[before * 2] * normals[after * 2] + normals[before * 2 + 1] * normals[after * 2 + 1]
    const shrink = Math.max(bend, 1e-6, Math.sqrt(x * x + y * y) / LONGEST_PUSH)
    if (after === i) before = i
    const next = (i + 1) % count
    addRim(builder, loop[i], x / shrink, y / shrink)
    builder.triangle(loop[i], firstRim + i, loop[next])
    builder.triangle(firstRim + i, firstRim + next, loop[next])
  }
}

/** The outward x and y of the edge that leaves each vertex, or zeros for one with no length. */
function normalsOf(points: Float64Array, loop: readonly number[]): Float64Array {
  const normals = edgeNormals.edit(loop.length)
  for (let i = 0; i < loop.length; i++) {
    const to = loop[(i + 1) % loop.length] * 2
    const x = points[to] - points[loop[i] * 2]
    const y = points[to + 1] - points[loop[i] * 2 + 1]
    const length = Math.sqrt(x * x + y * y) || 1
    normals[i * 2] = y / length
    normals[i * 2 + 1] = -x / length
  }
  return normals
}

function addRim(builder: GeometryBuilder, inner: number, pushX: number, pushY: number): void {
  const from = inner * SKIN_WORDS
  const to = builder.rimVertex(inner) * SKIN_WORDS
  const { floats } = builder
  floats[to + PUSH] = floats[from + PUSH] = pushX
  floats[to + PUSH + 1] = floats[from + PUSH + 1] = pushY
  floats[to + ROOM] = -1 - floats[from + ROOM]
}

/** Has the texture stay where it is when the shader moves the vertices of a smooth edge. */
export function pinTexture({ points, floats, sources }: GeometryBuilder, indices: Uint32Array): void {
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
