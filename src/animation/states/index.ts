export { AnimationGraph } from './animation-graph.ts'
export { AnimationTree, type AnimationTreeOptions } from './animation-tree.ts'
export { compass, type CompassOptions } from './compass.ts'
export type {
  AnimationCondition,
  AnimationGraphDefinition,
  AnimationMotion,
  AnimationOneShot,
  AnimationParameters,
  AnimationTransition,
} from './definition.ts'
export type { AnimationTarget } from './target.ts'
