export { ShaderGroup } from './shader-group.ts'
export type { UniformValue } from './shader-uniforms.ts'
export { SubViewportContainer } from './sub-viewport-container.ts'
export { SubViewport, type SubViewportOptions } from './sub-viewport.ts'
