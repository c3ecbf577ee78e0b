import { checkFunction, checkKeys, invalid } from '../checks.ts'
import { defer } from './live-trees.ts'
import type { Node } from './node.ts'
import { alive, type NodeRecord } from './record.ts'
import { callScript, contain, holdResult, settingUp } from './script-calls.ts'
import { RECORD } from './symbols.ts'

/** The node whose freeing ends all of a signal's connections. */
export const SOURCE: unique symbol = Symbol('source')
const SERIAL: unique symbol = Symbol('serial')

const ADOPTED = -1

/** How many signals have been made with no source. */
export let unownedSignals = 0

/** How a listener is connected. */
export interface ConnectOptions {
  /**
   * The node whose freeing ends the connection, or `null` for none. In a node's `enterTree` and `ready` it defaults to
   * that node, and elsewhere to none.
   */
  owner?: Node | null
  /** Ends the connection just before its first call. Default false. */
  once?: boolean
  /** Calls the listener with the next deferred calls, not during `emit`. Default false. */
  deferred?: boolean
}

/** One listener on one signal. */
export interface Connection {
  /** False once it has been disconnected, or either side has been freed. */
  readonly isConnected: boolean
  /** Ends the connection, at once: an `emit` under way will not call it. */
  disconnect(): void
}

// An owner does not know its connections: the signal drops dead ones as it goes. So neither side keeps the other alive
// for long, and freeing a node costs nothing for each connection.
class Link<Args extends unknown[]> implements Connection {
  listener: ((...args: Args) => unknown) | null
  readonly signal: Signal<Args>
  readonly owner: NodeRecord | null
  readonly once: boolean
  readonly deferred: boolean

  constructor(signal: Signal<Args>, listener: (...args: Args) => unknown, { owner, once, deferred }: ConnectOptions) {
    this.listener = listener
    this.signal = signal
    this.owner = owner === undefined ? settingUp : owner && alive(owner[RECORD])
    this.once = once ?? false
    this.deferred = deferred ?? false
  }

  get isConnected(): boolean {
    return this.listener !== null && this.owner?.slot !== 0 && this.signal[SOURCE]?.slot !== 0
  }

  disconnect(): void {
    this.listener = null
  }
}

/** `record` tells which game hears of it if an async listener rejects. */
function callListener<Args extends unknown[]>(
  listener: (...args: Args) => unknown,
  args: Args,
  record: NodeRecord | null,
): void {
  callScript(() => holdResult(listener(...args), record), undefined, undefined)
}

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && RECORD in value
}

function toOptions(options: ConnectOptions | Node = {}): ConnectOptions {
  if (isNode(options)) return { owner: options }
  const { owner } = checkKeys('connect', options, ['owner', 'once', 'deferred'])
  if (owner === undefined || owner === null || isNode(owner)) return options
  throw invalid("A connection's owner", 'a node or null', owner)
}

/** A typed event, such as `new Signal<[damage: number]>()`. Listeners run in the order in which they connected. */
export class Signal<Args extends unknown[] = []> {
  [SOURCE]: NodeRecord | null
  readonly [SERIAL]: number
  /** Replaced, never shortened, so that an `emit` under way can go on reading it. */
  #links: Link<never>[] = []
  #pruneAt = 8

  /** Connections end when `source` is freed. A signal made as a field of a node has that node as its source. */
  constructor(source?: Node) {
    this[SOURCE] = source?.[RECORD] ?? null
    this[SERIAL] = source ? 0 : ++unownedSignals
  }

  /** The number of listeners. */
  get connectionCount(): number {
    this.#prune()
    return this.#links.length
  }

  /** Adds a listener. Pass the node that it works for, or options, to have it end with that node. */
  connect(listener: (...args: Args) => unknown, options?: ConnectOptions | Node): Connection {
    if (this[SOURCE]) alive(this[SOURCE])
    const link = new Link(this, checkFunction('A listener', listener), toOptions(options))
    if (this.#links.length >= this.#pruneAt) this.#prune()
    this.#links.push(link as unknown as Link<never>)
    return link
  }

  /** Adds a listener for the next `emit` only. */
  once(listener: (...args: Args) => unknown, options?: ConnectOptions | Node): Connection {
    return this.connect(listener, { ...toOptions(options), once: true })
  }

  /** Ends every connection of this listener. */
  disconnect(listener: (...args: Args) => unknown): void {
    for (const link of this.#links) if (link.listener === listener) link.disconnect()
  }

  /** Whether this function is listening. */
  isConnected(listener: (...args: Args) => unknown): boolean {
    return this.#links.some((link) => link.listener === listener && link.isConnected)
  }

  /** Calls the listeners that are connected now. One that throws does not stop the others. */
  emit(...args: Args): void {
    if (this.#links.length > 0) contain(Signal.#deliver, this, args)
  }

  static #deliver<Args extends unknown[]>(signal: Signal<Args>, args: Args): void {
    const links = signal.#links as unknown as Link<Args>[]
    let sawEnded = false
    // A listener that frees the source does not keep the news from the others.
    const sourceFreed = signal[SOURCE]?.slot === 0
    for (let i = 0, count = links.length; i < count; i++) {
      const link = links[i]
      const { listener, owner } = link
      const ended = listener === null || owner?.slot === 0 || sourceFreed
      sawEnded ||= ended || link.once
      if (ended) continue
      if (link.once) link.disconnect()
      if (link.deferred) deferCall(link, listener, args)
      else callListener(listener, args, owner ?? signal[SOURCE])
    }
    if (sawEnded) signal.#prune()
  }

  #prune(): void {
    if (this.#links.some((link) => !link.isConnected)) this.#links = this.#links.filter((link) => link.isConnected)
    this.#pruneAt = this.#links.length * 2 + 8
  }
}

function deferCall<Args extends unknown[]>(
  { owner, signal }: Link<Args>,
  listener: (...args: Args) => unknown,
  args: Args,
): void {
  defer(owner, () => listener(...args), signal[SOURCE])
}

/** Becomes the source of the signals in the node's fields that were made since it was, and so are not borrowed. */
export function adoptSignalFields(record: NodeRecord): void {
  const { signalsBefore } = record
  // Only the first call counts: a signal assigned later may well be another node's.
  record.signalsBefore = ADOPTED
  if (signalsBefore === ADOPTED || signalsBefore === unownedSignals) return
  for (const value of Object.values(record.node)) {
    if (value instanceof Signal && value[SERIAL] > signalsBefore) value[SOURCE] ??= record
  }
}
