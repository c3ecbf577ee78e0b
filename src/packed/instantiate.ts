// Makes a scene's nodes. What can be worked out once, such as each property's setter, is kept in a plan.
import { EngineError, reasonOf } from '../errors.ts'
import { addChild } from '../scene/edits.ts'
import { notify } from '../scene/node-events.ts'
import type { Node } from '../scene/node.ts'
import { NOTIFICATION } from '../scene/notifications.ts'
import { setOwner } from '../scene/ownership.ts'
import { extrasOf, UNIQUE_NAME } from '../scene/record.ts'
import { adoptSignalFields } from '../scene/signal.ts'
import { RECORD } from '../scene/symbols.ts'
import type { GroupName } from '../scene/groups.ts'
import { connectByName, type MethodConnectOptions } from './connections.ts'
import type { PackedScene } from './packed-scene.ts'
import { requireSetter, type Setter } from './properties.ts'
import { type NodeRow, pathOfRow, type SceneState, STATE } from './state.ts'
import { copyLocal, holdsReference, isCollection, isLocal, isObject, mapValue, NodeReference } from './values.ts'

interface Assignment {
  readonly key: string
  readonly value: unknown
  /** Whether each instance needs its own copy. */
  readonly isCopied: boolean
  /** Found when the first node is made. */
  setter: Setter | null
}

const NONE: readonly never[] = []

/** A node record with its indices looked up. All steps have one shape. */
class Step {
  readonly row: NodeRow
  readonly parent: number
  readonly type: (new (options: unknown) => Node) | undefined
  readonly name: string | undefined
  readonly groups: readonly GroupName[]
  readonly early: Assignment[] = []
  /** Those that refer to nodes. */
  readonly late: Assignment[] = []
  /** Whether it needs more than a class, properties and a place at the end of its parent. */
  readonly isSpecial: boolean
  hasWarned = false

  constructor({ names, values }: SceneState, row: NodeRow) {
    const { properties = NONE } = row
    this.row = row
    this.parent = row.parent ?? -1
    this.type = row.type === undefined ? undefined : (values[row.type] as Step['type'])
    this.name = row.name === undefined ? undefined : names[row.name]
    this.groups = row.groups?.map((group) => names[group] as GroupName) ?? NONE
    this.isSpecial = [row.instance, row.path, row.options, row.owner, row.index].some((part) => part !== undefined)
    for (let i = 0; i < properties.length; i += 2) {
      const value = values[properties[i + 1]]
      const isLate = holdsReference(value)
      const isCopied = isLate || isCollection(value) || isLocal(value)
      const assignments = isLate ? this.late : this.early
      assignments.push({ key: names[properties[i]], value, isCopied, setter: null })
    }
  }
}

const plans = /* @__PURE__ */ new WeakMap<PackedScene, Step[]>()
const sources = /* @__PURE__ */ new WeakMap<Node, PackedScene>()

/** The packed scene whose `instantiate` returned this node, or null. */
export function sourceSceneOf(node: Node): PackedScene | null {
  return sources.get(node) ?? null
}

/** One call of `instantiate`. */
class Instantiation {
  readonly #state: SceneState
  readonly #steps: readonly Step[]
  /** By record. Null where the node, or one above it, was not found. */
  readonly #nodes: (Node | null)[] = []
  #locals: Map<object, object> | null = null
  /** Where the work is, for an error. */
  #row = 0
  #key = ''

  constructor(state: SceneState, steps: readonly Step[]) {
    this.#state = state
    this.#steps = steps
  }

  run(): Node {
    const steps = this.#steps
    const nodes = this.#nodes
    try {
      for (let i = 0; i < steps.length; i++) this.#make(steps[(this.#row = i)])
      for (let i = 0; i < steps.length; i++) {
        const { late } = steps[(this.#row = i)]
        if (late.length > 0 && nodes[i]) this.#assign(nodes[i]!, late)
      }
      this.#connect()
      return nodes[0]!
    } catch (cause) {
      for (const node of [nodes[this.#row], nodes[0]]) if (node && !node.isFreed) node.free()
      const what = `${this.#key && `"${this.#key}" of `}"${pathOfRow(this.#state, this.#row)}"`
      throw new EngineError('INVALID_SCENE', `Could not instantiate ${what}: ${reasonOf(cause)}`, { cause })
    }
  }

  #make(step: Step): void {
    const nodes = this.#nodes
    const parent = step.parent < 0 ? undefined : nodes[step.parent]
    let node: Node | null = null
    if (parent !== null) node = step.isSpecial ? this.#obtain(step, parent) : new step.type!(undefined)
    nodes.push(node)
    if (!node) return
    this.#assign(node, step.early)
    for (let i = 0; i < step.groups.length; i++) node.addToGroup(step.groups[i])
    if (step.name !== undefined) node.name = step.name
    if (!parent) return adoptSignalFields(node[RECORD])
    if (step.isSpecial) return this.#place(node, parent, step.row)
    const record = node[RECORD]
    addChild(parent[RECORD], record)
    if (record.state & UNIQUE_NAME) setOwner(record, nodes[0]![RECORD])
    else extrasOf(record).owner = nodes[0]![RECORD]
  }

  #obtain(step: Step, parent: Node | undefined): Node | null {
    const { values, paths } = this.#state
    const { options, instance, path, removed } = step.row
    if (step.type) return new step.type(options === undefined ? undefined : this.#copy(values[options], null))
    if (instance !== undefined) return instantiate(values[instance] as PackedScene)
    const found = parent!.getNodeOrNull(paths[path!])
    if (found && !removed) return found
    if (removed) found?.free()
    else if (!step.hasWarned) {
      step.hasWarned = true
      console.warn(`A scene refers to "${pathOfRow(this.#state, this.#row)}", which no longer exists. It is skipped.`)
    }
    return null
  }

  #place(node: Node, parent: Node, { path, index, owner = path === undefined ? 0 : undefined }: NodeRow): void {
    if (path === undefined) parent.add(node)
    if (index !== undefined) node.parent?.moveChild(node, Math.min(index, node.parent.childCount - 1))
    if (owner !== undefined) node.owner = this.#nodes[owner]
  }

  #assign(node: Node, assignments: readonly Assignment[]): void {
    for (let i = 0; i < assignments.length; i++) {
      const assignment = assignments[i]
      this.#key = assignment.key
      assignment.setter ??= requireSetter(node, assignment.key)
      assignment.setter.call(node, assignment.isCopied ? this.#copy(assignment.value, node) : assignment.value)
    }
    this.#key = ''
  }

  #copy(value: unknown, holder: Node | null): unknown {
    return mapValue(value, (leaf) => {
      if (leaf instanceof NodeReference) {
        const start = leaf.row === null ? holder : this.#nodes[leaf.row]
        return start && !leaf.path.startsWith('/') ? start.getNodeOrNull(leaf.path) : null
      }
      if (!isObject(leaf) || !isLocal(leaf)) return leaf
      const locals = (this.#locals ??= new Map<object, object>())
      if (!locals.has(leaf)) locals.set(leaf, copyLocal(leaf))
      return locals.get(leaf)
    })
  }

  #connect(): void {
    const { names, values, connections } = this.#state
    for (const { source, signal, target, method, options } of connections) {
      const [from, to] = [this.#nodes[(this.#row = source)], this.#nodes[target]]
      if (!from || !to) continue
      const settings = options === undefined ? undefined : (this.#copy(values[options], from) as MethodConnectOptions)
      connectByName(from, names[signal], to, names[method], settings)
    }
  }
}

/** Call only inside `contain`. */
export function instantiate(scene: PackedScene): Node {
  const state = scene[STATE]
  let steps = plans.get(scene)
  if (!steps) plans.set(scene, (steps = state.nodes.map((row) => new Step(state, row))))
  const root = new Instantiation(state, steps).run()
  sources.set(root, scene)
  notify(root[RECORD], NOTIFICATION.SCENE_INSTANTIATED)
  return root
}
