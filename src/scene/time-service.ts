// The types of the time feature's service, as `Node` and `SceneTree` forward to it.
import { servingTree } from './live-trees.ts'
import { alive, coreOf, type NodeRecord } from './record.ts'
import type { TreeService } from './services.ts'
import type { Signal } from './signal.ts'

type Time = TreeService<'time'>

export type Tween = ReturnType<Time['createTween']>
export type TweenOptions = Parameters<Time['createTween']>[1]
export type TreeTimer = ReturnType<Time['createTimer']>
export type TreeTimerOptions = Parameters<Time['createTimer']>[1]

/** What `node.wait` takes besides a signal or a promise: seconds, a tween, a tree timer or a `Timer` node. */
export type Delay = number | Tween | { readonly timeout: Signal }

/** The time service of the game that serves a node, which need not be inside its tree. */
export function timeFor(record: NodeRecord): Time {
  return (servingTree(alive(record)) ?? coreOf(record)).services.named('time')
}
