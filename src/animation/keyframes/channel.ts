import { didYouMean } from '../../core/checks.ts'
import type { EngineError } from '../../core/errors.ts'
import { reals } from '../../core/kernel/arena.ts'
import { Color, Rect2, Vector2 } from '../../core/math/index.ts'
import { lineageOf, type Property, propertyOf, prototypeOf } from '../../core/properties/table.ts'
import { writeAnimated } from '../../core/properties/values.ts'
import { nodeError, type NodeRecord } from '../../core/scene/nodes/record.ts'
import { callScript } from '../../core/scene/scripts/script-calls.ts'
import { FIRST_ADDRESS } from '../../generated/animation/keyframes/abi.ts'
import { adapt, type AdaptedTrack } from './adapt.ts'
import { componentsOf, type KeyframeTrack } from './track.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** An animation names a property or method that its target lacks, or has keys of the wrong kind for it. */
    TRACK_MISMATCH: true
  }
}

type Holder = Record<string, unknown>

const KINDS: Record<number, string> = { 1: 'numbers', 2: 'vectors', 4: 'colours' }
const MOST_COMPONENTS = 4

/** An object and its prototypes, short of what all objects share. */
const lineage = (value: unknown): object[] => (typeof value === 'object' ? lineageOf(value).reverse() : [])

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

/** What a track's path leads to. */
interface Target {
  readonly property: Property | undefined
  readonly value: unknown
}

/** Throws unless the track's property exists and can be set. */
function findTarget(record: NodeRecord, { path, properties }: KeyframeTrack): Target {
  const needer = `the track "${path}"`
  let value: unknown = record.node
  let property: Property | undefined
  let isReadOnly = false
  for (const key of properties) {
    const definer = key === 'constructor' ? undefined : definerOf(value, key)
    if (!definer) throw memberNotFound(record, value, key, needer)
    const { set, writable } = Object.getOwnPropertyDescriptor(definer, key)!
    if (!isImmutable(value)) isReadOnly = !set && !writable
    property = propertyOf(value as object, key)
    value = (value as Holder)[key]
  }
  if (isReadOnly) throw nodeError(record, 'TRACK_MISMATCH', `has a read-only property for ${needer}.`)
  return { property, value }
}

/** The track as this node's property takes it. Throws if the node has none, or the keys are of another kind. */
export function fitTrack(record: NodeRecord, given: AdaptedTrack): AdaptedTrack {
  const { property, value } = findTarget(record, given.track)
  const adapted = adapt(given, property, value)
  const width = adapted.track.components?.[0].length
  if (width && value !== null && value !== undefined && componentsOf(value).length !== width) {
    throw nodeError(record, 'TRACK_MISMATCH', `cannot take the ${KINDS[width]} of the track "${given.track.path}".`)
  }
  return adapted
}

/** Sets a property, or one within it. A vector, colour or rectangle on the way is replaced by a changed copy. */
function assign(holder: Holder, properties: readonly string[], depth: number, value: unknown): void {
  const key = properties[depth]
  if (depth < properties.length - 1) {
    const inner = holder[key]
    if (!isImmutable(inner)) return assign(inner as Holder, properties, depth + 1, value)
    const copy = Object.assign(Object.create(prototypeOf(inner)) as Holder, inner)
    assign(copy, properties, depth + 1, value)
    value = copy
  }
  writeAnimated(holder, key, propertyOf(holder, key), value)
}

/** The cell of a property, or of one part of a vector. */
function cellOf(node: object, [key, part, ...deeper]: readonly string[]): number | undefined {
  const cell = propertyOf(node, key)?.cell
  return cell === undefined || deeper.length > 0 ? undefined : cell + Number(part === 'y')
}

/** One property of one node, shared by the clips that animate it so that they can blend. */
export class Channel {
  readonly record: NodeRecord
  /** Where the kernel puts its value: a cell of the node's rows, or an address from which `flush` takes it. */
  readonly cell: number
  readonly isAngle: boolean
  /** The weight of the clips that have been blended into it in this frame. */
  weight = 0
  readonly #properties: readonly string[]

  constructor(record: NodeRecord, track: KeyframeTrack) {
    this.record = record
    this.isAngle = findTarget(record, track).property?.angle ?? false
    this.cell = cellOf(record.node, track.properties) ?? reals.take(MOST_COMPONENTS)
    this.#properties = track.properties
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
    if (width === 1) this.set(words[at])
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
