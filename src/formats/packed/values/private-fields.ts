// No code outside a class can read its `#private` fields, or even list them. Its source text is all there is to go by.
import { optionsOf } from '../../../core/properties/declare.ts'
import { isBuiltIn, ownDeclarations, tableOf } from '../../../core/properties/table.ts'

const FIELD = /(?<!static\s+|[.\w'"`])#([\w$]+)\s*(?:=\s*([^;\n]*)|[;}\n])/g
/** An initial value that cannot change, or is a child, whose state is saved with it. Minifiers write `!0` for true. */
const SETTLED_VALUE = /^(?:[-!]?[\d.]|['"`]|true\b|false\b|this\.add\(|(?:async\s*)?(?:\([^()]*\)|[\w$]+)\s*=>)/
const ASSIGNMENT = String.raw`\s*(?:\+\+|--|(?:[-+*/%&|^]|\*\*|<<|>>>?|&&|\|\||\?\?)?=(?!=)|(?:,[^;\n()]*)?[\]}]\s*=(?!=))`

const unreadable = /* @__PURE__ */ new WeakMap<object, string | undefined>()

const sourceOf = (code: unknown): string => (typeof code === 'function' ? Function.prototype.toString.call(code) : '')

/** Whether objects of this class, without its base classes, have members that only its constructor can give them. */
export function hasPrivateMembers(prototype: object): boolean {
  return sourceOf(prototype.constructor).includes('.#')
}

/** The first `#private` field of the class itself that may change, and that none of its properties reads. */
export function unreadableField(prototype: object): string | undefined {
  if (isBuiltIn(prototype) || optionsOf.get(prototype)?.ignorePrivateFields) return undefined
  if (!unreadable.has(prototype)) unreadable.set(prototype, findUnreadable(prototype))
  return unreadable.get(prototype)
}

function findUnreadable(prototype: object): string | undefined {
  const source = sourceOf(prototype.constructor)
  const accessors = [...tableOf(prototype).values()].filter(({ key }) => Object.hasOwn(prototype, key))
  const declared = Object.values(ownDeclarations(prototype) ?? {})
  const readers = [...accessors.map(({ read }) => read), ...declared.map(({ get }) => get)].map(sourceOf).join()
  for (const [, name, initial = ''] of source.matchAll(FIELD)) {
    const use = String.raw`\.#${name.replaceAll('$', '\\$')}(?![\w$])`
    if (!new RegExp(use).test(source) || new RegExp(use).test(readers)) continue
    const isAssigned = new RegExp(String.raw`${use}${ASSIGNMENT}|(?:\+\+|--)\s*[\w$.]+${use}`).test(source)
    if (isAssigned || !SETTLED_VALUE.test(initial)) return `#${name}`
  }
  return undefined
}

export const PRIVATE_REMEDY = 'Nothing outside its class can read it. Give it a get and a set with declareProperties().'
