export type { BlendMode } from './quads.ts'
export { RenderStats } from './render-stats.ts'
