import { checkKeys, checkNumber, checkPositive, invalid } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'
import { checkVector } from '../../core/math/check-vector.ts'
import { Vector2, type Vector2Like } from '../../core/math/index.ts'
import { NOT_NEGATIVE, POSITIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { liveSlot } from '../../core/scene/nodes/item-rows.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { CORE } from '../../core/scene/nodes/symbols.ts'
import { Signal } from '../../core/scene/scripts/signal.ts'
import { scripts } from '../../core/scene/tree/slot-table.ts'
import { HITBOX_KIND, SOLID_KINDS, STAYS_ROUND } from '../../generated/world/collision/abi.ts'
import { hitboxesKernel } from '../../generated/world/hitboxes/part.ts'
import { boxPoints, type Outline } from '../collision/outline.ts'
import { addPiece } from '../collision/pieces.ts'
import { checkShape, OUTLINES, type Shape2D } from '../collision/shapes.ts'
import { TileColliders } from '../collision/tile-colliders.ts'
import { closeContactsOf } from './contacts.ts'
import { checkLayers, foundHitboxes, hitboxesOf, HitboxRecord, readFound } from './hitbox-record.ts'
import { hitboxStep } from './module.ts'
import { stepHitboxes } from './step.ts'

/** A hitbox's shape, which is a `radius`, a `size` or a `shape`, and any of its other properties. */
export type HitboxOptions = (
  | { radius: number; size?: undefined; shape?: undefined }
  | { size: Vector2Like; radius?: undefined; shape?: undefined }
  | { shape: Shape2D; radius?: undefined; size?: undefined }
) & {
  offset?: Vector2Like
  layer?: number
  mask?: number
  enabled?: boolean
  solid?: boolean
  weight?: number
}

const OPTION_KEYS = ['radius', 'size', 'shape', 'offset', 'layer', 'mask', 'enabled', 'solid', 'weight']

/** A radius, a size or a shape. */
type Form = number | Vector2 | Shape2D

function formOf({ radius, size, shape }: HitboxOptions): Form {
  if (Number(radius !== undefined) + Number(size !== undefined) + Number(shape !== undefined) !== 1) {
    const message = 'A hitbox takes one of these: a radius, for a circle, a size, for a box, or a shape.'
    throw new EngineError('INVALID_ARGUMENT', message)
  }
  if (radius !== undefined) return checkNumber('radius', radius, 0)
  return size === undefined ? checkShape(shape) : checkVector('size', size, 0)
}

function outlinesOf(form: Form, { x, y }: Vector2): Outline[] {
  if (typeof form === 'number') return [{ points: [x, y], radius: form }]
  if (form instanceof Vector2) return [{ points: boxPoints(x - form.x / 2, y - form.y / 2, form.x, form.y), radius: 0 }]
  return form[OUTLINES].map((outline) => ({ ...outline, points: outline.points.map((at, i) => at + (i & 1 ? y : x)) }))
}

/** A shape that moves, turns and scales with a node, and lives as long as it. It is not a node itself. */
export class Hitbox {
  static {
    declareBuiltIn(this, {
      radius: NOT_NEGATIVE,
      size: { kind: 'vector', min: 0 },
      shape: 'resource',
      offset: 'vector',
      layer: 'integer',
      mask: 'integer',
      enabled: 'boolean',
      solid: 'boolean',
      weight: POSITIVE,
    })
    declareBuiltIn(Node2D, {
      'node:hitboxes': {
        get: storedHitboxes,
        set: restoreHitboxes,
        holds: (node) => hitboxesOf(node).map(({ hitbox }) => hitbox),
        afterReady: true,
      },
    })
  }

  /** The node that carries it. In an `exited` listener, the other's node may have been freed. */
  readonly node: Node2D
  readonly #record: HitboxRecord
  #form: Form
  #offset: Vector2
  #weight: number

  constructor(node: Node2D, options: HitboxOptions) {
    if (!(node instanceof Node2D)) throw invalid("A hitbox's node", 'a Node2D', node)
    liveSlot(node)
    checkKeys('Hitbox', options, OPTION_KEYS)
    const { offset, layer = 1, mask = 1, enabled = true, solid = false, weight = 1 } = options
    this.node = node
    this.#form = formOf(options)
    this.#offset = offset === undefined ? Vector2.ZERO : checkVector('offset', offset)
    this.#weight = checkPositive('weight', weight)
    const layerBits = checkLayers('layer', layer)
    const maskBits = checkLayers('mask', mask)

    const record = (this.#record = new HitboxRecord(this, node))
    record.layer = layerBits
    record.mask = maskBits
    this.solid = solid
    this.enabled = enabled
    this.#addPieces()
  }

  /** In the node's pixels, or null for any other shape. Setting it makes a circle, which grows by the larger of two scales. */
  get radius(): number | null {
    return typeof this.#form === 'number' ? this.#form : null
  }
  set radius(radius: number) {
    this.#reshape(checkProperty(this, 'radius', radius), this.#offset)
  }

  /** The width and height in the node's pixels, or null for any other shape. Setting it makes a box. */
  get size(): Vector2 | null {
    return this.#form instanceof Vector2 ? this.#form : null
  }
  set size(size: Vector2Like) {
    this.#reshape(checkProperty(this, 'size', size), this.#offset)
  }

  /** Any shape that a body can have, or null for a `radius` or a `size`. */
  get shape(): Shape2D | null {
    return typeof this.#form === 'number' || this.#form instanceof Vector2 ? null : this.#form
  }
  set shape(shape: Shape2D) {
    this.#reshape(checkShape(shape), this.#offset)
  }

  /** The shape's centre in the node's space. Default (0, 0). */
  get offset(): Vector2 {
    return this.#offset
  }
  set offset(offset: Vector2Like) {
    this.#reshape(this.#form, checkVector('offset', offset))
  }

  /** The layers that it is on, a bit for each of 32. Default 1. */
  get layer(): number {
    return this.#record.layer >>> 0
  }
  set layer(bits: number) {
    this.#live().layer = checkLayers('layer', bits)
    this.#record.writeFilter()
  }

  /** The layers that it notices and, if solid, is pushed by, whatever the others' masks say. Default 1. */
  get mask(): number {
    return this.#record.mask >>> 0
  }
  set mask(bits: number) {
    this.#live().mask = checkLayers('mask', bits)
    this.#record.writeFilter()
  }

  /** Switched off, it notices nothing and is not noticed or found, from that moment. Default true. */
  get enabled(): boolean {
    return this.#record.enabled
  }
  set enabled(enabled: boolean) {
    this.#live().enabled = enabled
    hitboxesKernel().enableHitbox(this.#record.id, Boolean(enabled))
  }

  /** Whether each physics step pushes its node out of the solid hitboxes, bodies and tiles that its mask names. Default false. */
  get solid(): boolean {
    return this.#record.solid
  }
  set solid(solid: boolean) {
    const record = this.#live()
    if (solid) {
      hitboxStep.run = stepHitboxes
      hitboxesKernel().weighHitbox(record.id, this.#weight, !record.solid)
    }
    record.solid = solid
    record.writeFilter()
  }

  /** Of two solid hitboxes that push each other, one that is twice as heavy gives way half as far. Default 1. */
  get weight(): number {
    return this.#weight
  }
  set weight(weight: number) {
    const { id, solid } = this.#live()
    this.#weight = checkProperty(this, 'weight', weight)
    if (solid) hitboxesKernel().weighHitbox(id, weight, false)
  }

  /** In the first physics step in which it overlaps a hitbox that its mask names, after `physicsProcess`. */
  get entered(): Signal<[other: Hitbox]> {
    return this.#record.entered ?? this.#hear('entered')
  }

  /** Once for each `entered`: in the step after they part or either drops out, or as its own node leaves the tree. */
  get exited(): Signal<[other: Hitbox]> {
    return this.#record.exited ?? this.#hear('exited')
  }

  /** As `entered`, for a body or a tile map. */
  get bodyEntered(): Signal<[body: Node2D]> {
    return this.#record.bodyEntered ?? this.#hear('bodyEntered')
  }

  /** As `exited`, for a body or a tile map, which may have been freed. */
  get bodyExited(): Signal<[body: Node2D]> {
    return this.#record.bodyExited ?? this.#hear('bodyExited')
  }

  /** The hitboxes that it overlaps at this moment and that its mask names, oldest first. */
  getOverlaps(): Hitbox[] {
    hitboxesKernel().findOnHitbox(this.#live().id, HITBOX_KIND)
    return foundHitboxes()
  }

  /** As `getOverlaps`, for bodies and tile maps. */
  getOverlappingBodies(): Node2D[] {
    const { id } = this.#live()
    if (this.node.isInsideTree) TileColliders.of(this.node.tree[CORE]).flush()
    hitboxesKernel().findOnHitbox(id, SOLID_KINDS)
    return readFound((slot) => scripts[slot] as Node2D | undefined)
  }

  #live(): HitboxRecord {
    liveSlot(this.node)
    return this.#record
  }

  /** Makes a signal, and has the kernel search for what it reports. */
  #hear<Name extends 'entered' | 'exited' | 'bodyEntered' | 'bodyExited'>(name: Name): NonNullable<HitboxRecord[Name]> {
    const record = this.#live()
    // The node's own listeners end with it, so they cannot wait for the next step.
    if (name === 'exited' || name === 'bodyExited')
      this.node.treeExiting.connect(() => closeContactsOf(record), this.node)
    const signal = (record[name] = new Signal(this.node) as NonNullable<HitboxRecord[Name]>)
    hitboxStep.run = stepHitboxes
    record.writeFilter()
    return signal
  }

  #reshape(form: Form, offset: Vector2): void {
    hitboxesKernel().removeHitboxPieces(this.#live().id)
    this.#form = form
    this.#offset = offset
    this.#addPieces()
  }

  #addPieces(): void {
    const flags = typeof this.#form === 'number' ? STAYS_ROUND : 0
    for (const outline of outlinesOf(this.#form, this.#offset)) addPiece(this.#record.id, outline, flags)
  }
}

type StoredHitbox = readonly [options: HitboxOptions, isFromSetUp: boolean]

function storedHitboxes(node: Node2D): StoredHitbox[] | undefined {
  const stored = hitboxesOf(node).map(({ hitbox, isFromSetUp }): StoredHitbox => {
    const { radius, size, shape, offset, layer, mask, enabled, solid, weight } = hitbox
    const form = shape ? { shape } : size ? { size } : { radius: radius! }
    return [{ ...form, offset, layer, mask, enabled, solid, weight }, isFromSetUp]
  })
  return stored.length > 0 ? stored : undefined
}

/** Those that the node's script has made are changed and not replaced, so that their listeners stay. */
function restoreHitboxes(node: Node2D, stored: readonly StoredHitbox[] = []): void {
  const present = hitboxesOf(node)
  for (const [index, [options, isFromSetUp]] of stored.entries()) {
    if (isFromSetUp && !node.isNodeReady) return
    if (present[index]) Object.assign(present[index].hitbox, checkKeys('Hitbox', options, OPTION_KEYS))
    else new Hitbox(node, options)
  }
}
