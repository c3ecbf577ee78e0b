import { NO_TINT, setQuadCount, writeCustomQuad } from '../canvas/quads.ts'
import { drawerId } from '../canvas/custom-draw.ts'
import type { TextureFrame } from '../canvas/texture-frame.ts'
import type { Rect2 } from '../math/index.ts'
import { MeshBatcher } from './batcher.ts'
import type { MeshGeometry } from './geometry.ts'

/** The meshes that have a quad, by their node's slot. */
const shown = /* @__PURE__ */ new Map<number, Mesh>()
const batcher = /* @__PURE__ */ new MeshBatcher(shown)
let lastStamp = 0

/** What one node shows through the shared batches. After changing a field, call `show` again. */
export class Mesh {
  geometry: MeshGeometry | null = null
  frame: TextureFrame | null = null
  /** Whether the picture repeats past its edges along u, and along v. Otherwise its edge is drawn out. */
  repeatsU = false
  repeatsV = false
  blend = 0
  /** Differs from every earlier stamp of any mesh when the geometry does. */
  geometryStamp = 0
  /** The same for anything that `show` takes up. */
  stamp = 0
  #stamped: MeshGeometry | null = null

  /** Has the node draw this mesh as it is now. A mesh that deforms calls this for each pose, with that pose's bounds. */
  show(slot: number, bounds?: Pick<Rect2, 'x' | 'y' | 'width' | 'height'>): void {
    const { geometry } = this
    if (!geometry) return this.hide(slot)
    this.stamp = ++lastStamp
    if (geometry !== this.#stamped) this.geometryStamp = lastStamp
    this.#stamped = geometry
    shown.set(slot, this)
    setQuadCount(slot, 1)
    writeCustomQuad(slot, 0, drawerId(batcher.draw), bounds ?? geometry.bounds, slot, 0, NO_TINT, this.blend)
  }

  /** Call when the node leaves its tree. */
  hide(slot: number): void {
    shown.delete(slot)
    setQuadCount(slot, 0)
  }

  /** Copies each vertex's x and y. It runs only for a mesh near a camera, so one that deforms can do that work here. */
  writePositions(into: Float32Array, at: number): void {
    into.set(this.geometry!.positions, at)
  }
}
