import { createGame, type GameOptions, Node2D, NOTIFICATION, type Options } from 'ironbark'
import { onTestFinished } from 'vitest'
import { STATUS_LIVE_NODES, views } from '../../../src/core/kernel/index.ts'

/** A game that ends with the test, and `spy`, which makes nodes that write their callbacks to `log`. */
export async function setUp(options?: GameOptions) {
  const game = await createGame(options)
  onTestFinished(() => game.destroy())
  const log: string[] = []
  const spy = (name: string, hooks: Hooks = {}, settings?: Options<Node2D>) =>
    new Spy({ name, ...settings }, log, hooks)
  /** Empties the log, and returns its entries, or those of the given events, as one line. */
  const take = (...events: string[]) =>
    log
      .splice(0)
      .filter((entry) => events.length === 0 || events.includes(entry.split(':')[1]))
      .join(' ')
  return { game, tree: game.tree, scene: game.scene, log, spy, take }
}

type Event = 'enter' | 'ready' | 'exit' | 'process' | 'physics' | keyof typeof NOTIFICATION
type Hooks = Partial<Record<Event, (node: Spy) => unknown>>

const NOTIFICATION_NAMES = new Map<number, string>(Object.entries(NOTIFICATION).map(([name, what]) => [what, name]))

export class Spy extends Node2D {
  constructor(
    options: Options<Node2D>,
    readonly log: string[],
    readonly hooks: Hooks,
  ) {
    super(options)
  }
  override enterTree = () => this.#fire('enter')
  override ready = () => this.#fire('ready')
  override exitTree = () => this.#fire('exit')
  override process = () => this.#fire('process')
  override physicsProcess = () => this.#fire('physics')
  override notification(what: number) {
    this.#fire(NOTIFICATION_NAMES.get(what) ?? String(what))
  }
  #fire(event: string) {
    this.log.push(`${this.name}:${event}`)
    this.hooks[event]?.(this)
  }
}

/** What a call throws, or undefined. */
export function thrownBy(call: () => unknown) {
  try {
    call()
  } catch (error) {
    return error
  }
}

export const codeOf = (call: () => unknown) => thrownBy(call)?.code

export const namesOf = (nodes: readonly { name: string }[]) => nodes.map((node) => node.name).join(' ')

export const liveSlots = () => views.status[STATUS_LIVE_NODES]

/** Lets the collector and its finalizers run a few times over. */
export async function collectGarbage() {
  for (let round = 0; round < 5; round++) {
    await new Promise((resolve) => setTimeout(resolve, 5))
    globalThis.gc()
  }
  await new Promise((resolve) => setTimeout(resolve, 5))
}

export const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1)
