import { Color, Rect2, Transform2D, Vector2 } from '../../../core/math/index.ts'
import type { SceneState } from '../state.ts'
import { FREED_NODE, NEW_SIGNAL, UNNAMED } from '../values/stored-values.ts'

export const FORMAT = 'ironbark-scene'
/** Version 2 has only added fields and tags, so a file of version 1 reads as it is. */
export const VERSIONS = [1, 2] as const
export const VERSION = 2

/** Tagged values that are a list of numbers, in the order of their constructors' parameters. */
export const MATH_TYPES = { Vector2, Color, Rect2, Transform2D }
export const ARRAY_TYPES = {
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
}

/** Tagged values with an empty list. */
export const MARKERS = { freed: FREED_NODE, signal: NEW_SIGNAL, unnamed: UNNAMED }

/** Something that values share. It refers only to resources before it. */
export type ResourceJson =
  | { asset: string; path: string; options?: unknown }
  | { type: string; arguments: unknown[]; local?: boolean }
  | { scene: SceneState }

/** An `ObjectRecord`. Each part is a value, and may refer to any resource or object. */
export interface ObjectJson {
  readonly type?: string
  readonly contents?: unknown
  readonly fields: unknown
  readonly home?: unknown
}

/** A packed scene as plain data, ready for `JSON.stringify`. */
export interface SceneJson extends SceneState {
  readonly format: typeof FORMAT
  readonly version: (typeof VERSIONS)[number]
  readonly resources: readonly ResourceJson[]
  readonly objects?: readonly ObjectJson[]
}
