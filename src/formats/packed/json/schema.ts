// Checks a scene's JSON: first its shape, and then that every index leads somewhere.
import * as v from 'valibot'
import { parseAs } from '../../../resources/assets/schema.ts'
import { PackedScene } from '../packed-scene.ts'
import type { SceneState } from '../state.ts'
import { isNodeClass } from '../values/properties.ts'
import { FORMAT, type SceneJson, VERSION, VERSIONS } from './format.ts'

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
    field: maybe,
    removed: v.optional(v.union([v.boolean(), v.literal('afterReady')])),
    madeBy: maybe,
    serial: maybe,
    made: maybe,
    wasReady: v.optional(v.boolean()),
    name: maybe,
    owner: maybe,
    index: maybe,
    properties: indices,
    defaults: maybe,
    afterReady: indices,
    groups: indices,
    leftGroups: indices,
  })
  const state = {
    names: v.array(v.string()),
    values: v.array(v.unknown()),
    paths: v.array(v.string()),
    nodes: v.pipe(v.array(node), v.minLength(1)),
    connections: v.array(
      v.strictObject({
        source: index,
        target: index,
        signal: index,
        method: index,
        options: maybe,
        removed: v.optional(v.boolean()),
      }),
    ),
  }
  const resource = v.union([
    v.strictObject({ asset: v.string(), path: v.string(), options: v.optional(v.unknown()) }),
    v.strictObject({ type: v.string(), arguments: v.array(v.unknown()), local: v.optional(v.boolean()) }),
    v.strictObject({ scene: v.object(state) }),
  ])
  const part = v.optional(v.unknown())
  const object = v.strictObject({ type: v.optional(v.string()), contents: part, fields: v.unknown(), home: part })
  const lists = { resources: v.array(resource), objects: v.optional(v.array(object)), ...state }
  const file = { format: v.literal(FORMAT), version: v.picklist(VERSIONS), ...lists }
  return parseAs(`a packed scene of version ${VERSION} or older`, v.object(file), data)
}

const isBelow = (index: number | undefined, length: number): boolean => index === undefined || index < length

/** For a state whose values have been read. */
export function checkIndices({ names, values, paths, nodes, connections }: SceneState): void {
  const arePairs = (pairs: unknown = []): boolean =>
    Array.isArray(pairs) &&
    pairs.length % 2 === 0 &&
    pairs.every((at: number, i) => Number.isInteger(at) && at >= 0 && at < (i % 2 ? values : names).length)
  const checkedDefaults = new Set<number | undefined>([undefined])
  nodes.forEach((node, row) => {
    const { parent, type, instance, path, madeBy, defaults, groups = [], leftGroups = [] } = node
    const sources = [type, instance, path].filter((part) => part !== undefined).length
    const faults = {
      parent: (parent === undefined) !== (row === 0) || !isBelow(parent, row),
      'type, instance or path': madeBy === undefined ? sources !== 1 : sources > 1 || path !== undefined,
      type: type !== undefined && !isNodeClass(values[type]),
      instance: instance !== undefined && !(values[instance] instanceof PackedScene),
      path: !isBelow(path, row === 0 ? 0 : paths.length),
      field: !isBelow(node.field, names.length),
      madeBy: !isBelow(madeBy, row),
      options: !isBelow(node.options, values.length),
      name: !isBelow(node.name, names.length),
      owner: !isBelow(node.owner, row),
      properties: !arePairs(node.properties),
      afterReady: !arePairs(node.afterReady),
      defaults: !checkedDefaults.has(defaults) && !arePairs(values[defaults!] ?? null),
      groups: [...groups, ...leftGroups].some((at) => at >= names.length),
    }
    checkedDefaults.add(defaults)
    for (const field in faults) {
      if (faults[field as keyof typeof faults]) throw new Error(`At nodes.${row}: its ${field} is not valid.`)
    }
  })
  connections.forEach(({ source, target, signal, method, options }, row) => {
    const fits = Math.max(source, target) < nodes.length && Math.max(signal, method) < names.length
    if (!fits || !isBelow(options, values.length)) throw new Error(`At connections.${row}: an index is out of range.`)
  })
}
