// What a drawer's own shader needs to show a texture's frame.
import type { Program } from './custom-draw.ts'

/** What stands for a frame where there is no texture: one white pixel. */
export const NO_FRAME = {
  texels: { x: 0, y: 0, width: 0, height: 0 },
  content: { x: 0, y: 0, width: 1, height: 1 },
  width: 1,
  height: 1,
  rotated: false,
} as const

/** GLSL for a frame's colour at a point from 0 to 1 across its texels. A frame with no texels is white. */
const SAMPLE_FRAME = `
uniform sampler2D uPage;
uniform vec2 uPage_gpuScale;

vec4 sampleFrame(vec4 texels, bool rotated, vec2 point) {
  if (texels.z == 0.0) return vec4(1.0);
  texels *= uPage_gpuScale.xyxy;
  vec4 limits = frameTexelLimits(texels.xy, texels.zw);
  vec2 texel = clamp(texels.xy + texels.zw * (rotated ? vec2(1.0 - point.y, point.x) : point), limits.xy, limits.zw);
  return textureLod(uPage, texel / vec2(textureSize(uPage, 0)), 0.0);
}`

/** A program whose fragment shader can call `sampleFrame`, on the texture `uPage`. */
export function frameProgram(vertex: string, fragment: string): Program {
  return { vertex, fragment: SAMPLE_FRAME + fragment }
}
