// Checks a scene's JSON: first its shape, and then that every index leads somewhere.
import * as v from 'valibot'
import { parseAs } from '../assets/schema.ts'
import { Node } from '../scene/node.ts'
import { FORMAT, type SceneJson, VERSION } from './json-format.ts'
import { PackedScene } from './packed-scene.ts'
import type { SceneState } from './state.ts'

export function parseSceneJson(data: unknown): SceneJson {
  const index = v.pipe(v.number(), v.integer(), v.minValue(0))
  const maybe = v.optional(index)
  const indices = v.optional(v.array(index))
  const node = v.strictObject({
    parent: maybe,
    type: maybe,
    options: maybe,
    instance: maybe,
    path: maybe,
    removed: v.optional(v.boolean()),
    name: maybe,
    owner: maybe,
    index: maybe,
    properties: indices,
    groups: indices,
  })
  const state = {
    names: v.array(v.string()),
    values: v.array(v.unknown()),
    paths: v.array(v.string()),
    nodes: v.pipe(v.array(node), v.minLength(1)),
    connections: v.array(
      v.strictObject({ source: index, target: index, signal: index, method: index, options: maybe }),
    ),
  }
  const resource = v.union([
    v.strictObject({ asset: v.string(), path: v.string(), options: v.optional(v.unknown()) }),
    v.strictObject({ type: v.string(), arguments: v.array(v.unknown()), local: v.optional(v.boolean()) }),
    v.strictObject({ scene: v.object(state) }),
  ])
  const file = { format: v.literal(FORMAT), version: v.literal(VERSION), resources: v.array(resource), ...state }
  return parseAs(`a packed scene of version ${VERSION}`, v.object(file), data)
}

const isBelow = (index: number | undefined, length: number): boolean => index === undefined || index < length

/** For a state whose values have been read. */
export function checkIndices({ names, values, paths, nodes, connections }: SceneState): void {
  nodes.forEach(({ parent, type, options, instance, path, name, owner, properties = [], groups = [] }, row) => {
    const nodeClass = values[type!] as typeof Node | undefined
    const faults = {
      parent: (parent === undefined) !== (row === 0) || !isBelow(parent, row),
      'type, instance or path': [type, instance, path].filter((part) => part !== undefined).length !== 1,
      type:
        type !== undefined &&
        nodeClass !== Node &&
        !(typeof nodeClass === 'function' && nodeClass.prototype instanceof Node),
      instance: instance !== undefined && !(values[instance] instanceof PackedScene),
      path: !isBelow(path, row === 0 ? 0 : paths.length),
      options: !isBelow(options, values.length),
      name: !isBelow(name, names.length),
      owner: !isBelow(owner, row),
      properties: properties.length % 2 === 1 || properties.some((at, i) => at >= (i % 2 ? values : names).length),
      groups: groups.some((at) => at >= names.length),
    }
    for (const field in faults) {
      if (faults[field as keyof typeof faults]) throw new Error(`At nodes.${row}: its ${field} is not valid.`)
    }
  })
  connections.forEach(({ source, target, signal, method, options }, row) => {
    const fits = Math.max(source, target) < nodes.length && Math.max(signal, method) < names.length
    if (!fits || !isBelow(options, values.length)) throw new Error(`At connections.${row}: an index is out of range.`)
  })
}
