import { Color, Rect2, Transform2D, Vector2 } from '../math/index.ts'
import type { SceneState } from './state.ts'

export const FORMAT = 'ironbark-scene'
export const VERSION = 1

/** Tagged values that are a list of numbers, in the order of their constructors' parameters. */
export const MATH_TYPES = { Vector2, Color, Rect2, Transform2D }
export const ARRAY_TYPES = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
}

/** Something that values share. It refers only to resources before it. */
export type ResourceJson =
  | { asset: string; path: string; options?: unknown }
  | { type: string; arguments: unknown[]; local?: boolean }
  | { scene: SceneState }

/** A packed scene as plain data, ready for `JSON.stringify`. */
export interface SceneJson extends SceneState {
  readonly format: typeof FORMAT
  readonly version: typeof VERSION
  readonly resources: readonly ResourceJson[]
}
