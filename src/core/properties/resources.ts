// Resources are the objects that nodes share on purpose, such as textures and shapes.
import { checkFunction, checkKeys } from '../checks.ts'
import type { ClassOf } from './declaration.ts'
import { prototypeOf } from './table.ts'

/** How a scene file stores one kind of resource. */
export interface ResourceDeclaration<T> {
  /** The arguments that make an equal one. Default: its fields, as one object. */
  argumentsOf?(this: void, resource: T): readonly unknown[]
  /** Makes one from those. They come from a file, so check them. Default: the constructor. */
  make?(this: void, ...args: never[]): T
}

/** What only the engine's own resources can say. */
export interface BuiltInResource<T> extends ResourceDeclaration<T> {
  /** The function that made it, where games list that and not the class. */
  makerOf?(this: void, resource: T): object
  /** What two of them are compared by, or null if that cannot be known. Default: the arguments. */
  contentOf?(this: void, resource: T): unknown
  /** The classes that a game which lists this one gets too, by the names that files use. */
  parts?: Readonly<Record<string, ClassOf<object>>>
}

const resources = /* @__PURE__ */ new WeakMap<object, BuiltInResource<never>>()

export function declareBuiltInResource<T extends object>(
  { prototype }: ClassOf<T>,
  declaration: NoInfer<BuiltInResource<T>> = {},
): void {
  resources.set(prototype, declaration as BuiltInResource<never>)
}

/** Makes packed scenes share the objects of a class and its subclasses between copies, and not copy them. */
export function declareResource<T extends object>(
  type: ClassOf<T>,
  declaration: NoInfer<ResourceDeclaration<T>> = {},
): void {
  checkKeys('declareResource', declaration, ['argumentsOf', 'make'])
  for (const [key, member] of Object.entries(declaration)) checkFunction(key, member)
  declareBuiltInResource(checkFunction('The class', type), declaration)
}

/** The nearest declaration along a class's lineage. */
export function resourceDeclarationOf(prototype: object | null): BuiltInResource<object> | undefined {
  if (!prototype) return undefined
  return (resources.get(prototype) as BuiltInResource<object>) ?? resourceDeclarationOf(prototypeOf(prototype))
}

/** What remakes a resource. */
export function argumentsOf(resource: object): readonly unknown[] {
  return resourceDeclarationOf(prototypeOf(resource))?.argumentsOf?.(resource) ?? [{ ...resource }]
}
