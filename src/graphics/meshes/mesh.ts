import type { Rect2 } from '../../core/math/index.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import { drawerId } from '../draw-lists/custom-draw.ts'
import { NO_TINT, setQuadCount, writeCustomQuad } from '../draw-lists/quads.ts'
import { MeshBatcher } from './batcher.ts'
import type { MeshGeometry } from './geometry.ts'

/** The meshes that have a quad, by their node's slot. */
const shown = /* @__PURE__ */ new Map<number, Mesh>()
const batcher = /* @__PURE__ */ new MeshBatcher(shown)
let revisions = 0

/** A geometry's vertices, moved by morph targets. Each change is a new object, which may take over `positions`. */
export interface Morphed {
  readonly positions: Float32Array
  readonly bounds: Rect2
}

/** The bones that bend a mesh, as they are drawn. */
export interface Pose {
  /** Writes a, b, c, d, tx and ty for each bone of the geometry's influences, in the node's space. */
  copyBones(into: Float32Array, at: number): void
}

/** What one node shows through the shared batches. After changing a field, call `show` again. */
export class Mesh {
  geometry: MeshGeometry | null = null
  morphed: Morphed | null = null
  pose: Pose | null = null
  frame: TextureFrame | null = null
  /** Whether the picture repeats past its edges along u, and along v. Otherwise its edge is drawn out. */
  repeatsU = false
  repeatsV = false
  blend = 0
  /** New with each `show`, and no other mesh's. */
  revision = 0

  /** The vertices that bones start from. */
  get shape(): Morphed | null {
    return this.morphed ?? this.geometry
  }

  /** Has the node draw this mesh as it is now. */
  show(slot: number): void {
    const { shape } = this
    if (!shape) return this.hide(slot)
    shown.set(slot, this)
    this.revision = ++revisions
    setQuadCount(slot, 1)
    writeCustomQuad(slot, 0, drawerId(batcher.draw), shape.bounds, slot, 0, NO_TINT, this.blend)
  }

  /** Call when the node leaves its tree. */
  hide(slot: number): void {
    shown.delete(slot)
    setQuadCount(slot, 0)
  }
}
