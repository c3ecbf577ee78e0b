// The two kinds of target are told apart by their symbols, since naming a class would download it.
import { Node } from '../../core/scene/nodes/node.ts'
import type { AnimatedSprite2D } from '../../graphics/sprites/animated-sprite2d.ts'
import { PICTURE } from '../../graphics/sprites/picture.ts'
import type { AnimationPlayer } from '../keyframes/animation-player.ts'
import { LEND } from '../keyframes/loan.ts'
import type { Driver } from './driver.ts'
import type { CheckedGraph } from './graph.ts'
import { PlayerDriver } from './player-driver.ts'
import { SpriteDriver } from './sprite-driver.ts'

/** What an `AnimationTree` can drive. */
export type AnimationTarget = AnimatedSprite2D | AnimationPlayer

export function isAnimationTarget(node: unknown): node is AnimationTarget {
  return node instanceof Node && (LEND in node || (PICTURE in node && 'clips' in (node[PICTURE] as object)))
}

/** Throws if the target lacks one of the graph's clips. */
export function driverFor(target: AnimationTarget, graph: CheckedGraph): Driver {
  return LEND in target ? new PlayerDriver(target, graph) : new SpriteDriver(target, graph)
}
