// The types of the time feature's service, as `Node` and `SceneTree` forward to it.
import { alive, nodeError, type NodeRecord } from '../nodes/record.ts'
import type { Signal } from '../scripts/signal.ts'
import type { TreeService } from '../tree/services.ts'

type Time = TreeService<'time'>

export type Tween = ReturnType<Time['createTween']>
export type TweenOptions = Parameters<Time['createTween']>[0]
export type TreeTimer = ReturnType<Time['createTimer']>
export type TreeTimerOptions = Parameters<Time['createTimer']>[1]

/** What `node.wait` takes besides a signal or a promise: seconds, a tween, a tree timer or a `Timer` node. */
export type Delay = number | Tween | { readonly timeout: Signal }

/** What `Node` forwards to. It needs no game, since a node may have none yet. */
export interface NodeTime {
  createTween(owner: NodeRecord, options?: TweenOptions): Tween
  wait(owner: NodeRecord, what: unknown): Promise<unknown>
}

let nodeTime: NodeTime | undefined

/** The time feature lies above this folder, so its module hands this down as it starts. */
export function provideNodeTime(time: NodeTime): void {
  nodeTime = time
}

export function timeFor(record: NodeRecord): NodeTime {
  alive(record)
  if (nodeTime) return nodeTime
  throw nodeError(record, 'NOT_IN_TREE', 'has no time before a game has started. Move this to ready().')
}
