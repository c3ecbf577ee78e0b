// Runs users' code so that an exception never leaves the engine's work half done: it is set aside, and thrown when
// the outermost engine call ends.
import type { NodeRecord } from './record.ts'

/** One broken script class may throw once for each of its thousands of nodes. */
const MOST_ERRORS_KEPT = 20

let depth = 0
let errors: unknown[] = []
/** Rejections that arrived between engine calls. The next frame throws them. */
let lateErrors: unknown[] = []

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

/** Moves the rejections that arrived since the last frame into this one's errors. */
export function reportLateErrors(): void {
  if (lateErrors.length === 0) return
  lateErrors.forEach(reportError)
  lateErrors = []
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
  const message = first instanceof Error ? first.message : String(first)
  throw new AggregateError(thrown, `Several scripts threw. The first: ${message}`, { cause: first })
}

/** Takes charge of what an async callback returned, so that its rejection is reported like an exception. */
export function holdResult(result: unknown): void {
  if (!(result instanceof Promise)) return
  result.catch((error: unknown) => {
    if (lateErrors.length < MOST_ERRORS_KEPT) lateErrors.push(error)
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
    if (result !== undefined) holdResult(result)
  } catch (error) {
    reportError(error)
  }
  settingUp = outer
}

/** `callScript` for a plain function. */
export function callFunction(script: () => unknown): void {
  callScript(script, undefined, undefined)
}
