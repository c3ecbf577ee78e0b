import { didYouMean, invalid } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** An `AnimationGraph` has no state, one-shot or parameter of that name. */
    NOT_IN_GRAPH: true
  }
}

export function lookUp<T>(kind: string, entries: ReadonlyMap<string, T>, name: string): T {
  const entry = entries.get(name)
  if (entry) return entry
  const remedy = didYouMean(String(name), entries.keys()) || ' Add it to the AnimationGraph.'
  throw new EngineError('NOT_IN_GRAPH', `There is no ${kind} "${name}".${remedy}`)
}

/** One of a definition's tables, with each entry passed through `read`. */
export function readTable<Given, T>(
  what: string,
  table: Readonly<Record<string, Given>>,
  read: (given: Given, name: string, index: number) => T,
): Map<string, T> {
  if (typeof table !== 'object' || table === null || Array.isArray(table)) throw invalid(what, 'an object', table)
  return new Map(Object.entries(table).map(([name, given], index) => [name, read(given, name, index)]))
}
