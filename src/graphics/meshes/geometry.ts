import type { Rect2, Vector2Like } from '../../core/math/index.ts'
import { rectFromEdges } from '../../core/math/rect2.ts'
import type { Influences } from './influences.ts'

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

/** Triangles in a node's space. It never changes, so any number of nodes may share one. */
export interface MeshGeometry {
  /** The x and y of each vertex. */
  readonly positions: Float32Array
  /** The rest of each vertex: floats, but for the packed colour. */
  readonly skins: Int32Array
  readonly indices: Uint32Array
  readonly bounds: Rect2
  /** The vertices that come before those of crossings, and the rims of smooth edges. */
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
  return rectFromEdges(left, top, right, bottom)
}

/** Whether a point is in, or on the edge of, any triangle that has an area. */
export function holdsPoint(positions: ArrayLike<number>, indices: Uint32Array, { x, y }: Vector2Like): boolean {
  const sideOf = (from: number, to: number): number =>
    (positions[from * 2] - x) * (positions[to * 2 + 1] - y) - (positions[from * 2 + 1] - y) * (positions[to * 2] - x)
  for (let i = 0; i < indices.length; i += 3) {
    const ab = sideOf(indices[i], indices[i + 1])
    const bc = sideOf(indices[i + 1], indices[i + 2])
    const ca = sideOf(indices[i + 2], indices[i])
    if (Math.min(ab, bc, ca) < 0 !== Math.max(ab, bc, ca) > 0) return true
  }
  return false
}
