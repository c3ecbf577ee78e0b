import { checkChoice, checkFunction, checkKeys, checkNumber, invalid } from '../checks.ts'
import type { ClassOf, PropertyDeclaration, PropertyKind, PropertyTable } from './declaration.ts'
import { addDeclarations } from './table.ts'

const KINDS: readonly PropertyKind[] = [
  'boolean',
  'number',
  'integer',
  'string',
  'vector',
  'color',
  'node',
  'resource',
  'data',
]
const FLAGS = ['angle', 'uniform', 'stored', 'leftOut', 'afterReady', 'hidden']
const KEYS = ['kind', 'min', 'max', 'above', 'choices', 'get', 'set', ...FLAGS]

/** What `declareProperties` takes besides the table. */
export interface DeclareOptions {
  /** Lets packed scenes leave out the `#private` fields that no property reads. Default false: `pack` refuses them. */
  ignorePrivateFields?: boolean
  /**
   * Promises that the class's constructor gives the same result every time, so that packed scenes store only what
   * differs from it. They are then smaller and quicker, and follow later changes to the class. Default false.
   */
  fixedDefaults?: boolean
}

/** By prototype. */
export const optionsOf = /* @__PURE__ */ new WeakMap<object, DeclareOptions>()

function checkDeclaration(key: string, declaration: PropertyDeclaration<never>): void {
  const what = `The property "${key}"`
  const { kind, min, max, above, choices, get, set } = checkKeys(what, declaration, KEYS)
  if (kind !== undefined) checkChoice(`The kind of "${key}"`, kind, KINDS)
  if (min !== undefined) checkNumber(`The min of "${key}"`, min)
  if (above !== undefined) checkNumber(`The bound of "${key}"`, above)
  if (max !== undefined && typeof max !== 'function') checkNumber(`The max of "${key}"`, max, min ?? above)
  if (choices !== undefined && !Array.isArray(choices)) throw invalid(`The choices of "${key}"`, 'an array', choices)
  if (!get && !set && !/[#:]/.test(key)) return
  checkFunction(`The get of "${key}"`, get)
  if (declaration.stored !== false && !declaration.leftOut) checkFunction(`The set of "${key}"`, set)
}

/**
 * Describes a class's own properties to options, tweens, keyframes, packed scenes and the inspector. Call it in the
 * class's `static` block. Fields and accessors that it does not name still work, and are judged by their values.
 */
export function declareProperties<T extends object>(
  type: ClassOf<T>,
  table: NoInfer<PropertyTable<T>>,
  options: DeclareOptions = {},
): void {
  if (typeof type !== 'function' || !(type as ClassOf<T>).prototype) throw invalid('The class', 'a class', type)
  if (typeof table !== 'object' || table === null || Array.isArray(table)) {
    throw invalid('The properties', 'an object of declarations by name', table)
  }
  checkKeys('declareProperties', options, ['ignorePrivateFields', 'fixedDefaults'])
  for (const [key, entry] of Object.entries(table as Record<string, PropertyKind | PropertyDeclaration<never>>)) {
    checkDeclaration(key, typeof entry === 'string' ? { kind: entry } : entry)
  }
  addDeclarations(type, table)
  const { prototype } = type as ClassOf<T>
  optionsOf.set(prototype, { ...optionsOf.get(prototype), ...options })
}
