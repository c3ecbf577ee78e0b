// What a packed scene holds. Records refer to the pools, and to earlier node records, by index.

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** A value or a class cannot be stored in a packed scene. The message names the node and the property. */
    NOT_PACKABLE: true
    /** A packed scene is malformed, too large, or does not fit its classes. */
    INVALID_SCENE: true
  }
}

/** A packed scene's `SceneState`. */
export const STATE: unique symbol = Symbol('state')

/** One node. It has exactly one of `type`, `instance` and `path`, or with `madeBy` at most one. The first is the root. */
export interface NodeRow {
  /** An earlier record. The root has none. */
  parent?: number
  /** In `values`: the class to construct. */
  type?: number
  /** In `values`: what that constructor takes. */
  options?: number
  /** In `values`: the scene to instantiate. On the root, it is the base that this scene inherits. */
  instance?: number
  /** In `paths`: where, from the parent, to find a node that a constructor or another scene has made. */
  path?: number
  /** In `names`: the parent's field that holds that node, which is tried before the path. */
  field?: number
  /** Whether that node is freed, at once or when the root is ready. */
  removed?: boolean | 'afterReady'
  /** An earlier record, whose `enterTree` or `ready` adds this node. It is made here only if that does not. */
  madeBy?: number
  /** How many nodes those callbacks have added before it. */
  serial?: number
  /** How many nodes this one's `enterTree` and `ready` had added. The scene says what has become of each. */
  made?: number
  /** On the root: whether the saved state is from after its scripts' `enterTree` and `ready`, which may then not change it. */
  wasReady?: boolean
  /** In `names`. */
  name?: number
  /** An earlier record. Default: the root for a new node, and no change for one that is found. */
  owner?: number
  /** Its place among its siblings. */
  index?: number
  /** Pairs of indices, in `names` and in `values`, in the order in which they are set. */
  properties?: number[]
  /** In `values`: pairs like `properties`, set before those, and only where a script has made the node otherwise. */
  defaults?: number
  /** Pairs like `properties`, set once the root is ready. */
  afterReady?: number[]
  /** In `names`: the groups to join, and those to leave. */
  groups?: number[]
  leftGroups?: number[]
}

/** One signal, connected to one method. */
export interface ConnectionRow {
  /** Node records. */
  source: number
  target: number
  /** In `names`. */
  signal: number
  method: number
  /** In `values`: its `MethodConnectOptions`. */
  options?: number
  /** Whether it ends a connection that a constructor or another scene has made. */
  removed?: boolean
}

export interface SceneState {
  readonly names: readonly string[]
  readonly values: readonly unknown[]
  readonly paths: readonly string[]
  readonly nodes: readonly NodeRow[]
  readonly connections: readonly ConnectionRow[]
}

/** A `PackedScene`, as the code below it knows one. */
export interface StoredScene {
  readonly [STATE]: SceneState
}

/** A record's path from the root, for messages. */
export function pathOfRow({ nodes, names, paths }: SceneState, index: number): string {
  const segments: string[] = []
  for (let at: number | undefined = index; at !== undefined; at = nodes[at].parent) {
    const { name, path } = nodes[at]
    segments.push(name !== undefined ? names[name] : path !== undefined ? paths[path] : `(node ${at})`)
  }
  return segments.reverse().join('/')
}
