// Each class's properties, as its declarations, its accessors and its base class's table add up.
import type { BuiltInDeclaration, BuiltInTable, ClassOf } from './declaration.ts'

/** A declaration, with the means to read and write the property. Call those with the target as `this`. */
export interface Property extends Readonly<Omit<BuiltInDeclaration<never>, 'get' | 'set'>> {
  readonly key: string
  /** The prototype of the class that brought it in. */
  readonly owner: object
  /** An accessor, a plain field, or state that only its declaration's `get` and `set` reach. */
  readonly form: 'accessor' | 'field' | 'state'
  readonly read: ((this: object) => unknown) | undefined
  readonly write: ((this: object, value: unknown) => void) | undefined
}

type Declarations = Readonly<Record<string, BuiltInDeclaration<never>>>
type Fields = Record<string, unknown>

const NO_PROPERTIES: ReadonlyMap<string, Property> = /* @__PURE__ */ new Map()
const declared = /* @__PURE__ */ new WeakMap<object, Declarations>()
const builtIn = /* @__PURE__ */ new WeakSet<object>()
let tables = /* @__PURE__ */ new WeakMap<object, ReadonlyMap<string, Property>>()

export function addDeclarations<T extends object>({ prototype }: ClassOf<T>, table: BuiltInTable<T>): void {
  const entries = Object.entries(table).map(([key, entry]) => [
    key,
    typeof entry === 'string' ? { kind: entry } : entry,
  ])
  declared.set(prototype, { ...declared.get(prototype), ...(Object.fromEntries(entries) as Declarations) })
  // Its subclasses' tables are out of date too.
  if (tables.has(prototype)) tables = new WeakMap()
}

/**
 * `declareProperties` for the engine's classes, whose tables the tests check. Each also promises that the table covers
 * all of its state, and that its constructor gives the same result every time.
 */
export function declareBuiltIn<T extends object>(type: ClassOf<T>, table: NoInfer<BuiltInTable<T>> = {}): void {
  addDeclarations(type, table)
  builtIn.add(type.prototype)
}

export function isBuiltIn(prototype: object): boolean {
  return builtIn.has(prototype)
}

/** What the class itself has declared, without its base classes. */
export function ownDeclarations(prototype: object): Declarations | undefined {
  return declared.get(prototype)
}

export function prototypeOf(object: object): object {
  return Object.getPrototypeOf(object) as object
}

/** A prototype and those above it, base class first, short of what all objects share. */
export function lineageOf(prototype: object | null): object[] {
  return prototype && prototype !== Object.prototype ? [...lineageOf(prototypeOf(prototype)), prototype] : []
}

/** The declared properties and writable accessors of a class, in the order written, its base class's first. */
export function tableOf(prototype: object | null): ReadonlyMap<string, Property> {
  if (!prototype || prototype === Object.prototype) return NO_PROPERTIES
  let table = tables.get(prototype)
  if (!table) tables.set(prototype, (table = buildTable(prototype)))
  return table
}

/** A property of an object's class. An undeclared field is not one: see `fieldOf`. */
export function propertyOf(target: object, key: string): Property | undefined {
  return tableOf(prototypeOf(target)).get(key)
}

/** A plain field as a property. */
export function fieldOf(owner: object, key: string): Property {
  return {
    key,
    owner,
    form: 'field',
    read() {
      return (this as Fields)[key]
    },
    write(value) {
      ;(this as Fields)[key] = value
    },
  }
}

/** An object's properties, and then its undeclared fields. */
export function propertiesOf(target: object): Property[] {
  const prototype = prototypeOf(target)
  const table = tableOf(prototype)
  const fields = Object.keys(target).flatMap((key) => (table.has(key) ? [] : fieldOf(prototype, key)))
  return [...table.values(), ...fields]
}

function buildTable(prototype: object): Map<string, Property> {
  const table = new Map(tableOf(prototypeOf(prototype)))
  const members = Object.getOwnPropertyDescriptors(prototype)
  const declarations = declared.get(prototype) ?? {}
  for (const key of new Set([...Object.keys(declarations), ...Object.keys(members)])) {
    const isDeclared = Object.hasOwn(declarations, key)
    const member = Object.hasOwn(members, key) ? members[key] : undefined
    if (!isDeclared && !member!.set) {
      table.delete(key)
      continue
    }
    const { get, set, ...declaration } = isDeclared ? declarations[key] : {}
    table.set(key, {
      ...(table.get(key) ?? fieldOf(prototype, key)),
      // A write to the cell would pass by a subclass's own setter, or its range.
      cell: undefined,
      ...(member && { form: 'accessor', read: member.get, write: member.set }),
      ...(get && stateAccess(get, set)),
      ...declaration,
    })
  }
  return table
}

function stateAccess(get: (target: never) => unknown, set?: (target: never, value: never) => void): Partial<Property> {
  return {
    form: 'state',
    hidden: true,
    read() {
      return get(this as never)
    },
    write:
      set &&
      function (value) {
        set(this as never, value as never)
      },
  }
}
