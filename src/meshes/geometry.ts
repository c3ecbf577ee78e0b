import { Rect2, Vector2, type Vector2Like } from '../math/index.ts'

// A vertex's row in `MeshGeometry.skins`.
/** The texture coordinates, from 0 to 1 across the picture. */
export const UV = 0
/** How the texture coordinates change with `PUSH`. */
export const UV_PUSH = 2
/** On a smooth edge, the step that moves the edge outward by one unit. Otherwise zero. */
export const PUSH = 4
/** How far the edge can move inward before it meets the opposite one. On an edge's outer rim, -1 minus that. */
export const ROOM = 6
export const COLOR = 7
export const SKIN_WORDS = 8

/** Keeps the rim of a needle-sharp corner short. */
const LONGEST_PUSH = 3

/** Triangles in a node's space. It never changes, so any number of nodes may share one. */
export interface MeshGeometry {
  /** The x and y of each vertex. */
  readonly positions: Float32Array
  /** The rest of each vertex: floats, but for the packed colour. */
  readonly skins: Int32Array
  readonly indices: Uint32Array
  readonly bounds: Rect2
}

/** Collects vertices and triangles. */
export class GeometryBuilder {
  readonly #points: Vector2Like[] = []
  readonly #skins: number[] = []
  readonly #indices: number[] = []
  /** For each vertex on the rim of a smooth edge, the one that it copies. */
  readonly #rims: [rim: number, inner: number][] = []
  #hasUvs = false

  /** Returns the vertex's index. `color` comes from `packColor`. */
  vertex(point: Vector2Like, color: number, u = 0, v = 0): number {
    this.#hasUvs ||= u !== 0 || v !== 0
    this.#skins.push(u, v, 0, 0, 0, 0, 0, color)
    return this.#points.push(point) - 1
  }

  triangle(a: number, b: number, c: number): void {
    this.#indices.push(a, b, c)
  }

  /**
   * Smooths an edge: a loop of vertices with the shape on its right-hand side, on screen. It gains a clear rim, which
   * the shader holds one screen pixel wide at any zoom. `roomAt` gives half the shape's thickness at a vertex.
   */
  smooth(loop: readonly number[], roomAt: (vertex: number) => number): void {
    const skins = this.#skins
    const count = loop.length
    const normals = loop.map((vertex, i) =>
      Vector2.from(this.#points[vertex])
        .directionTo(this.#points[loop[(i + 1) % count]])
        .orthogonal(),
    )
    // Vertices that coincide take the normals of the nearest edges that have a length.
    const after = [...normals]
    for (let i = count * 2 - 1; i > 0; i--)
      if (isZero(normals[(i - 1) % count])) after[(i - 1) % count] = after[i % count]
    let before = Vector2.ZERO
    for (const normal of normals) if (!isZero(normal)) before = normal

    const firstRim = this.#points.length
    loop.forEach((vertex, i) => {
      const push = before
        .add(after[i])
        .div(Math.max(1 + before.dot(after[i]), 1e-6))
        .limitLength(LONGEST_PUSH)
      if (!isZero(normals[i])) before = normals[i]
      const at = vertex * SKIN_WORDS
      const rim = this.vertex(this.#points[vertex], 0, skins[at + UV], skins[at + UV + 1])
      skins[at + PUSH] = skins[rim * SKIN_WORDS + PUSH] = push.x
      skins[at + PUSH + 1] = skins[rim * SKIN_WORDS + PUSH + 1] = push.y
      skins[at + ROOM] = roomAt(vertex)
      skins[rim * SKIN_WORDS + ROOM] = -1 - skins[at + ROOM]
      this.#rims.push([rim, vertex])
      const next = (i + 1) % count
      this.#indices.push(vertex, rim, loop[next], rim, firstRim + next, loop[next])
    })
  }

  /** Null if there are no triangles. */
  finish(): MeshGeometry | null {
    if (this.#indices.length === 0) return null
    if (this.#hasUvs && this.#rims.length > 0) this.#pinTexture()
    const floats = new Float32Array(this.#skins)
    const skins = new Int32Array(floats.buffer)
    for (let at = COLOR; at < skins.length; at += SKIN_WORDS) skins[at] = this.#skins[at]
    const positions = new Float32Array(this.#points.length * 2)
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
    this.#points.forEach(({ x, y }, i) => {
      positions[i * 2] = x
      positions[i * 2 + 1] = y
      left = Math.min(left, x)
      top = Math.min(top, y)
      right = Math.max(right, x)
      bottom = Math.max(bottom, y)
    })
    const bounds = new Rect2(left, top, right - left, bottom - top)
    return { positions, skins, indices: new Uint32Array(this.#indices), bounds }
  }

  /** Has the texture stay where it is when the shader moves the vertices of a smooth edge. */
  #pinTexture(): void {
    const skins = this.#skins
    for (let i = 0; i < this.#indices.length; i += 3) {
      const corners = this.#indices.slice(i, i + 3)
      const [origin, first, second] = corners.map((vertex) => Vector2.from(this.#points[vertex]))
      const [sideA, sideB] = [first.sub(origin), second.sub(origin)]
      const area = sideA.cross(sideB)
      if (Math.abs(area) < 1e-6) continue
      const rows = corners.map((vertex) => vertex * SKIN_WORDS)
      for (const at of rows) {
        const push = new Vector2(skins[at + PUSH], skins[at + PUSH + 1])
        for (const axis of [0, 1]) {
          const [base, a, b] = rows.map((row) => skins[row + UV + axis])
          skins[at + UV_PUSH + axis] = (push.cross(sideB) * (a - base) + sideA.cross(push) * (b - base)) / area
        }
      }
    }
    for (const [rim, inner] of this.#rims) {
      for (const word of [UV_PUSH, UV_PUSH + 1]) skins[rim * SKIN_WORDS + word] = skins[inner * SKIN_WORDS + word]
    }
  }
}

function isZero({ x, y }: Vector2): boolean {
  return x === 0 && y === 0
}
