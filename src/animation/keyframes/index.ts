export { AnimationLibrary } from './animation-library.ts'
export { AnimationPlayer, type AnimationPlayOptions } from './animation-player.ts'
export { Animation, type AnimationCall, type AnimationDefinition, type AnimationLoopMode } from './animation.ts'
export type { AnimationInterpolation, AnimationKey, AnimationTrack } from './track.ts'
