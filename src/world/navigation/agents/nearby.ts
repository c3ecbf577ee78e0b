// Finds what is near an agent, with nothing allocated.
import type { Vector2Like } from '../../../core/math/index.ts'
import { BoxTree, Probe } from '../mesh/box-tree.ts'
import { squaredDistance } from '../mesh/plane.ts'
import { Avoider, heeds } from './bodies.ts'

/** Things with a tree over them. */
export class Indexed<T> {
  readonly items: T[] = []
  readonly tree = new BoxTree()
  #count = 0

  clear(): void {
    // What has not been written over in the last step is gone.
    if (this.items.length > this.#count) this.items.length = this.#count
    this.#count = 0
    this.tree.clear()
  }

  add(item: T, from: Vector2Like, to: Vector2Like, margin: number): number {
    this.items[this.#count] = item
    this.tree.add(from, to, margin)
    return this.#count++
  }
}

/** The nearest few agents that one agent heeds, nearest first. */
export class Neighbors {
  readonly items: number[] = []
  count = 0
  readonly #distances: number[] = []
  readonly #agents: readonly Avoider[]
  readonly #probe = new Probe((item) => this.#visit(item))
  #agent = new Avoider()

  constructor(agents: readonly Avoider[]) {
    this.#agents = agents
  }

  find(agent: Avoider, tree: BoxTree): void {
    this.#agent = agent
    this.count = 0
    if (agent.maxNeighbors > 0) tree.search(this.#probe.aim(agent.position, agent.neighborDistance))
  }

  #visit(item: number): void {
    const agent = this.#agent
    const other = this.#agents[item]
    if (other === agent || !heeds(agent, other)) return
    const { items } = this
    const distances = this.#distances
    const apart = squaredDistance(agent.position, other.position)
    let at = this.count < agent.maxNeighbors ? this.count++ : this.count - 1
    for (; at > 0 && distances[at - 1] > apart; at--) {
      items[at] = items[at - 1]
      distances[at] = distances[at - 1]
    }
    items[at] = item
    distances[at] = apart
    if (this.count === agent.maxNeighbors) this.#probe.rangeSquared = distances[this.count - 1]
  }
}
