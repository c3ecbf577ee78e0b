// How a game teaches the reader a node type. This file loads none of the reader.
import { checkFunction, checkKeys, invalid } from '../../core/checks.ts'
import type { Curve, Curve2D, Gradient } from '../../core/curves/index.ts'
import type { Color, Rect2, Transform2D, Vector2 } from '../../core/math/index.ts'
import type { Module } from '../../core/modules/module.ts'
import { Registry } from '../../core/modules/registry.ts'
import type { Accepted } from '../../core/properties/values.ts'
import { Node } from '../../core/scene/nodes/node.ts'
import type { Texture } from '../../resources/textures/texture.ts'

/** What a value of a Godot file can be read as. A resource is null where the file has none, or one that is left out. */
export interface GodotValueTypes {
  boolean: boolean
  number: number
  string: string
  vector: Vector2
  color: Color
  rect: Rect2
  transform: Transform2D
  nodePath: string
  numbers: number[]
  vectors: Vector2[]
  colors: Color[]
  texture: Texture | null
  curve: Curve | null
  curve2d: Curve2D | null
  gradient: Gradient | null
}

/** The properties that a Godot file gives one node. Those that nothing reads are listed in the scene's `leftOut`. */
export interface GodotValues {
  /** Undefined if the file leaves it at Godot's default. A value of another type fails the load, with its line. */
  get<Type extends keyof GodotValueTypes>(key: string, type: Type): GodotValueTypes[Type] | undefined
  /** Lists a message in the scene's `leftOut`, with the line of that property. */
  leaveOut(key: string, message: string): void
}

/** How one of Godot's node classes is read. */
export interface GodotNodeType<T extends Node> {
  /** What it becomes. It must extend the class that `base` becomes. */
  class: new () => T
  /** Godot's name for a class that the reader knows, whose properties are read too, such as `'Node2D'`. */
  base: string
  /** Works out each of the class's properties, in the order in which they are set. Undefined leaves its default. */
  properties?: { [Key in keyof T]?: (values: GodotValues) => NoInfer<Accepted<T[Key]>> | undefined }
  /** The keys of Godot's properties that make no difference here. Default none. */
  ignored?: readonly string[]
}

export const CustomTypes: Registry<GodotNodeType<Node>> = /* @__PURE__ */ new Registry('Godot node type', 'core')

/** The module that has `godot()` read the nodes whose `type` is `name`. It replaces a built-in type of that name. */
export function godotNodeType<T extends Node>(name: string, type: GodotNodeType<T>): Module {
  if (typeof name !== 'string' || name === '') throw invalid('A node type', "Godot's name for a class", name)
  const { base, properties = {}, ignored = [] } = checkKeys(name, type, ['class', 'base', 'properties', 'ignored'])
  if (!(type.class?.prototype instanceof Node)) throw invalid(`The class of ${name}`, 'a class of node', type.class)
  if (typeof base !== 'string') throw invalid(`The base of ${name}`, "Godot's name for a class", base)
  if (!Array.isArray(ignored)) throw invalid(`What ${name} ignores`, 'an array of keys', ignored)
  for (const [key, read] of Object.entries(properties)) checkFunction(`The property "${key}" of ${name}`, read)
  return {
    name: `godotNodeType(${name})`,
    start: { core: (context) => context.register(CustomTypes, name, type as GodotNodeType<Node>) },
  }
}
