export { LevelOfDetail2D } from './level-of-detail2d.ts'
export { VisibleOnScreenNotifier2D } from './visible-on-screen-notifier2d.ts'
