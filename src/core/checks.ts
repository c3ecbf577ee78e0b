// Checks on what users pass in. Each returns the value, or throws an error that names `what`.
import { EngineError } from './errors.ts'

/** Comparing two names costs the product of their lengths, and a name may come from a file. */
const LONGEST_COMPARED = 64

/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value)
  if (typeof value === 'function') return `the function or class ${value.name}`.trim()
  return typeof value === 'object' && value !== null ? `a ${value.constructor?.name ?? 'bare object'}` : String(value)
}

/** An `INVALID_ARGUMENT` error to throw: "`what` must be `expected`, not `value`." */
export function invalid(what: string, expected: string, value: unknown): EngineError {
  return new EngineError('INVALID_ARGUMENT', `${what} must be ${expected}, not ${show(value)}.`)
}

/** Returns a finite number that is within the range, or throws an error that names `what`. */
export function checkNumber(what: string, value: number, least = -Infinity, most = Infinity): number {
  if (!Number.isFinite(value)) throw new EngineError('NOT_FINITE', invalid(what, 'a finite number', value).message)
  if (value >= least && value <= most) return value
  throw invalid(what, most === Infinity ? `at least ${least}` : `from ${least} to ${most}`, value)
}

/** As `checkNumber`, for a number above 0. */
export function checkPositive(what: string, value: number): number {
  if (checkNumber(what, value) > 0) return value
  throw invalid(what, 'above 0', value)
}

/** As `checkNumber`, for a whole number. The default range is that of 32 signed bits. */
export function checkInteger(what: string, value: number, least = -0x80000000, most = 0x7fffffff): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value
  throw invalid(what, `a whole number from ${least} to ${most}`, value)
}

/** 32 bits, signed or not, as `~1` and `0xfffffffe` spell them. Returns them unsigned. */
export function checkBits(what: string, bits: number): number {
  return checkInteger(what, bits, -0x80000000, 0xffffffff) >>> 0
}

/** Returns one of `choices`, or throws an error that names `what` and lists them. */
export function checkChoice<T extends string>(what: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value
  throw invalid(what, `one of ${choices.map(show).join(', ')}`, value)
}

export function checkList<T>(what: string, list: readonly T[], least = 0): readonly T[] {
  if (Array.isArray(list) && list.length >= least) return list as readonly T[]
  throw invalid(what, least > 0 ? 'an array of one or more' : 'an array', list)
}

export function checkFunction<T>(what: string, value: T): T {
  if (typeof value === 'function') return value
  throw invalid(what, 'a function', value)
}

/** Refuses an options object that has a key outside `known`. */
export function checkKeys<T extends object>(what: string, options: T, known: readonly string[]): T {
  if (typeof options !== 'object' || options === null) throw invalid(`The options of ${what}`, 'an object', options)
  for (const key in options) {
    if (known.includes(key)) continue
    throw new EngineError('UNKNOWN_OPTION', `${what} has no option "${key}".${didYouMean(key, known)}`)
  }
  return options
}

/**
 * The sentence ` Did you mean "x"?`, or nothing if no name is close. A name that starts with the typed one comes first.
 * `tolerance` is the share of a name's letters that may differ: at 1 there is always a suggestion, given any names.
 */
export function didYouMean(name: string, names: Iterable<string>, tolerance = 0.5): string {
  const typed = name.slice(0, LONGEST_COMPARED).toLowerCase()
  let nearest = ''
  let least = Infinity
  for (const candidate of names) {
    const known = candidate.slice(0, LONGEST_COMPARED).toLowerCase()
    const distance = editDistance(typed, known)
    const completes = typed !== '' && known.startsWith(typed)
    if (!completes && distance > tolerance * Math.max(typed.length, known.length)) continue
    const rank = completes ? distance : distance + LONGEST_COMPARED
    if (rank < least) [nearest, least] = [candidate, rank]
  }
  return least === Infinity ? '' : ` Did you mean "${nearest}"?`
}

/** Two neighbours that have changed places count as one edit, since that is the commonest slip. */
function editDistance(a: string, b: string): number {
  let twoAbove: number[] = []
  let above = Array.from({ length: b.length + 1 }, (_, j) => j)
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1]
    for (let j = 0; j < b.length; j++) {
      const swapped = a[i] === b[j - 1] && a[i - 1] === b[j] ? twoAbove[j - 1] + 1 : Infinity
      row.push(Math.min(above[j] + Number(a[i] !== b[j]), above[j + 1] + 1, row[j] + 1, swapped))
    }
    twoAbove = above
    above = row
  }
  return above[b.length]
}
