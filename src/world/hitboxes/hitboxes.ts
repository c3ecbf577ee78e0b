import { checkKeys, checkNumber, invalid } from '../../core/checks.ts'
import type { Rect2, Vector2Like } from '../../core/math/index.ts'
import { type Node, recordOf } from '../../core/scene/nodes/node.ts'
import { CORE } from '../../core/scene/nodes/symbols.ts'
import { SceneTree } from '../../core/scene/tree/scene-tree.ts'
import type { TreeCore } from '../../core/scene/tree/tree-core.ts'
import { hitboxesKernel } from '../../generated/world/hitboxes/part.ts'
import { boxPoints, type Outline } from '../collision/outline.ts'
import { aimProbe, POINT } from '../collision/pieces.ts'
import { checkLayers, foundHitboxes } from './hitbox-record.ts'
import type { Hitbox } from './hitbox.ts'

const ALL_LAYERS = -1

/** What `nearest` leaves out. */
export interface NearestHitboxOptions {
  /** In pixels. Default: any distance. */
  maxDistance?: number
  /** A node whose hitboxes do not count, such as the one that asks. Default none. */
  exclude?: Node | null
}

/** Finds a tree's hitboxes where they are at this moment, in global pixels. A `mask` defaults to every layer. */
export class Hitboxes {
  readonly #core: TreeCore

  private constructor(core: TreeCore) {
    this.#core = core
  }

  /** The queries for a tree. */
  static of(tree: SceneTree): Hitboxes {
    if (!(tree instanceof SceneTree)) throw invalid('The argument of Hitboxes.of', 'a tree, such as this.tree', tree)
    return new Hitboxes(tree[CORE])
  }

  /** The hitboxes that touch a circle, oldest first. A radius of 0 asks about a point. */
  inRadius({ x, y }: Vector2Like, radius: number, mask = ALL_LAYERS): Hitbox[] {
    checkNumber('The centre', x + y)
    checkNumber('radius', radius, 0)
    return this.#touching({ points: POINT[0].points, radius }, x, y, mask)
  }

  /** The hitboxes that touch a rectangle, oldest first. */
  inRect({ x, y, width, height }: Rect2, mask = ALL_LAYERS): Hitbox[] {
    checkNumber('The rectangle', x + y + width + height)
    return this.#touching({ points: boxPoints(0, 0, width, height), radius: 0 }, x, y, mask)
  }

  /** The hitbox whose shape is nearest to a point, or null. The oldest wins a tie, as among those that hold the point. */
  nearest({ x, y }: Vector2Like, mask = ALL_LAYERS, options: NearestHitboxOptions = {}): Hitbox | null {
    const { maxDistance = Infinity, exclude } = checkKeys('nearest', options, ['maxDistance', 'exclude'])
    checkNumber('The point', x + y)
    if (maxDistance !== Infinity) checkNumber('maxDistance', maxDistance, 0)
    const excluded = exclude ? recordOf(exclude).slot : 0
    const layers = checkLayers('mask', mask)
    hitboxesKernel().findNearestHitbox(aimProbe(POINT, x, y), this.#treeId, layers, maxDistance, excluded)
    return foundHitboxes()[0] ?? null
  }

  #touching(outline: Outline, x: number, y: number, mask: number): Hitbox[] {
    const layers = checkLayers('mask', mask)
    hitboxesKernel().findHitboxes(aimProbe([outline], x, y), this.#treeId, layers)
    return foundHitboxes()
  }

  /** Another game may have the id of one that has ended. */
  get #treeId(): number {
    return this.#core.destroyed ? 0 : this.#core.id
  }
}
