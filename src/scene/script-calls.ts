// Runs users' code so that an exception never leaves the engine's work half done: it is set aside, and thrown when
// the outermost engine call ends.
import { reasonOf } from '../errors.ts'
import { isCancellation } from './cancellation.ts'
import type { NodeRecord } from './record.ts'
import { RECORD } from './symbols.ts'
import type { TreeCore } from './tree-core.ts'

/** One broken script class may throw once for each of its thousands of nodes. */
const MOST_ERRORS_KEPT = 20

let depth = 0
let errors: unknown[] = []
/** For each live game, oldest first, the rejections that arrived between engine calls. Its next frame throws them. */
const lateErrors = /* @__PURE__ */ new Map<TreeCore | null | undefined, unknown[]>()

/** The node whose `enterTree` or `ready` is the innermost running script, which owns the connections made there. */
export let settingUp: NodeRecord | null = null

/** Whether a frame, a tree edit or a signal is under way. */
export function isRunningScripts(): boolean {
  return depth > 0
}

/** Sets aside what a script threw. Call only inside `contain`. */
export function reportError(error: unknown): void {
  if (errors.length < MOST_ERRORS_KEPT) errors.push(error)
}

/** Starts keeping a game's rejections. Returns a function that reports those that are left, and stops. */
export function keepLateErrors(core: TreeCore): () => void {
  lateErrors.set(core, [])
  return () => {
    reportLateErrors(core)
    lateErrors.delete(core)
  }
}

/** Reports the rejections that a game has had since the last time. Call only inside `contain`. */
export function reportLateErrors(core: TreeCore): void {
  const late = lateErrors.get(core)
  if (late?.length) late.splice(0).forEach(reportError)
}

/** Runs engine work that calls scripts. The outermost such call then throws what they threw. */
export function contain<A, B>(work: (a: A, b: B) => void, a: A, b: B): void
export function contain<A>(work: (a: A) => void, a: A): void
export function contain(work: () => void): void
export function contain(work: (a: unknown, b: unknown) => void, a?: unknown, b?: unknown): void {
  depth++
  try {
    work(a, b)
  } catch (error) {
    if (depth > 1) throw error
    errors.push(error)
  } finally {
    depth--
  }
  if (depth === 0 && errors.length > 0) throwCollected()
}

function throwCollected(): never {
  const thrown = errors
  errors = []
  const [first] = thrown
  if (thrown.length === 1) throw first
  throw new AggregateError(thrown, `Several scripts threw. The first: ${reasonOf(first)}`, { cause: first })
}

/**
 * Takes charge of what an async callback returned, so that its rejection is reported like an exception: by the game of
 * the node that it ran for, else the one stepping, else the newest.
 */
export function holdResult(result: unknown, record?: NodeRecord | null): void {
  if (result instanceof Promise) holdRejection(result, record)
}

function holdRejection(result: Promise<unknown>, record?: NodeRecord | null): void {
  const games = [...lateErrors.keys()]
  const game = lateErrors.has(record?.core) ? record!.core : (games.find((core) => core!.stepping) ?? games.at(-1))
  result.catch((error: unknown) => {
    if (isCancellation(error)) return
    const late = lateErrors.get(game)
    // With no frame left to throw it, the host reports it.
    if (!late) throw error
    if (late.length < MOST_ERRORS_KEPT) late.push(error)
  })
}

/** Calls users' code from inside `contain`. Pass `setUp` for the node whose `enterTree` or `ready` this is. */
export function callScript<This, Arg>(
  script: (this: This, arg: Arg) => unknown,
  self: This,
  arg: Arg,
  setUp: NodeRecord | null = null,
): void {
  const outer = settingUp
  settingUp = setUp
  try {
    const result = script.call(self, arg)
    if (result !== undefined) holdResult(result, (self as { [RECORD]?: NodeRecord } | undefined)?.[RECORD] ?? outer)
  } catch (error) {
    reportError(error)
  }
  settingUp = outer
}

/** `callScript` for a signal's listener. `record` tells which game hears of it if an async one rejects. */
export function callListener<Args extends unknown[]>(
  listener: (...args: Args) => unknown,
  args: Args,
  record: NodeRecord | null,
): void {
  const outer = settingUp
  settingUp = null
  try {
    const result = listener(...args)
    if (result !== undefined) holdResult(result, record)
  } catch (error) {
    reportError(error)
  }
  settingUp = outer
}

/** `callScript` for a plain function. */
export function callFunction(script: () => unknown): void {
  callScript(script, undefined, undefined)
}
