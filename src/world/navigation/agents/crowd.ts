import { perTree } from '../../../core/modules/per-tree.ts'
import type { TreeCore } from '../../../core/scene/tree/tree-core.ts'
import { EACH_STEP } from '../module.ts'
import { Avoidance } from './avoidance.ts'
import type { NavigationAgent2D } from './navigation-agent2d.ts'
import type { NavigationObstacle2D } from './navigation-obstacle2d.ts'

/** Has an obstacle tell avoidance where it is. */
export const OBSTRUCT: unique symbol = Symbol('obstruct')

/** An agent's part in each step, in order. The first and the last may run scripts. */
export interface CrowdMember {
  decide(dt: number): void
  show(avoidance: Avoidance): void
  steer(avoidance: Avoidance): void
  act(dt: number): void
}

/** One tree's agents and obstacles. Its members are the agents that avoid things or move their parents. */
export class Crowd {
  readonly agents = new Set<NavigationAgent2D>()
  readonly obstacles = new Set<NavigationObstacle2D>()
  readonly #members = new Set<CrowdMember>()
  /** The members as a step began, since scripts may add and remove them. Null once that is out of date. */
  #stepping: CrowdMember[] | null = null
  readonly #avoidance = new Avoidance()
  readonly #core: TreeCore

  constructor(core: TreeCore) {
    this.#core = core
  }

  /** Throws if the game has no navigation module. */
  add(member: CrowdMember): void {
    this.#core.services.get(EACH_STEP).add(this.#step)
    this.#members.add(member)
    this.#stepping = null
  }

  remove(member: CrowdMember): void {
    if (this.#members.delete(member)) this.#stepping = null
  }

  readonly #step = (dt: number): void => {
    if (dt === 0) return
    const members = (this.#stepping ??= [...this.#members])
    const avoidance = this.#avoidance
    for (const member of members) member.decide(dt)
    avoidance.begin(dt)
    for (const member of members) member.show(avoidance)
    if (members.length > 0) for (const obstacle of this.obstacles) obstacle[OBSTRUCT](avoidance)
    for (const member of members) member.steer(avoidance)
    for (const member of members) member.act(dt)
  }
}

export const crowdOf = /* @__PURE__ */ perTree((core) => new Crowd(core))
