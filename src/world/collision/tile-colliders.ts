import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import type { TreeCore } from '../../core/scene/tree/tree-core.ts'
import { collisionKernel } from '../../generated/world/collision/part.ts'
import type { Chunk } from '../../graphics/tilemap/cells.ts'
import { observeTiles, type TileCollision, type TileObserver } from '../../graphics/tilemap/tile-collision.ts'
import { TileCollider } from './tile-collider.ts'

/** Hears of a game's tile colliders. */
export interface TileColliderListener {
  added(collider: TileCollider): void
  edited(collider: TileCollider, chunks: Iterable<Chunk>): void
  /** Just before the kernel forgets it. */
  removed(collider: TileCollider): void
  /** A layer has stopped being solid, or is being freed after that. */
  left(node: Node2D): void
}

const byTree = /* @__PURE__ */ new WeakMap<TreeCore, TileColliders>()

/** Keeps a game's tile maps in the collision world. Edits wait for `flush`, so that many share one copy of a chunk. */
export class TileColliders implements TileObserver {
  readonly #colliders = new Map<TileCollision, TileCollider[]>()
  readonly #edits = new Map<TileCollision, Map<number, Chunk>>()
  #listener: TileColliderListener | null = null

  /** From the first call on, the game's tiles are in the world. */
  static of(core: TreeCore): TileColliders {
    let colliders = byTree.get(core)
    if (colliders) return colliders
    byTree.set(core, (colliders = new TileColliders()))
    observeTiles(core, colliders)
    return colliders
  }

  /** Sets the one listener, and tells it of the colliders that are there already. */
  listen(listener: TileColliderListener): void {
    this.#listener = listener
    for (const colliders of this.#colliders.values()) for (const collider of colliders) listener.added(collider)
  }

  /** Call before anything looks at the world. */
  flush(): void {
    if (this.#edits.size > 0) this.#copyEdits()
  }

  add(layer: TileCollision): void {
    const colliders = layer.tiles.tileSet.physicsLayers.map((_, index) => new TileCollider(layer, index))
    this.#colliders.set(layer, colliders)
    this.#edits.set(layer, new Map(layer.cells.chunks))
    for (const collider of colliders) this.#listener?.added(collider)
  }

  edit(layer: TileCollision, chunk: Chunk): void {
    let chunks = this.#edits.get(layer)
    if (!chunks) this.#edits.set(layer, (chunks = new Map()))
    chunks.set(chunk.key, chunk)
  }

  remove(layer: TileCollision): void {
    for (const collider of this.#colliders.get(layer) ?? []) {
      this.#listener?.removed(collider)
      collisionKernel().destroyCollider(collider.id)
    }
    this.#colliders.delete(layer)
    this.#edits.delete(layer)
    this.#listener?.left(layer.node)
  }

  #copyEdits(): void {
    for (const [layer, chunks] of this.#edits) {
      this.#edits.delete(layer)
      for (const collider of this.#colliders.get(layer)!) {
        collider.update(chunks.values())
        this.#listener?.edited(collider, chunks.values())
      }
    }
  }
}
