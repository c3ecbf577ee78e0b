import { checkKeys, checkNumber, invalid } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'
import { checkVector } from '../../core/math/check-vector.ts'
import { Vector2, type Vector2Like } from '../../core/math/index.ts'
import { NOT_NEGATIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { liveSlot } from '../../core/scene/nodes/item-rows.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { Signal } from '../../core/scene/scripts/signal.ts'
import { hitboxesKernel } from '../../generated/world/hitboxes/part.ts'
import { closeContactsOf, reportContacts } from './contacts.ts'
import { checkLayers, foundHitboxes, hitboxesOf, HitboxRecord } from './hitbox-record.ts'
import { hitboxStep } from './module.ts'

/** A hitbox's shape, which is a `radius` or a `size`, and any of its other properties. */
export type HitboxOptions = ({ radius: number; size?: undefined } | { size: Vector2Like; radius?: undefined }) & {
  offset?: Vector2Like
  layer?: number
  mask?: number
  enabled?: boolean
}

const OPTION_KEYS = ['radius', 'size', 'offset', 'layer', 'mask', 'enabled']
/** The radius that tells the kernel of a box. */
const BOX = -1

/** A circle or box that moves, turns and scales with a node, and lives as long as it. It is not a node itself. */
export class Hitbox {
  static {
    declareBuiltIn(this, {
      radius: NOT_NEGATIVE,
      size: { kind: 'vector', min: 0 },
      offset: 'vector',
      layer: 'integer',
      mask: 'integer',
      enabled: 'boolean',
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
  #radius: number
  #size: Vector2 | null
  #offset: Vector2

  constructor(node: Node2D, options: HitboxOptions) {
    if (!(node instanceof Node2D)) throw invalid("A hitbox's node", 'a Node2D', node)
    liveSlot(node)
    const { radius, size, offset, layer = 1, mask = 1, enabled = true } = checkKeys('Hitbox', options, OPTION_KEYS)
    if ((radius === undefined) === (size === undefined))
      throw new EngineError('INVALID_ARGUMENT', 'A hitbox takes either a radius, for a circle, or a size, for a box.')
    this.node = node
    this.#radius = radius === undefined ? BOX : checkNumber('radius', radius, 0)
    this.#size = size === undefined ? null : checkVector('size', size, 0)
    this.#offset = offset === undefined ? Vector2.ZERO : checkVector('offset', offset)
    const layerBits = checkLayers('layer', layer)
    const maskBits = checkLayers('mask', mask)

    const record = (this.#record = new HitboxRecord(this, node))
    record.layer = layerBits
    record.mask = maskBits
    record.enabled = enabled
    record.writeFilter()
    this.#writeShape()
  }

  /** In the node's pixels, or null for a box. Setting it makes a circle, which grows by the larger of two scales. */
  get radius(): number | null {
    return this.#size ? null : this.#radius
  }
  set radius(radius: number) {
    liveSlot(this.node)
    this.#radius = checkProperty(this, 'radius', radius)
    this.#size = null
    this.#writeShape()
  }

  /** The width and height in the node's pixels, or null for a circle. Setting it makes a box. */
  get size(): Vector2 | null {
    return this.#size
  }
  set size(size: Vector2Like) {
    liveSlot(this.node)
    this.#size = checkProperty(this, 'size', size)
    this.#radius = BOX
    this.#writeShape()
  }

  /** The shape's centre in the node's space. Default (0, 0). */
  get offset(): Vector2 {
    return this.#offset
  }
  set offset(offset: Vector2Like) {
    liveSlot(this.node)
    this.#offset = checkVector('offset', offset)
    this.#writeShape()
  }

  /** The layers that it is on, a bit for each of 32. Default 1. */
  get layer(): number {
    return this.#record.layer >>> 0
  }
  set layer(bits: number) {
    this.#live().layer = checkLayers('layer', bits)
    this.#record.writeFilter()
  }

  /** The layers that it notices, whatever the others' masks say. Default 1. */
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
    this.#record.writeFilter()
  }

  /** In the first physics step in which it overlaps a hitbox that its mask names, after `physicsProcess`. */
  get entered(): Signal<[other: Hitbox]> {
    const record = this.#record
    if (!record.entered) {
      record.entered = new Signal(this.node)
      this.#watch()
    }
    return record.entered
  }

  /** Once for each `entered`: in the step after they part or either drops out, or as its own node leaves the tree. */
  get exited(): Signal<[other: Hitbox]> {
    const record = this.#record
    if (!record.exited) {
      // The node's own listeners end with it, so they cannot wait for the next step.
      this.node.treeExiting.connect(() => closeContactsOf(record), this.node)
      record.exited = new Signal(this.node)
      this.#watch()
    }
    return record.exited
  }

  /** The hitboxes that it overlaps at this moment and that its mask names, oldest first. */
  getOverlaps(): Hitbox[] {
    const { id, mask } = this.#live()
    return foundHitboxes(hitboxesKernel().hitboxesOnHitbox(id, mask))
  }

  #live(): HitboxRecord {
    liveSlot(this.node)
    return this.#record
  }

  #watch(): void {
    hitboxStep.run = reportContacts
    this.#live().writeFilter()
  }

  #writeShape(): void {
    const { x, y } = this.#size ?? Vector2.ZERO
    hitboxesKernel().shapeHitbox(this.#record.id, this.#offset.x, this.#offset.y, x, y, this.#radius)
  }
}

type StoredHitbox = readonly [options: HitboxOptions, isFromSetUp: boolean]

function storedHitboxes(node: Node2D): StoredHitbox[] | undefined {
  const stored = hitboxesOf(node).map(({ hitbox, isFromSetUp }): StoredHitbox => {
    const { radius, size, offset, layer, mask, enabled } = hitbox
    return [{ ...(size ? { size } : { radius: radius! }), offset, layer, mask, enabled }, isFromSetUp]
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
