// Finds the nodes of an instance that scripts have made, and not the scene.
import { Node } from '../../../core/scene/nodes/node.ts'
import { familyOf, type NodeRecord } from '../../../core/scene/nodes/record.ts'
import { RECORD } from '../../../core/scene/nodes/symbols.ts'
import { walkBranch } from '../../../core/scene/tree/slot-table.ts'
import type { NodeRow, SceneState } from '../state.ts'
import { writableProperty } from '../values/properties.ts'
import type { Step } from './plan.ts'

/** A generated name holds a class's, which a minifier changes. Its number stays. */
const numberIn = (name: string): string | undefined => /^@.*@(\d+)$/.exec(name)?.[1]

/** Finds the children that constructors and inner scenes make. */
export class ChildFinder {
  readonly #state: SceneState
  readonly #byNumber = new Map<Node, Map<string | undefined, Node>>()

  constructor(state: SceneState) {
    this.#state = state
  }

  find(parent: Node, { row, defaults }: Step): Node | null {
    const { names, paths } = this.#state
    const held: unknown = row.field !== undefined && Object.getOwnPropertyDescriptor(parent, names[row.field])?.value
    if (held instanceof Node && held.parent === parent && !held.owner) return held
    const path = paths[row.path!]
    const number = numberIn(path)
    if (number === undefined) return parent.getNodeOrNull(path)
    if (!this.#byNumber.has(parent)) {
      this.#byNumber.set(parent, new Map(parent.children.map((child) => [numberIn(child.name), child])))
    }
    const child = this.#byNumber.get(parent)!.get(number)
    if (child?.parent !== parent) return null
    // A later version of the script may make another class of node in this place.
    return child.name === path || defaults[0].list.every(({ key }) => writableProperty(child, key)) ? child : null
  }
}

/** Has a node that a scene made count as the one that `ready` did not, so that packing it again gives the same. */
export function standIn(node: Node, maker: Node, serial: number): void {
  const family = familyOf(maker[RECORD])
  Object.assign(node[RECORD], { addedBy: maker[RECORD], addedAs: serial })
  family.addedInSetUp = Math.max(family.addedInSetUp, serial + 1)
}

/** The nodes that an instance's `enterTree` and `ready` callbacks have added. */
export class MadeNodes {
  readonly #rows: readonly NodeRow[]
  readonly #nodes: readonly (Node | null)[]
  readonly #byMaker = new Map<NodeRecord, Map<number, Node>>()

  /** `nodes` is by record. */
  constructor(state: SceneState, nodes: readonly (Node | null)[]) {
    this.#rows = state.nodes
    this.#nodes = nodes
    walkBranch(nodes[0]![RECORD], ({ node, addedBy, addedAs }) => {
      if (!addedBy) return
      if (!this.#byMaker.has(addedBy)) this.#byMaker.set(addedBy, new Map())
      this.#byMaker.get(addedBy)!.set(addedAs, node)
    })
  }

  find({ parent, madeBy, serial, type, instance }: NodeRow): Node | null {
    const maker = this.#nodes[madeBy!]?.[RECORD]
    const node = maker && this.#byMaker.get(maker)?.get(serial!)
    if (!node || node.parent !== this.#nodes[parent!]) return null
    // With no class to check, only the count shows that `ready` has done as it did.
    return (type ?? instance) !== undefined || maker.family!.addedInSetUp === this.#rows[madeBy!].made ? node : null
  }

  /** Frees the owned ones that the original had lost, and puts the others in their places. */
  settle(steps: readonly Step[]): void {
    const nodes = this.#nodes
    const claimed = new Set(nodes)
    const owners = new Set(
      nodes.filter((_, i) => steps[i].round === 0 || (steps[i].type ?? steps[i].row.instance) !== undefined),
    )
    this.#rows.forEach(({ made }, row) => {
      const added = made !== undefined && nodes[row] ? this.#byMaker.get(nodes[row][RECORD]) : undefined
      for (const node of added?.values() ?? [])
        if (!node.isFreed && !claimed.has(node) && node.owner && owners.has(node.owner)) node.free()
    })
    const places = steps.flatMap(({ round, row: { index } }, row) =>
      round > 0 && index !== undefined && nodes[row]?.parent ? [{ node: nodes[row], index }] : [],
    )
    if (places.every(({ node, index }) => node.getIndex() === index)) return
    for (const { node } of places) node.parent!.moveChild(node, -1)
    for (const { node, index } of places.sort((a, b) => a.index - b.index)) {
      node.parent!.moveChild(node, Math.min(index, node.parent!.childCount - 1))
    }
  }
}
