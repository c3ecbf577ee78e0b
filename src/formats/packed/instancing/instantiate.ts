// Makes a scene's nodes: most at once, and the rest of its state when the root is ready.
import { EngineError, reasonOf } from '../../../core/errors.ts'
import { notify } from '../../../core/scene/nodes/node-events.ts'
import type { Node } from '../../../core/scene/nodes/node.ts'
import { NOTIFICATION } from '../../../core/scene/nodes/notifications.ts'
import { extrasOf, UNIQUE_NAME } from '../../../core/scene/nodes/record.ts'
import { RECORD } from '../../../core/scene/nodes/symbols.ts'
import { callFunction, contain } from '../../../core/scene/scripts/script-calls.ts'
import { adoptSignalFields } from '../../../core/scene/scripts/signal.ts'
import { addChild } from '../../../core/scene/tree/edits.ts'
import type { GroupName } from '../../../core/scene/tree/groups.ts'
import { keepUntilEntry } from '../../../core/scene/tree/own-game.ts'
import { assignOwner, setOwner } from '../../../core/scene/tree/ownership.ts'
import { connectByName, type MethodConnectOptions, methodConnectionsOf } from '../connections.ts'
import { pathOfRow, type SceneState, STATE, type StoredScene } from '../state.ts'
import { Assigner } from './assigner.ts'
import { ChildFinder, MadeNodes, standIn } from './finding.ts'
import { HeldState } from './held-state.ts'
import { type Plan, planOf, type Step } from './plan.ts'

const sources = /* @__PURE__ */ new WeakMap<Node, StoredScene>()

/** The scene whose instance has this node as its root, or null. */
export function sourceOf(node: Node): StoredScene | null {
  return sources.get(node) ?? null
}

/** What a scene asks of the scenes inside it. */
interface Outer {
  /** Collects the steps that have set up each node. */
  readonly steps: Map<Node, Step[]> | null
  /** Whether it has all the state that would wait for `ready`. */
  readonly replacesLateWork: boolean
}

/** One call of `instantiate`. */
class Instantiation {
  readonly #state: SceneState
  readonly #plan: Plan
  readonly #outer: Outer | null
  /** By record. Null where the node, or one above it, was not found or is not there yet. */
  readonly #nodes: (Node | null)[] = []
  readonly #assigner = new Assigner(this.#nodes)
  readonly #innerSteps: Map<Node, Step[]> | null
  #children: ChildFinder | undefined
  #made: MadeNodes | undefined
  /** The records whose nodes join the tree at the end of the round, with their branches whole. */
  readonly #detached: number[] = []
  /** Where the work is, for an error. */
  #row = 0

  constructor(scene: StoredScene, outer: Outer | null) {
    this.#state = scene[STATE]
    this.#plan = planOf(scene)
    this.#outer = outer
    this.#innerSteps = outer?.steps ?? (this.#plan.needsInnerSteps ? new Map() : null)
  }

  run(): Node {
    const nodes = this.#nodes
    try {
      this.#build(0)
      if (this.#plan.hasOwnWait && !this.#outer?.replacesLateWork) this.#awaitReady(nodes[0]!)
      return nodes[0]!
    } catch (cause) {
      for (const node of [nodes[this.#row], nodes[0]]) if (node && !node.isFreed) node.free()
      throw this.#failure(cause)
    }
  }

  #failure(cause: unknown): EngineError {
    const { key } = this.#assigner
    const what = `${key && `"${key}" of `}"${pathOfRow(this.#state, this.#row)}"`
    return new EngineError('INVALID_SCENE', `Could not instantiate ${what}: ${reasonOf(cause)}`, { cause })
  }

  #build(round: number): void {
    const { steps } = this.#plan
    const nodes = this.#nodes
    for (let i = 0; i < steps.length; i++) {
      if (steps[i].round === round) this.#make(steps[(this.#row = i)])
      else if (round === 0) nodes[i] = null
    }
    for (let i = 0; i < steps.length; i++) {
      const node = nodes[(this.#row = i)]
      if (!node || steps[i].round !== round) continue
      this.#assign(node, steps[i], 1)
      if (this.#outer?.steps) this.#outer.steps.set(node, [...(this.#outer.steps.get(node) ?? []), steps[i]])
    }
    this.#connect(round)
  }

  #assign(node: Node, { defaults, properties }: Step, stage: 0 | 1): void {
    // Only objects that the scene has made are known to be the instance's own, and so can be held through `ready`.
    if (stage === 1 && this.#state.nodes[0].wasReady) this.#assigner.assignKnown(node, defaults[stage])
    else if (defaults[stage].list.length > 0) this.#assigner.ensure(node, defaults[stage], this.#innerSteps?.get(node))
    if (properties[stage].list.length > 0) this.#assigner.assign(node, properties[stage])
  }

  #make(step: Step): void {
    const nodes = this.#nodes
    const parent = step.parent < 0 ? undefined : nodes[step.parent]
    let node: Node | null = null
    if (parent !== null && !parent?.isFreed)
      node = step.isSpecial ? this.#obtain(step, parent) : new step.type!(undefined)
    nodes[this.#row] = node
    if (!node) return
    this.#assign(node, step, 0)
    for (let i = 0; i < step.groups.length; i++) node.addToGroup(step.groups[i])
    for (const group of step.row.leftGroups ?? []) node.removeFromGroup(this.#state.names[group] as GroupName)
    if (step.name !== undefined) node.name = step.name
    if (!parent) return adoptSignalFields(node[RECORD])
    if (step.isSpecial) return this.#place(node, parent, step)
    const record = node[RECORD]
    addChild(parent[RECORD], record)
    if (record.state & UNIQUE_NAME) setOwner(record, nodes[0]![RECORD])
    else extrasOf(record).owner = nodes[0]![RECORD]
  }

  #obtain(step: Step, parent: Node | undefined): Node | null {
    const { values } = this.#state
    const { options, instance, path, madeBy, made } = step.row
    if (path !== undefined) return this.#find(step, parent!)
    const source = instance === undefined ? null : (values[instance] as StoredScene)
    if (madeBy !== undefined) {
      const found = this.#made!.find(step.row)
      const isAlike = source ? found && sourceOf(found) : !step.type || found?.constructor === step.type
      if (isAlike || (!source && !step.type)) return found
    }
    if (!source) return new step.type!(options === undefined ? undefined : this.#assigner.copy(values[options], null))
    const replacesLateWork = made !== undefined || (this.#outer?.replacesLateWork ?? false)
    return instantiate(source, { steps: this.#innerSteps, replacesLateWork })
  }

  #find(step: Step, parent: Node): Node | null {
    const { removed, properties, groups, afterReady } = step.row
    const found = (this.#children ??= new ChildFinder(this.#state)).find(parent, step)
    if (found && !removed) return found
    if (removed) found?.free()
    // Nothing is lost with a record that only repeats what a constructor does.
    else if (!step.hasWarned && (step.row.defaults === undefined || properties || groups || afterReady)) {
      step.hasWarned = true
      console.warn(`A scene refers to "${pathOfRow(this.#state, this.#row)}", which no longer exists. It is skipped.`)
    }
    return null
  }

  #place(node: Node, parent: Node, { row, type, round }: Step): void {
    const { index, owner = type || row.instance !== undefined ? 0 : undefined } = row
    if (round === 0) {
      if (!node.parent) parent.add(node)
      if (index !== undefined) node.parent?.moveChild(node, Math.min(index, node.parent.childCount - 1))
      if (owner !== undefined) node.owner = this.#nodes[owner]
      return
    }
    // Its `ready` may ask for its owner, and for its own children, which are yet to be made.
    if (owner !== undefined) assignOwner(node[RECORD], this.#nodes[owner]?.[RECORD] ?? null)
    if (node.parent) return
    if (parent.isInsideTree) this.#detached.push(this.#row)
    else parent.add(node)
  }

  #attachDetached(): void {
    for (const row of this.#detached.splice(0)) {
      const { parent, madeBy, serial = 0 } = this.#state.nodes[(this.#row = row)]
      const [node, maker] = [this.#nodes[row]!, this.#nodes[madeBy!]]
      this.#nodes[parent!]!.add(node)
      if (maker) standIn(node, maker, serial)
    }
  }

  #connect(round: number): void {
    const { names, values, connections } = this.#state
    const { steps } = this.#plan
    for (const { source, signal, target, method, options, removed } of connections) {
      const [from, to] = [this.#nodes[(this.#row = source)], this.#nodes[target]]
      if (!from || !to || round !== Math.max(steps[source].round, steps[target].round)) continue
      if (removed) {
        const isIt = (each: { signal: string; target: Node; method: string }): boolean =>
          each.signal === names[signal] && each.target === to && each.method === names[method]
        methodConnectionsOf(from).find(isIt)?.connection.disconnect()
      } else {
        const settings = options === undefined ? undefined : this.#assigner.copy(values[options], from)
        connectByName(from, names[signal], to, names[method], settings as MethodConnectOptions | undefined)
      }
    }
  }

  #holdState(round: number): HeldState | undefined {
    if (!this.#state.nodes[0].wasReady) return undefined
    const held = new HeldState()
    const objects = new Set<unknown>(this.#assigner.ownObjects)
    for (const object of objects) held.holdObject(object as object)
    this.#plan.steps.forEach((step, row) => {
      const node = this.#nodes[row]
      if (step.round === round && node && !node.isFreed) held.holdNode(node, step, (value) => objects.has(value))
    })
    return held
  }

  #awaitReady(root: Node): void {
    const eachNode = (work: (node: Node, step: Step) => void): void =>
      this.#plan.steps.forEach((step, row: number) => {
        const node = this.#nodes[(this.#row = row)]
        if (node && !node.isFreed) work(node, step)
      })
    eachNode((node, { afterReady }) => this.#assigner.remember(node, afterReady))
    let held: HeldState | undefined
    const beforeEntering = (): void => {
      this.#assigner.noteChanges()
      held = this.#holdState(0)
    }
    keepUntilEntry(root[RECORD], () => callFunction(beforeEntering))
    root.readied.once(() => {
      try {
        held?.restore()
        for (let round = 1; round <= this.#plan.lastRound; round++) {
          this.#children = undefined
          this.#made = new MadeNodes(this.#state, this.#nodes)
          this.#build(round)
          const lateHeld = this.#holdState(round)
          this.#attachDetached()
          lateHeld?.restore()
        }
        new MadeNodes(this.#state, this.#nodes).settle(this.#plan.steps)
        eachNode((node, { afterReady }) => this.#assigner.assignAgain(node, afterReady))
      } catch (cause) {
        throw this.#failure(cause)
      }
    }, root)
  }
}

function instantiate(scene: StoredScene, outer: Outer | null): Node {
  const root = new Instantiation(scene, outer).run()
  sources.set(root, scene)
  notify(root[RECORD], NOTIFICATION.SCENE_INSTANTIATED)
  return root
}

/** Makes an instance that is in no other scene. */
export function instantiateAlone(scene: StoredScene): Node {
  let root!: Node
  contain(() => (root = instantiate(scene, null)))
  return root
}
