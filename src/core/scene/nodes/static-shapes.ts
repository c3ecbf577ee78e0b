// Lets a node that is not a physics node, such as a tile map, be solid. The physics module provides the shapes.
import { Token } from '../tree/services.ts'
import type { Node2D } from './node2d.ts'
import { coreOf } from './record.ts'
import { RECORD } from './symbols.ts'

/** Solid pieces in the node's own space, in pixels. They may touch, but should not overlap. Fewer are cheaper. */
export interface StaticChunk {
  /** x, y, width and height for each box. */
  boxes?: readonly number[]
  /** Polygons as x, y pairs, convex or not, in either winding. */
  outlines?: readonly (readonly number[])[]
  /** x1, y1, x2 and y2 for each edge that stops only what comes from above. */
  oneWayEdges?: readonly number[]
}

export interface StaticShapesOptions {
  /** Default 1. */
  collisionLayer?: number
  /** Default 1. */
  friction?: number
  /** Default 0. */
  bounce?: number
}

/** One node's pieces. They follow the node, are reported as the node, and have no seams, within or between chunks. */
export interface StaticShapes {
  /** Replaces the chunk with this key, or removes it. Queries see the change at once. */
  setChunk(key: number | string, chunk: StaticChunk | null): void
  /** Has `update` run once before physics next looks at any shape, so that many edits can share one `setChunk`. */
  defer(update: () => void): void
  /**
   * Takes every chunk away for good. Call it when the node leaves the tree: what touched it gets its exit at the next
   * physics step. Call it again on `PREDELETE`, so that a node that is freed before then has its exits while it lives.
   */
  dispose(): void
}

export const STATIC_SHAPES: Token<(node: Node2D, options: StaticShapesOptions) => StaticShapes> =
  /* @__PURE__ */ new Token('static shapes')

/** A new, empty set of pieces for a node inside a tree, or null if its game has no physics. A node may have several. */
export function createStaticShapes(node: Node2D, options: StaticShapesOptions = {}): StaticShapes | null {
  const { services } = coreOf(node[RECORD])
  return services.has(STATIC_SHAPES) ? services.get(STATIC_SHAPES)(node, options) : null
}
