// What can be worked out once for all of a scene's instances.
import type { Property } from '../../../core/properties/table.ts'
import type { Node } from '../../../core/scene/nodes/node.ts'
import type { GroupName } from '../../../core/scene/tree/groups.ts'
import { type NodeRow, type SceneState, STATE, type StoredScene } from '../state.ts'
import { holdsReference, isCollection, isLocal, Placeholder, UNNAMED } from '../values/stored-values.ts'

const NONE: readonly never[] = []

export interface Assignment {
  readonly key: string
  readonly value: unknown
  /** Whether each instance needs its own copy. */
  readonly isCopied: boolean
}

/** Assignments that are made together, and their properties on the class that they were last made to. */
export class Assignments {
  readonly list: Assignment[] = []
  type: unknown = null
  properties: (Property | undefined)[] = []
}

/** Those that can be made at once, and those that wait until all the nodes exist. */
type Stages = readonly [early: Assignments, linked: Assignments]

const NO_STAGES: Stages = [new Assignments(), new Assignments()]

function stagesOf({ names, values }: SceneState, pairs: readonly number[] | undefined): Stages {
  if (!pairs) return NO_STAGES
  const stages = [new Assignments(), new Assignments()] as const
  for (let i = 0; i < pairs.length; i += 2) {
    const [key, value] = [names[pairs[i]], values[pairs[i + 1]]]
    const isCopied = value instanceof Placeholder || isCollection(value) || isLocal(value)
    if (value !== UNNAMED) stages[Number(holdsReference(value))].list.push({ key, value, isCopied })
  }
  return stages
}

/** A node record with its indices looked up. All steps have one shape. */
export class Step {
  readonly row: NodeRow
  readonly parent: number
  readonly type: (new (options: unknown) => Node) | undefined
  readonly name: string | undefined
  readonly groups: readonly GroupName[]
  readonly properties: Stages
  readonly defaults: Stages
  readonly afterReady: readonly Assignments[]
  /** 0 if the node is there at once. In each later round, the `ready` of the nodes of the round before has run. */
  readonly round: number
  /** Whether it needs more than a class, properties and a place at the end of its parent. */
  readonly isSpecial: boolean
  hasWarned = false

  constructor(state: SceneState, row: NodeRow, earlier: readonly Step[], defaults: Stages) {
    const { names, values } = state
    this.row = row
    this.parent = row.parent ?? -1
    this.type = row.type === undefined ? undefined : (values[row.type] as Step['type'])
    this.name = row.name === undefined ? undefined : names[row.name]
    this.groups = row.groups?.map((group) => names[group] as GroupName) ?? NONE
    this.properties = stagesOf(state, row.properties)
    this.defaults = defaults
    this.afterReady = row.afterReady ? stagesOf(state, row.afterReady) : NONE
    const afterMaker = row.madeBy === undefined ? Number(row.removed === 'afterReady') : earlier[row.madeBy].round + 1
    this.round = Math.max(afterMaker, earlier[this.parent]?.round ?? 0)
    const specials = [row.instance, row.path, row.options, row.owner, row.index, row.madeBy]
    this.isSpecial = this.round > 0 || specials.some((part) => part !== undefined)
  }

  /** Whether the record says what this property is. */
  decides(key: string): boolean {
    return [...this.properties, ...this.defaults].some(({ list }) => list.some((each) => each.key === key))
  }
}

export class Plan {
  readonly steps: Step[] = []
  readonly lastRound: number
  /** Whether this scene has work left for when its root is ready, and whether it or a scene inside it has. */
  readonly hasOwnWait: boolean
  readonly waitsForReady: boolean
  /** Whether it has defaults for nodes that other scenes make, whose own values come first. */
  readonly needsInnerSteps: boolean

  constructor(state: SceneState) {
    const { nodes, values } = state
    const defaults = new Map<number | undefined, Stages>([[undefined, NO_STAGES]])
    for (const row of nodes) {
      if (!defaults.has(row.defaults)) defaults.set(row.defaults, stagesOf(state, values[row.defaults!] as number[]))
      this.steps.push(new Step(state, row, this.steps, defaults.get(row.defaults)!))
    }
    this.lastRound = this.steps.reduce((last, { round }) => Math.max(last, round), 0)
    const inner = nodes.filter(({ instance }) => instance !== undefined)
    this.hasOwnWait = this.steps.some(
      ({ round, row }) => round > 0 || row.afterReady || row.made !== undefined || row.wasReady,
    )
    this.waitsForReady =
      this.hasOwnWait || inner.some((row) => planOf(values[row.instance!] as StoredScene).waitsForReady)
    this.needsInnerSteps = inner.length > 0 && nodes.some((row) => row.defaults !== undefined && row.type === undefined)
  }
}

const plans = /* @__PURE__ */ new WeakMap<StoredScene, Plan>()

export function planOf(scene: StoredScene): Plan {
  let plan = plans.get(scene)
  if (!plan) plans.set(scene, (plan = new Plan(scene[STATE])))
  return plan
}
