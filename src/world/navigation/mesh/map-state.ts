import type { Transform2D } from '../../../core/math/index.ts'
import { perTree } from '../../../core/modules/per-tree.ts'
import { globalMatrix } from '../../../core/scene/nodes/global-space.ts'
import { SLOT } from '../../../core/scene/nodes/symbols.ts'
import type { TreeCore } from '../../../core/scene/tree/tree-core.ts'
import type { NavigationMember2D } from './map-member.ts'
import type { NavigationLink2D } from './navigation-link2d.ts'
import type { NavigationRegion2D } from './navigation-region2d.ts'
import { PathFinder } from './path-finder.ts'
import { stitch, type Surface } from './stitch.ts'
import { TriangleMesh } from './triangle-mesh.ts'

/** The regions or the links of a map, each with where it was last seen. */
class Members<T extends NavigationMember2D> {
  readonly changed: () => void
  readonly #places = new Map<T, Transform2D>()

  constructor(changed: () => void) {
    this.changed = changed
  }

  add(member: T): void {
    this.#places.set(member, member.globalTransform)
    this.changed()
  }

  remove(member: T): void {
    if (this.#places.delete(member)) this.changed()
  }

  on(layers: number): T[] {
    return [...this.#places.keys()].filter((member) => member.enabled && member.navigationLayers & layers)
  }

  noticeMoves(): void {
    this.#places.forEach(this.#noticeMove)
  }

  readonly #noticeMove = ({ a, b, c, d, tx, ty }: Transform2D, member: T): void => {
    if (!member.enabled) return
    const now = globalMatrix(member[SLOT])
    if (now[0] !== a || now[1] !== b || now[2] !== c || now[3] !== d || now[4] !== tx || now[5] !== ty) this.add(member)
  }
}

function surfaceOf(region: NavigationRegion2D): Surface | [] {
  const { navigationPolygon: polygon, globalTransform: transform, travelCost, enterCost } = region
  return polygon ? { region, polygon, transform, travelCost, enterCost } : []
}

/** One tree's regions and links. What is made from them is kept, by layer mask, until they change. */
export class MapState {
  /** Goes up with every change. */
  version = 0
  edgeConnectionMargin = 1
  linkConnectionRadius = 32
  readonly regions = new Members<NavigationRegion2D>(() => {
    this.#meshes.clear()
    this.links.changed()
  })
  readonly links = new Members<NavigationLink2D>(() => {
    this.#finders.clear()
    this.version++
  })
  readonly #meshes = new Map<number, TriangleMesh>()
  readonly #finders = new Map<number, PathFinder>()
  readonly #core: TreeCore
  #checkedAt = -1

  constructor(core: TreeCore) {
    this.#core = core
  }

  /** Nothing tells a node that its parent has moved, so this looks. */
  noticeMoves(): void {
    this.regions.noticeMoves()
    this.links.noticeMoves()
  }

  /** For agents, which are many. */
  noticeMovesOncePerStep(): void {
    if (this.#checkedAt === this.#core.clock.physicsSteps) return
    this.#checkedAt = this.#core.clock.physicsSteps
    this.noticeMoves()
  }

  meshFor(layers: number): TriangleMesh {
    let mesh = this.#meshes.get(layers)
    if (mesh) return mesh
    mesh = new TriangleMesh(stitch(this.regions.on(layers).flatMap(surfaceOf), this.edgeConnectionMargin))
    this.#meshes.set(layers, mesh)
    return mesh
  }

  finderFor(layers: number): PathFinder {
    let finder = this.#finders.get(layers)
    if (finder) return finder
    finder = new PathFinder(this.meshFor(layers), this.links.on(layers), this.linkConnectionRadius)
    this.#finders.set(layers, finder)
    return finder
  }
}

export const mapOf = /* @__PURE__ */ perTree((core) => new MapState(core))
