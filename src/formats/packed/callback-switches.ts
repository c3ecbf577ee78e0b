// `setProcess` and its kin are no properties, and `ready` switches on every callback that a script has.
import { declareBuiltIn } from '../../core/properties/table.ts'
import { NodeCallbacks } from '../../core/scene/nodes/callbacks.ts'
import { Node } from '../../core/scene/nodes/node.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import { INPUT_GROUP, isInGroup, UNHANDLED_INPUT_GROUP } from '../../core/scene/tree/groups.ts'

const CALLBACKS = ['process', 'physicsProcess', 'input', 'unhandledInput'] as const

function switchesOf(node: Node): boolean[] | undefined {
  if (!node.isNodeReady || CALLBACKS.every((name) => node[name] === NodeCallbacks.prototype[name])) return undefined
  const inputs = ([INPUT_GROUP, UNHANDLED_INPUT_GROUP] as const).map((group) => isInGroup(node[RECORD], group))
  return [node.isProcessing, node.isPhysicsProcessing, ...inputs]
}

function setSwitches(node: Node, switches: readonly boolean[] | undefined): void {
  if (!switches || !node.isNodeReady) return
  node.setProcess(switches[0])
  node.setPhysicsProcess(switches[1])
  node.setProcessInput(switches[2])
  node.setProcessUnhandledInput(switches[3])
}

/** Only a game that has packed scenes needs them. */
export function declareCallbackSwitches(): void {
  declareBuiltIn(Node, { 'node:callbacks': { get: switchesOf, set: setSwitches, afterReady: true } })
}
