import { lerp, type Vector2Like } from '../../core/math/index.ts'
import { boundsOf, COLOR, type MeshGeometry, SKIN_WORDS, UV, UV_PUSH } from './geometry.ts'
import { GrowingArray } from './growing-array.ts'
import type { Influences } from './influences.ts'
import { pinTexture } from './pin-texture.ts'

/** A builder that has grown past this many vertices is not kept for the next shape. */
const MOST_KEPT = 65536

/** Finished builders. A script's `draw` may cause another node's, so more than one can be at work. */
const spares: GeometryBuilder[] = []

/** Collects vertices and triangles, in arrays that serve one shape after another. */
export class GeometryBuilder {
  readonly #points = new GrowingArray(Float64Array, 2)
  readonly #skins = new GrowingArray(Int32Array, SKIN_WORDS)
  readonly #sources = new GrowingArray(Uint32Array, 1)
  readonly #indices = new GrowingArray(Uint32Array, 1)
  #floats = new Float32Array(0)
  #vertexCount = 0
  #indexCount = 0
  #rimCount = 0
  #betweenCount = 0
  #hasUvs = false

  /** An empty builder, until `finish`. */
  static start(): GeometryBuilder {
    const builder = spares.pop() ?? new GeometryBuilder()
    builder.#vertexCount = builder.#indexCount = builder.#rimCount = builder.#betweenCount = 0
    builder.#hasUvs = false
    return builder
  }

  get vertexCount(): number {
    return this.#vertexCount
  }

  /** The x and y of each vertex. A new vertex may replace the array. */
  get points(): Float64Array {
    return this.#points.array
  }

  /** Each vertex's row of `MeshGeometry.skins`, as floats. A new vertex may replace the array. */
  get floats(): Float32Array {
    return this.#floats
  }

  /** For each vertex so far, the one that it must move with: itself, or the nearest one that it was made from. */
  get sources(): Uint32Array {
    return this.#sources.array.subarray(0, this.#vertexCount)
  }

  /** Returns the vertex's index. `color` comes from `packColor`. */
  vertex({ x, y }: Vector2Like, color: number, u = 0, v = 0): number {
    return this.vertexAt(x, y, color, u, v)
  }

  vertexAt(x: number, y: number, color: number, u: number, v: number): number {
    const vertex = this.#vertexCount++
    if (vertex === this.#sources.array.length) this.#grow()
    const { points, floats } = this
    const at = vertex * SKIN_WORDS
    this.#hasUvs ||= u !== 0 || v !== 0
    points[vertex * 2] = x
    points[vertex * 2 + 1] = y
    floats[at + UV] = u
    floats[at + UV + 1] = v
    for (let word = UV_PUSH; word < COLOR; word++) floats[at + word] = 0
    this.#skins.array[at + COLOR] = color
    return (this.#sources.array[vertex] = vertex)
  }

  /** A blend of two vertices, `along` the way from one to the other. Returns its index. */
  vertexBetween(from: number, to: number, along: number): number {
    const blend = (array: ArrayLike<number>, stride: number, at: number): number =>
      lerp(array[from * stride + at], array[to * stride + at], along)
    const [x, y] = [0, 1].map((axis) => blend(this.points, 2, axis))
    const [u, v] = [0, 1].map((axis) => blend(this.floats, SKIN_WORDS, UV + axis))
    const bytes = new Uint8Array(this.#skins.array.buffer)
    const channels = Uint8Array.from([0, 1, 2, 3], (i) => Math.round(blend(bytes, SKIN_WORDS * 4, COLOR * 4 + i)))
    const vertex = this.vertexAt(x, y, new Int32Array(channels.buffer)[0], u, v)
    this.#sources.array[vertex] = along < 0.5 ? from : to
    this.#betweenCount++
    return vertex
  }

  /** A clear copy of a vertex, for the rim of a smooth edge. Returns its index. */
  rimVertex(inner: number): number {
    const { points, floats } = this
    const uv = inner * SKIN_WORDS + UV
    const rim = this.vertexAt(points[inner * 2], points[inner * 2 + 1], 0, floats[uv], floats[uv + 1])
    this.#sources.array[rim] = this.#sources.array[inner]
    this.#rimCount++
    return rim
  }

  triangle(a: number, b: number, c: number): void {
    const at = this.#indexCount
    const indices = this.#indices.edit((this.#indexCount += 3))
    indices[at] = a
    indices[at + 1] = b
    indices[at + 2] = c
  }

  /** Null if there are no triangles. It takes over the memory of `replaced`, which nothing may read again. */
  finish(replaced: MeshGeometry | null = null, influences: Influences | null = null): MeshGeometry | null {
    const vertices = this.#vertexCount
    if (vertices <= MOST_KEPT) spares.push(this)
    if (this.#indexCount === 0) return null
    const corners = this.#indices.array.subarray(0, this.#indexCount)
    if (this.#hasUvs && this.#rimCount > 0) pinTexture(this, corners)
    const bytes = (vertices * (2 + SKIN_WORDS) + this.#indexCount) * 4
    let buffer = replaced?.positions.buffer
    if (!buffer || buffer.byteLength < bytes || buffer.byteLength > bytes * 4)
      buffer = new ArrayBuffer(buffer ? bytes * 2 : bytes)
    const positions = new Float32Array(buffer, 0, vertices * 2)
    const skins = new Int32Array(buffer, positions.byteLength, vertices * SKIN_WORDS)
    const indices = new Uint32Array(buffer, positions.byteLength + skins.byteLength, this.#indexCount)
    positions.set(this.points.subarray(0, positions.length))
    skins.set(this.#skins.array.subarray(0, skins.length))
    indices.set(corners)
    return {
      positions,
      skins,
      indices,
      bounds: boundsOf(positions),
      ownVertices: vertices - this.#rimCount - this.#betweenCount,
      influences,
    }
  }

  #grow(): void {
    const capacity = this.#sources.edit(this.#vertexCount).length
    this.#points.edit(capacity)
    this.#floats = new Float32Array(this.#skins.edit(capacity).buffer)
  }
}
