// The kinds of resource that `sceneClasses` registers for the classes and functions that a game lists.
import { Vector2 } from '../../../core/math/index.ts'
import { argumentsOf, resourceDeclarationOf } from '../../../core/properties/resources.ts'
import { prototypeOf } from '../../../core/properties/table.ts'
import { isSameValue } from '../values/live-values.ts'
import type { ResourceType } from './resources.ts'

type Class = new (...args: never[]) => object

/** A class that cannot be remade from its fields is refused now, and not once the file is all that is left. */
function checkRemade(name: string, fields: Record<string, unknown>, remade: object): void {
  // A constructor may normalise a vector again, which can move its last digit.
  const isKept = (a: unknown, b: unknown): boolean =>
    a instanceof Vector2 && b instanceof Vector2 ? a.distanceTo(b) < 1e-12 : isSameValue(a, b)
  const lost = Object.keys(fields).find((key) => !isKept(fields[key], Reflect.get(remade, key)))
  if (lost === undefined) return
  throw new Error(`The constructor of ${name} does not take "${lost}". Give declareResource() an argumentsOf for it.`)
}

export function classResource(name: string, type: Class): ResourceType {
  const declaration = resourceDeclarationOf(type.prototype as object)
  const make = declaration?.make ?? ((...args) => new type(...args))
  return {
    make,
    argumentsOf(value) {
      if (value.constructor !== type || declaration?.makerOf) return undefined
      const args = argumentsOf(value)
      if (!declaration?.argumentsOf) checkRemade(name, args[0] as Record<string, unknown>, make(...(args as never[])))
      return args
    },
  }
}

/** For a function such as `flatBox`, which its resources name as their maker. */
export function functionResource(make: (...args: never[]) => object): ResourceType {
  const isItsOwn = (value: object): boolean => resourceDeclarationOf(prototypeOf(value))?.makerOf?.(value) === make
  return {
    make(...args) {
      const made = make(...args)
      if (isItsOwn(made)) return made
      throw new Error('That function makes no resource.')
    },
    argumentsOf: (value) => (isItsOwn(value) ? argumentsOf(value) : undefined),
  }
}
