import { checkInteger, checkKeys, invalid } from '../../core/checks.ts'
import { type Node, recordOf } from '../../core/scene/nodes/node.ts'
import { nodeError } from '../../core/scene/nodes/record.ts'
import { type Connection, Signal } from '../../core/scene/scripts/signal.ts'
import { settingUp } from '../../core/scene/tree/lifecycle.ts'

/** How a signal calls a method. */
export interface MethodConnectOptions {
  /** Ends the connection just before its first call. Default false. */
  once?: boolean
  /** Calls the method with the next deferred calls. Default false. */
  deferred?: boolean
  /** How many of the signal's last arguments to drop. Default 0. */
  unbinds?: number
  /** Arguments that follow the signal's. Default none. */
  binds?: readonly unknown[]
}

export interface MethodConnection {
  readonly signal: string
  readonly target: Node
  readonly method: string
  readonly options: MethodConnectOptions | undefined
  readonly connection: Connection
  /** The node in whose `enterTree` or `ready` it was made, and will be again. */
  readonly madeBy: Node | undefined
}

type KeysOf<T, Member> = { [K in keyof T]: T[K] extends Member ? K : never }[keyof T] & string

const bySource = /* @__PURE__ */ new WeakMap<Node, MethodConnection[]>()

/** The connections from a node that packing saves. */
export function methodConnectionsOf(source: Node): MethodConnection[] {
  return bySource.get(source)?.filter(({ connection }) => connection.isConnected) ?? []
}

export function connectByName(
  source: Node,
  signal: string,
  target: Node,
  method: string,
  options?: MethodConnectOptions,
): Connection {
  const known = ['once', 'deferred', 'unbinds', 'binds']
  const { once, deferred, unbinds = 0, binds = [] } = checkKeys('connectMethod', options ?? {}, known)
  checkInteger('unbinds', unbinds, 0)
  if (!Array.isArray(binds)) throw invalid('binds', 'an array', binds)
  const [from, to] = [recordOf(source), recordOf(target)]
  const emitter: unknown = Reflect.get(source, signal)
  const callee: unknown = method in Object.prototype ? undefined : Reflect.get(target, method)
  if (!(emitter instanceof Signal)) throw nodeError(from, 'INVALID_ARGUMENT', `has no signal "${signal}".`)
  if (typeof callee !== 'function') throw nodeError(to, 'INVALID_ARGUMENT', `has no method "${method}".`)

  const listener = (...args: unknown[]): unknown =>
    callee.call(target, ...args.slice(0, Math.max(0, args.length - unbinds)), ...(binds as unknown[]))
  const connection = emitter.connect(listener, { owner: target, once, deferred })
  const list = bySource.get(source) ?? []
  // Ended connections go each time that the list has doubled.
  const kept = list.length > 0 && (list.length & (list.length - 1)) === 0 ? methodConnectionsOf(source) : list
  kept.push({ signal, target, method, options, connection, madeBy: settingUp?.node })
  bySource.set(source, kept)
  return connection
}

/** Connects a signal to a node's method by their names, so that packed scenes save the connection. */
export function connectMethod<Source extends Node, Target extends Node>(
  source: Source,
  signal: KeysOf<Source, Pick<Signal, 'connectionCount'>>,
  target: Target,
  method: KeysOf<Target, (...args: never) => unknown>,
  options?: MethodConnectOptions,
): Connection {
  return connectByName(source, signal, target, method, options)
}
