import type { TextureFrame } from '../canvas/texture-frame.ts'
import type { MeshGeometry } from './geometry.ts'

/** What a batch reads of a `Mesh`, which documents each member. */
export interface Drawable {
  readonly geometry: MeshGeometry | null
  readonly frame: TextureFrame | null
  readonly repeatsU: boolean
  readonly repeatsV: boolean
  readonly geometryStamp: number
  readonly positionsStamp: number
  writePositions(into: Float32Array, at: number): void
}
