import { drawerId } from '../draw-lists/custom-draw.ts'
import { NO_TINT, setQuadCount, writeCustomQuad } from '../draw-lists/quads.ts'
import { MeshBatcher } from './batcher.ts'
import type { Mesh } from './mesh.ts'

/** The meshes that have a quad, by their node's slot. */
const shown = /* @__PURE__ */ new Map<number, Mesh>()
const batcher = /* @__PURE__ */ new MeshBatcher(shown)
let revisions = 0

/** Has a node draw a mesh as it is now. */
export function showMesh(slot: number, mesh: Mesh): void {
  const { shape } = mesh
  if (!shape) return hideMesh(slot)
  shown.set(slot, mesh)
  mesh.revision = ++revisions
  setQuadCount(slot, 1)
  writeCustomQuad(slot, 0, drawerId(batcher.draw), shape.bounds, slot, 0, NO_TINT, mesh.blend)
}

/** Call when the node leaves its tree. */
export function hideMesh(slot: number): void {
  shown.delete(slot)
  setQuadCount(slot, 0)
}
