import { checkFunction, checkKeys, invalid } from '../../checks.ts'
import type { Node } from '../nodes/node.ts'
import { alive, type NodeRecord } from '../nodes/record.ts'
import { RECORD } from '../nodes/symbols.ts'
import { defer } from '../tree/own-game.ts'
import { freedNodes } from '../tree/slot-table.ts'
import { halt, runawayError } from './runaway.ts'
import { callListener, contain, stopLoop } from './script-calls.ts'
import { defaultOwner } from './script-scope.ts'

/** The node whose freeing ends all of a signal's connections. */
export const SOURCE: unique symbol = Symbol('source')
const SERIAL: unique symbol = Symbol('serial')
/** How many links have a listener. Some may have lost their owners since the last pruning. */
const LISTENING: unique symbol = Symbol('listening')

const ADOPTED = -1
const MOST_LISTENERS = 1_000_000
/** Up to this many links, a search along the chain is cheaper than an index. */
const SHORT_CHAIN = 16

/** How many signals have been made with no source. */
export let unownedSignals = 0

/** How a listener is connected. */
export interface ConnectOptions {
  /**
   * The node whose freeing ends the connection, or `null` for none. In a node's `enterTree`, `ready` and `run` it
   * defaults to that node, also after they await the engine, and elsewhere to none.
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
  next: Link<Args> | null = null

  constructor(signal: Signal<Args>, listener: (...args: Args) => unknown, { owner, once, deferred }: ConnectOptions) {
    this.listener = listener
    this.signal = signal
    this.owner = owner === undefined ? defaultOwner : owner && alive(owner[RECORD])
    this.once = once ?? false
    this.deferred = deferred ?? false
  }

  get isConnected(): boolean {
    return this.listener !== null && this.owner?.slot !== 0 && this.signal[SOURCE]?.slot !== 0
  }

  disconnect(): void {
    if (this.listener) this.signal[LISTENING]--
    this.listener = null
  }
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
  readonly [SERIAL]: number;
  [LISTENING] = 0
  // A chain and not an array: most signals have one listener or none, and an array would be two more objects.
  #first: Link<never> | null = null
  #last: Link<never> | null = null
  /** The links in the chain, ended ones included. */
  #length = 0
  /** The links of each listener, once a long chain has been searched. */
  #index: Map<unknown, Link<never>[]> | null = null
  /** `freedNodes` at the last pruning. Until that changes, no owner has been freed. */
  #prunedAt = freedNodes
  /** How many more may connect before the ended links are dropped. */
  #room = 8
  /** How many calls of `emit` are under way. No link is dropped meanwhile. */
  #emitting = 0

  /** Connections end when `source` is freed. A signal made as a field of a node has that node as its source. */
  constructor(source?: Node) {
    this[SOURCE] = source?.[RECORD] ?? null
    this[SERIAL] = source ? 0 : ++unownedSignals
  }

  /** The number of listeners. */
  get connectionCount(): number {
    if (this.#prunedAt !== freedNodes) this.#prune()
    return this[LISTENING]
  }

  /** Adds a listener. Pass the node that it works for, or options, to have it end with that node. */
  connect(listener: (...args: Args) => unknown, options?: ConnectOptions | Node): Connection {
    if (this[SOURCE]) alive(this[SOURCE])
    const link = new Link(this, checkFunction('A listener', listener), toOptions(options))
    if (this[LISTENING] >= MOST_LISTENERS && this.connectionCount >= MOST_LISTENERS) this.#refuseListener()
    if (--this.#room < 0 && this.#emitting === 0) this.#prune()
    this.#append(link as unknown as Link<never>)
    this[LISTENING]++
    return link
  }

  /** Adds a listener for the next `emit` only. */
  once(listener: (...args: Args) => unknown, options?: ConnectOptions | Node): Connection {
    return this.connect(listener, { ...toOptions(options), once: true })
  }

  /** Ends every connection of this listener. */
  disconnect(listener: (...args: Args) => unknown): void {
    for (const link of this.#linksOf(listener)) link.disconnect()
    this.#index?.delete(listener)
  }

  /** Whether this function is listening. */
  isConnected(listener: (...args: Args) => unknown): boolean {
    const links = this.#linksOf(listener)
    while (links.at(-1)?.isConnected === false) links.pop()!.disconnect()
    return links.length > 0
  }

  /** Calls the listeners that are connected now. One that throws does not stop the others. */
  emit(...args: Args): void {
    if (this.#first) contain(Signal.#deliver, this, args)
  }

  static #deliver<Args extends unknown[]>(signal: Signal<Args>, args: Args): void {
    const last = signal.#last as unknown as Link<Args>
    let sawEnded = false
    // A listener that frees the source does not keep the news from the others.
    const sourceFreed = signal[SOURCE]?.slot === 0
    signal.#emitting++
    try {
      for (let link = signal.#first as unknown as Link<Args>; !halt; link = link.next!) {
        const { listener, owner } = link
        const ended = listener === null || owner?.slot === 0 || sourceFreed
        sawEnded ||= ended || link.once
        if (!ended) {
          if (link.once) link.disconnect()
          if (link.deferred) defer(owner, listener, args, signal[SOURCE])
          else callListener(listener, args, owner ?? signal[SOURCE])
        }
        if (link === last) break
      }
    } finally {
      signal.#emitting--
    }
    if (sawEnded && signal.#emitting === 0) signal.#prune()
  }

  #append(link: Link<never>): void {
    if (this.#last) this.#last.next = link
    else this.#first = link
    this.#last = link
    this.#length++
    if (this.#index) addToIndex(this.#index, link)
  }

  /** Every link of this listener that has not ended, and perhaps some that have. The caller may take those out. */
  #linksOf(listener: unknown): Link<never>[] {
    if (this.#length <= SHORT_CHAIN) {
      const links: Link<never>[] = []
      for (let link = this.#first; link; link = link.next) if (link.listener === listener) links.push(link)
      return links
    }
    if (!this.#index) {
      this.#index = new Map()
      for (let link = this.#first; link; link = link.next) addToIndex(this.#index, link)
    }
    return this.#index.get(listener) ?? []
  }

  #refuseListener(): never {
    const error = runawayError('A signal reached 1,000,000 listeners', 'Connect once, as in ready(), not on each call.')
    if (this.#emitting > 0) stopLoop(error)
    throw error
  }

  /** Ends the links of freed nodes, and drops all that have ended, unless an `emit` is reading them. */
  #prune(): void {
    const drops = this.#emitting === 0
    let link = this.#first
    if (drops) {
      this.#first = this.#last = this.#index = null
      this.#length = 0
    }
    for (let next; link; link = next) {
      next = link.next
      if (drops) link.next = null
      if (!link.isConnected) link.disconnect()
      else if (drops) this.#append(link)
    }
    this.#prunedAt = freedNodes
    if (drops) this.#room = this.#length + 8
  }
}

function addToIndex(index: Map<unknown, Link<never>[]>, link: Link<never>): void {
  if (link.listener && !index.get(link.listener)?.push(link)) index.set(link.listener, [link])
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
