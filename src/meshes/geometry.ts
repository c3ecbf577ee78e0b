import { Rect2, type Vector2Like } from '../math/index.ts'
import type { Influences } from './influences.ts'

// A vertex's row in `MeshGeometry.skins`.
/** The texture coordinates, from 0 to 1 across the picture. */
export const UV = 0
/** How the texture coordinates change with `PUSH`. */
const UV_PUSH = 2
/** On a smooth edge, the step that moves the edge outward by one unit. Otherwise zero. */
export const PUSH = 4
/** How far the edge can move inward before it meets the opposite one. On an edge's outer rim, -1 minus that. */
const ROOM = 6
export const COLOR = 7
export const SKIN_WORDS = 8

/** Keeps the rim of a needle-sharp corner short. */
const LONGEST_PUSH = 3
/** A builder that has grown past this many vertices is not kept for the next shape. */
const MOST_KEPT = 65536

/** Triangles in a node's space. It never changes, so any number of nodes may share one. */
export interface MeshGeometry {
  /** The x and y of each vertex. */
  readonly positions: Float32Array
  /** The rest of each vertex: floats, but for the packed colour. */
  readonly skins: Int32Array
  readonly indices: Uint32Array
  readonly bounds: Rect2
  /** The vertices that come before the rims of smooth edges. */
  readonly ownVertices: number
  readonly influences: Influences | null
}

/** The box around points that are given as x and y. */
export function boundsOf(positions: Float32Array): Rect2 {
  let left = Infinity
  let top = Infinity
  let right = -Infinity
  let bottom = -Infinity
  for (let at = 0; at < positions.length; at += 2) {
    left = Math.min(left, positions[at])
    right = Math.max(right, positions[at])
    top = Math.min(top, positions[at + 1])
    bottom = Math.max(bottom, positions[at + 1])
  }
  return new Rect2(left, top, right - left, bottom - top)
}

/** An array of at least this length, with the same contents. */
function grown<T extends Float64Array | Int32Array | Uint32Array>(array: T, length: number): T {
  if (length <= array.length) return array
  const larger = new (array.constructor as new (length: number) => T)(length * 2)
  larger.set(array)
  return larger
}

/** Finished builders. A script's `draw` may cause another node's, so more than one can be at work. */
const spares: GeometryBuilder[] = []

/** Collects vertices and triangles, in arrays that serve one shape after another. */
export class GeometryBuilder {
  #points = new Float64Array(0)
  #skins = new Int32Array(0)
  /** The same memory as `#skins`. */
  #floats = new Float32Array(0)
  /** For each vertex, itself, or on the rim of a smooth edge the one that it copies. */
  #sources = new Uint32Array(0)
  #indices = new Uint32Array(0)
  #normals = new Float64Array(0)
  #vertexCount = 0
  #indexCount = 0
  #rimCount = 0
  #hasUvs = false

  /** An empty builder, until `finish`. */
  static start(): GeometryBuilder {
    const builder = spares.pop() ?? new GeometryBuilder()
    builder.#vertexCount = builder.#indexCount = builder.#rimCount = 0
    builder.#hasUvs = false
    return builder
  }

  /** For each vertex so far, the one that it must move with. */
  get sources(): Uint32Array {
    return this.#sources.subarray(0, this.#vertexCount)
  }

  /** Returns the vertex's index. `color` comes from `packColor`. */
  vertex({ x, y }: Vector2Like, color: number, u = 0, v = 0): number {
    return this.vertexAt(x, y, color, u, v)
  }

  vertexAt(x: number, y: number, color: number, u: number, v: number): number {
    const vertex = this.#vertexCount++
    if (vertex === this.#sources.length) this.#grow()
    const floats = this.#floats
    const at = vertex * SKIN_WORDS
    this.#hasUvs ||= u !== 0 || v !== 0
    this.#points[vertex * 2] = x
    this.#points[vertex * 2 + 1] = y
    floats[at + UV] = u
    floats[at + UV + 1] = v
    for (let word = UV_PUSH; word < COLOR; word++) floats[at + word] = 0
    this.#skins[at + COLOR] = color
    return (this.#sources[vertex] = vertex)
  }

  triangle(a: number, b: number, c: number): void {
    const at = this.#indexCount
    const indices = (this.#indices = grown(this.#indices, (this.#indexCount += 3)))
    indices[at] = a
    indices[at + 1] = b
    indices[at + 2] = c
  }

  /** Says what half the shape's thickness is at a vertex that `smooth` will get. */
  setRoom(vertex: number, room: number): void {
    this.#floats[vertex * SKIN_WORDS + ROOM] = room
  }

  /**
   * Smooths an edge: a loop of vertices with the shape on its right-hand side, on screen. It gains a clear rim, which
   * the shader holds one screen pixel wide at any zoom.
   */
  smooth(loop: readonly number[]): void {
    const count = loop.length
    const normals = this.#normalsOf(loop)
    const firstRim = this.#vertexCount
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
      this.#addRim(loop[i], x / shrink, y / shrink)
      this.triangle(loop[i], firstRim + i, loop[next])
      this.triangle(firstRim + i, firstRim + next, loop[next])
    }
  }

  /** Null if there are no triangles. It takes over the memory of `replaced`, which nothing may read again. */
  finish(replaced: MeshGeometry | null = null, influences: Influences | null = null): MeshGeometry | null {
    const vertices = this.#vertexCount
    if (vertices <= MOST_KEPT) spares.push(this)
    if (this.#indexCount === 0) return null
    if (this.#hasUvs && this.#rimCount > 0) this.#pinTexture()
    const bytes = (vertices * (2 + SKIN_WORDS) + this.#indexCount) * 4
    let buffer = replaced?.positions.buffer
    if (!buffer || buffer.byteLength < bytes || buffer.byteLength > bytes * 4)
      buffer = new ArrayBuffer(buffer ? bytes * 2 : bytes)
    const positions = new Float32Array(buffer, 0, vertices * 2)
    const skins = new Int32Array(buffer, positions.byteLength, vertices * SKIN_WORDS)
    const indices = new Uint32Array(buffer, positions.byteLength + skins.byteLength, this.#indexCount)
    positions.set(this.#points.subarray(0, positions.length))
    skins.set(this.#skins.subarray(0, skins.length))
    indices.set(this.#indices.subarray(0, indices.length))
    return {
      positions,
      skins,
      indices,
      bounds: boundsOf(positions),
      ownVertices: vertices - this.#rimCount,
      influences,
    }
  }

  #grow(): void {
    this.#sources = grown(this.#sources, this.#vertexCount)
    this.#points = grown(this.#points, this.#sources.length * 2)
    this.#skins = grown(this.#skins, this.#sources.length * SKIN_WORDS)
    this.#floats = new Float32Array(this.#skins.buffer)
  }

  /** The outward x and y of the edge that leaves each vertex, or zeros for one with no length. */
  #normalsOf(loop: readonly number[]): Float64Array {
    const normals = (this.#normals = grown(this.#normals, loop.length * 2))
    const points = this.#points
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

  #addRim(inner: number, pushX: number, pushY: number): void {
    const rim = this.vertexAt(this.#points[inner * 2], this.#points[inner * 2 + 1], 0, 0, 0)
    const floats = this.#floats
    const from = inner * SKIN_WORDS
    const to = rim * SKIN_WORDS
    floats[to + UV] = floats[from + UV]
    floats[to + UV + 1] = floats[from + UV + 1]
    floats[to + PUSH] = floats[from + PUSH] = pushX
    floats[to + PUSH + 1] = floats[from + PUSH + 1] = pushY
    floats[to + ROOM] = -1 - floats[from + ROOM]
    this.#sources[rim] = inner
    this.#rimCount++
  }

  /** Has the texture stay where it is when the shader moves the vertices of a smooth edge. */
  #pinTexture(): void {
    const floats = this.#floats
    const points = this.#points
    const indices = this.#indices
    for (let i = 0; i < this.#indexCount; i += 3) {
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
            towardA * (floats[a * SKIN_WORDS + UV + axis] - base) +
            towardB * (floats[b * SKIN_WORDS + UV + axis] - base)
        }
      }
    }
    for (let vertex = 0; vertex < this.#vertexCount; vertex++) {
      const from = this.#sources[vertex] * SKIN_WORDS + UV_PUSH
      floats[vertex * SKIN_WORDS + UV_PUSH] = floats[from]
      floats[vertex * SKIN_WORDS + UV_PUSH + 1] = floats[from + 1]
    }
  }
}
