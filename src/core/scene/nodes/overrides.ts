// Finds out what a script overrides, so that the engine calls, and the kernel stops for, only what exists.
import { HEARS_PASSES, NOTIFIED, PHYSICS, PROCESS, SCRIPT_ON, views, WATCHED } from '../../kernel/index.ts'
import { WATCHES_CHILDREN } from '../../kernel/index.ts'
import { setPassFlag } from '../frame/process-settings.ts'
import { INPUT_GROUP, joinGroup, UNHANDLED_INPUT_GROUP } from '../tree/groups.ts'
import { NodeCallbacks } from './callbacks.ts'
import { DEAF, INSPECTED, nodeError, type NodeRecord } from './record.ts'
import { ON_NOTIFICATION } from './symbols.ts'

const base = NodeCallbacks.prototype
const checkedClasses = /* @__PURE__ */ new WeakSet<object>()

/** Runs as a node first enters a tree, by when callbacks written as fields exist too. */
export function inspect(record: NodeRecord): void {
  const { node } = record
  const scriptListens = node.notification !== base.notification
  const listens = scriptListens || node[ON_NOTIFICATION] !== base[ON_NOTIFICATION]
  record.state |= listens ? INSPECTED : INSPECTED | DEAF
  if (scriptListens) views.flags[record.slot] |= HEARS_PASSES
  if (listens) views.flags[record.slot] |= NOTIFIED | WATCHED | WATCHES_CHILDREN
  else if (node.exitTree !== base.exitTree) views.flags[record.slot] |= WATCHED
}

export function switchOnOverriddenCallbacks(record: NodeRecord): void {
  const { node } = record
  if (node.process !== base.process) setPassFlag(record, SCRIPT_ON, PROCESS, true)
  if (node.physicsProcess !== base.physicsProcess) setPassFlag(record, SCRIPT_ON, PHYSICS, true)
  if (node.input !== base.input) joinGroup(record, INPUT_GROUP)
  if (node.unhandledInput !== base.unhandledInput) joinGroup(record, UNHANDLED_INPUT_GROUP)
}

/** Refuses a class whose fields hide the engine's members, as `name = 'x'` or `ready = true` would. */
export function checkForShadowing(record: NodeRecord): void {
  const { node } = record
  if (checkedClasses.has(node.constructor)) return
  for (const [key, value] of Object.entries(node)) {
    const hidden = inheritedDescriptor(node, key)
    if (!hidden || (typeof value === 'function' && typeof hidden.value === 'function')) continue
    const remedy = hidden.set ? `Assign this.${key} in the constructor, or rename the field.` : 'Rename the field.'
    throw nodeError(record, 'SHADOWED_MEMBER', `has a field "${key}", which hides the member of that name. ${remedy}`)
  }
  checkedClasses.add(node.constructor)
}

function inheritedDescriptor(object: object, key: string): PropertyDescriptor | undefined {
  const prototype = Object.getPrototypeOf(object) as object
  if (prototype === Object.prototype) return undefined
  return Object.getOwnPropertyDescriptor(prototype, key) ?? inheritedDescriptor(prototype, key)
}
