// A smooth edge gains a clear rim, which the shader holds one screen pixel wide at any zoom.
import type { GeometryBuilder } from './geometry-builder.ts'
import { PUSH, ROOM, SKIN_WORDS } from './geometry.ts'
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
