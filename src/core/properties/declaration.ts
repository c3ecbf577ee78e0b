// What a class says about its properties. Options, tweens, keyframes, packed scenes and the inspector all read it.

/** What a property holds. A `'resource'` is shared by a packed scene's copies, and `'data'` is anything else. */
export type PropertyKind =
  | 'boolean'
  | 'number'
  | 'integer'
  | 'string'
  | 'vector'
  | 'color'
  | 'node'
  | 'resource'
  | 'data'

/** One property of a `T`. What a subclass leaves unsaid is as its base class declared it. */
export interface PropertyDeclaration<T> {
  /** Default: judged by the value. */
  kind?: PropertyKind
  /** The least value of a number, or of each part of a vector. Default: none. */
  min?: number
  /** The greatest, or a function that finds it. Default: none. */
  max?: number | ((target: T) => number)
  /** A bound that values must exceed, such as 0 for a zoom. Default: none. */
  above?: number
  /** The strings that it takes. Default: any. */
  choices?: readonly string[]
  /** Whether it is in radians, so that animations blend the short way round. Default false. */
  angle?: boolean
  /** Whether one number stands for both parts of a vector. Default false. */
  uniform?: boolean
  /** False for what is derived from other properties, or is not worth keeping. Default true. */
  stored?: boolean
  /** True for state that cannot be stored. While it is truthy, a packed scene lists it in `leftOut`. Default false. */
  leftOut?: boolean
  /** True for state that `ready` may restart. A copy of a readied node gets it again once it is ready. Default false. */
  afterReady?: boolean
  /** Whether the inspector passes it over. Default false, or true with `get`. */
  hidden?: boolean
  /** Reads state that is no public member, such as a `#private` field. Give its key a `#` or a `:`. */
  get?(this: void, target: T): unknown
  /** Restores what `get` returned. The value may come from a file, so check it. */
  set?(this: void, target: T, value: never): void
}

/** What only the engine's own properties can say. */
export interface BuiltInDeclaration<T> extends PropertyDeclaration<T> {
  /** Where the kernel keeps it, so that tweens and keyframes can write there without the setter. */
  cell?: number
  /** Whether the inspector lists the members of the object that it holds, in its place. */
  showsMembers?: boolean
  /** The property that it shows in degrees. */
  degreesOf?: string
  /** The objects that `set` makes or updates, so that a reference to one leads to a copy's own. */
  holds?(this: void, target: T): readonly object[]
}

type Table<T, Declaration> = {
  readonly [Key in (keyof T & string) | `${string}${'#' | ':'}${string}`]?: PropertyKind | Declaration
}

/** A class's own properties by name, each as its kind or in full. */
export type PropertyTable<T> = Table<T, PropertyDeclaration<T>>
export type BuiltInTable<T> = Table<T, BuiltInDeclaration<T>>

/** A class, whatever its constructor takes and whoever may call it. */
export interface ClassOf<T> {
  readonly prototype: T
  readonly name: string
}

// Ranges that many properties have.
export const NOT_NEGATIVE = { kind: 'number', min: 0 } as const
export const POSITIVE = { kind: 'number', above: 0 } as const
export const FRACTION = { kind: 'number', min: 0, max: 1 } as const
export const ANGLE = { kind: 'number', angle: true } as const
