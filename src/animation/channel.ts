import { didYouMean } from '../checks.ts'
import type { EngineError } from '../errors.ts'
import { ALPHA_CELL, FIRST_ADDRESS, POSE_CELL, POSITION_CELL } from '../generated/animation/abi.ts'
import { reals } from '../kernel/arena.ts'
import { Color, Rect2, Vector2 } from '../math/index.ts'
import { ROTATION, SCALE_X, SCALE_Y, SKEW } from '../scene/item-rows.ts'
import { Node2D } from '../scene/node2d.ts'
import { nodeError, type NodeRecord } from '../scene/record.ts'
import { callScript } from '../scene/script-calls.ts'
import { componentsOf, type Track } from './track.ts'

declare module '../errors.ts' {
  interface ErrorCodes {
    /** An animation names a property or method that its target lacks, or has keys of the wrong kind for it. */
    TRACK_MISMATCH: true
  }
}

type Holder = Record<string, unknown>

/** The properties that the kernel writes into a `Node2D`'s rows. */
const CELLS: Record<string, number | undefined> = {
  position: POSITION_CELL,
  'position:x': POSITION_CELL,
  'position:y': POSITION_CELL + 1,
  x: POSITION_CELL,
  y: POSITION_CELL + 1,
  rotation: POSE_CELL + ROTATION,
  skew: POSE_CELL + SKEW,
  scale: POSE_CELL + SCALE_X,
  'scale:x': POSE_CELL + SCALE_X,
  'scale:y': POSE_CELL + SCALE_Y,
  alpha: ALPHA_CELL,
}

/** The engine's properties that refuse fractions. */
const WHOLE_NUMBERS = ['frame', 'hframes', 'vframes', 'zIndex', 'visibleCharacters']
const KINDS: Record<number, string> = { 1: 'numbers', 2: 'vectors', 4: 'colours' }
const MOST_COMPONENTS = 4

/** An object and its prototypes, short of what all objects share. */
function lineage(object: unknown): object[] {
  if (typeof object !== 'object' || object === null || object === Object.prototype) return []
  return [object, ...lineage(Object.getPrototypeOf(object))]
}

/** The object or prototype that defines a property. */
const definerOf = (object: unknown, key: string): object | undefined =>
  lineage(object).find((holder) => Object.hasOwn(holder, key))

const isImmutable = (value: unknown): value is object =>
  value instanceof Vector2 || value instanceof Color || value instanceof Rect2

/** The error for a property or method that `holder`, which is the node or lies within it, does not have. */
export function memberNotFound(record: NodeRecord, holder: unknown, key: string, needer: string): EngineError {
  const names = lineage(holder).flatMap((object) => Object.getOwnPropertyNames(object))
  return nodeError(record, 'TRACK_MISMATCH', `has no "${key}" for ${needer}.${didYouMean(key, names)}`)
}

/** Throws unless the track's property exists, can be set, and is of the keys' kind. */
export function checkTarget(record: NodeRecord, { path, properties, components }: Track): void {
  const needer = `the track "${path}"`
  let value: unknown = record.node
  let isReadOnly = false
  for (const key of properties) {
    const definer = key === 'constructor' ? undefined : definerOf(value, key)
    if (!definer) throw memberNotFound(record, value, key, needer)
    const { set, writable } = Object.getOwnPropertyDescriptor(definer, key)!
    if (!isImmutable(value)) isReadOnly = !set && !writable
    value = (value as Holder)[key]
  }
  if (isReadOnly) throw nodeError(record, 'TRACK_MISMATCH', `has a read-only property for ${needer}.`)
  const width = components?.[0].length
  if (width && value !== null && value !== undefined && componentsOf(value).length !== width) {
    throw nodeError(record, 'TRACK_MISMATCH', `cannot take the ${KINDS[width]} of ${needer}.`)
  }
}

/** Sets a property, or one within it. A vector, colour or rectangle on the way is replaced by a changed copy. */
function assign(holder: Holder, properties: readonly string[], depth: number, value: unknown): void {
  const key = properties[depth]
  if (depth === properties.length - 1) return void (holder[key] = value)
  const inner = holder[key]
  if (!isImmutable(inner)) return assign(inner as Holder, properties, depth + 1, value)
  const copy = Object.assign(Object.create(Object.getPrototypeOf(inner) as object) as Holder, inner)
  assign(copy, properties, depth + 1, value)
  holder[key] = copy
}

/** One property of one node, shared by the clips that animate it so that they can blend. */
export class Channel {
  readonly record: NodeRecord
  /** Where the kernel puts its value: a cell of the node's rows, or an address from which `flush` takes it. */
  readonly cell: number
  /** The weight of the clips that have been blended into it in this frame. */
  weight = 0
  readonly #properties: readonly string[]
  readonly #isWhole: boolean

  constructor(record: NodeRecord, properties: readonly string[]) {
    const isInRows = definerOf(record.node, properties[0]) === Node2D.prototype
    this.record = record
    this.cell = (isInRows ? CELLS[properties.join(':')] : undefined) ?? reals.take(MOST_COMPONENTS)
    this.#properties = properties
    this.#isWhole = WHOLE_NUMBERS.includes(properties.at(-1)!)
  }

  get needsFlush(): boolean {
    return this.cell >= FIRST_ADDRESS
  }

  get value(): unknown {
    return this.#properties.reduce<unknown>((holder, key) => (holder as Holder)[key], this.record.node)
  }

  /** Hands the kernel's result to the property's setter. Call only inside `contain`. */
  flush(width: number): void {
    const { words } = reals
    const at = this.cell
    if (width === 1) this.set(this.#isWhole ? Math.round(words[at]) : words[at])
    else if (width === 2) this.set(new Vector2(words[at], words[at + 1]))
    else this.set(new Color(words[at], words[at + 1], words[at + 2], words[at + 3]))
  }

  /** Call only inside `contain`. */
  set(value: unknown): void {
    if (this.record.slot !== 0) callScript(this.#assign, this, value)
  }

  dispose(): void {
    if (this.needsFlush) reals.release(this.cell, MOST_COMPONENTS)
  }

  #assign(value: unknown): void {
    assign(this.record.node as unknown as Holder, this.#properties, 0, value)
  }
}
