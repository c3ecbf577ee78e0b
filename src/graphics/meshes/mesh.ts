import type { Rect2 } from '../../core/math/index.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import type { MeshGeometry } from './geometry.ts'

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

/** What one node shows through the shared batches. After changing a field, call `showMesh` again. */
export class Mesh {
  geometry: MeshGeometry | null = null
  morphed: Morphed | null = null
  pose: Pose | null = null
  frame: TextureFrame | null = null
  /** Whether the picture repeats past its edges along u, and along v. Otherwise its edge is drawn out. */
  repeatsU = false
  repeatsV = false
  blend = 0
  /** New with each `showMesh`, and no other mesh's. */
  revision = 0

  /** The vertices that bones start from. */
  get shape(): Morphed | null {
    return this.morphed ?? this.geometry
  }
}
