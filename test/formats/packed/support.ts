import * as engine from 'ironbark'
import { Node, PackedScene, sceneClasses, sceneFromJson, sceneToJson, type SceneTree } from 'ironbark'
import * as navigation from 'ironbark/navigation'
import * as physics from 'ironbark/physics'
import * as ui from 'ironbark/ui'

export const exported: Record<string, any> = { ...engine, ...ui, ...physics, ...navigation }

/** A module with every class and function that the engine exports. */
export const everything = (more = {}) =>
  sceneClasses({
    ...Object.fromEntries(Object.entries(exported).filter(([name, type]) => /^[A-Z]/.test(name) && type.prototype)),
    ...Object.fromEntries(
      'sheet atlas sfx music webFont json flatBox textureBox'.split(' ').map((name) => [name, exported[name]]),
    ),
    ...more,
  })

/** Adds a child that `owner` owns. */
export function own<T extends Node>(parent: Node, child: T, owner: Node = parent.owner ?? parent): T {
  parent.add(child).owner = owner
  return child
}

export const jsonOf = (root: Node, tree: SceneTree) =>
  JSON.parse(JSON.stringify(sceneToJson(PackedScene.pack(root), tree)))

/** A copy that has been through packing and JSON text. */
export async function throughJson<T extends Node>(root: T, tree: SceneTree): Promise<T> {
  return (await sceneFromJson(jsonOf(root, tree), tree)).instantiate() as T
}

const ABSTRACT = [
  'Viewport',
  'RangeControl',
  'Joint2D',
  'CollisionObject2D',
  'PhysicsBody2D',
  'Layer',
  'BoxContainer',
  'BaseButton',
  'Container',
]

/** Every class of node that a game can construct. */
export const builtInNodes: any[] = Object.values(exported).filter(
  (type) => type.prototype instanceof Node && !ABSTRACT.includes(type.name),
)

/** Found from the object itself, and not from what its classes declare. */
export function writableKeysOf(node: Node): string[] {
  const keys = Object.keys(node)
  for (let at = Object.getPrototypeOf(node); at !== Object.prototype; at = Object.getPrototypeOf(at)) {
    keys.push(...Object.entries(Object.getOwnPropertyDescriptors(at)).flatMap(([key, { set }]) => (set ? [key] : [])))
  }
  return [...new Set(keys)].filter((key) => !['name', 'designSize', 'pixelArt', 'scaleMode'].includes(key))
}
