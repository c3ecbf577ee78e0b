import { BLEND_ADD, BLEND_MASK, BLEND_SHIFT, DISTANCE_FIELD, FIELD_IN_ALPHA } from '../../core/kernel/index.ts'
import { STYLE_COLOR, STYLE_CORNER, STYLE_MODE, STYLE_SIZE, TEXEL_BITS, TEXEL_MASK } from '../../core/kernel/index.ts'
import { TEXELS_ROTATED, UNIT_BITS, UNIT_SHIFT } from '../../core/kernel/index.ts'
import type { Program } from '../../graphics/draw-lists/custom-draw.ts'

// Unless told otherwise, a fragment shader's integers may have 16 bits, and what a sampler gives may have 8.
// Sampling no nearer to a frame's edge than half a texel keeps its neighbours in an atlas from bleeding in. On a reduced
// page the edge may cut a texel, which is then part neighbour, and a frame may be thinner than one.
const SHARED_PRELUDE = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
vec4 frameTexelLimits(vec2 start, vec2 size) {
  vec2 middle = start + size * 0.5;
  return vec4(min(ceil(start) + 0.5, middle), max(floor(start + size) - 0.5, middle));
}
`

// `Program` describes these. `uTarget` is clip units per pixel in x and y, and whether origins snap to whole pixels.
// A snapped origin lies 1/16 past its pixel, so that the edges of a centred sprite of odd size are no tie for the GPU.
export const VERTEX_PRELUDE = `${SHARED_PRELUDE}
layout(location = 0) in vec2 aOrigin;
layout(location = 1) in vec4 aAxes;
layout(location = 2) in vec4 aRect;
layout(location = 3) in uvec4 aStyle;
uniform mat3 uToPixels;
uniform vec3 uTarget;
uniform float uLayerAlpha;
vec4 pixelToClip(vec2 pixel) {
  return vec4(pixel * uTarget.xy - sign(uTarget.xy), 0.0, 1.0);
}
vec4 project(vec2 point) {
  return pixelToClip((uToPixels * vec3(point, 1.0)).xy);
}
vec4 place(vec2 local) {
  vec2 origin = (uToPixels * vec3(aOrigin, 1.0)).xy;
  if (uTarget.z > 0.0) origin = floor(origin + 0.5) + 0.0625;
  return pixelToClip(origin + mat2(uToPixels) * mat2(aAxes) * local);
}
vec4 unpackColor(uint bytes) {
  vec4 color = vec4((uvec4(bytes) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
  return vec4(color.rgb * color.a, color.a);
}
vec4 tint() {
  return unpackColor(aStyle[${STYLE_COLOR}]) * uLayerAlpha;
}
vec2 corner() {
  return vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
}
`

export const FRAGMENT_PRELUDE = `${SHARED_PRELUDE}
out vec4 finalColor;
`

/** GLSL ES indexes samplers only by constants, so this bisects the units. */
function sampleUnits(first: number, count: number): string {
  if (count === 1) return `sampleAt(uTextures[${first}], texel)`
  const half = count / 2
  return `(vUnit < ${first + half}u ? ${sampleUnits(first, half)} : ${sampleUnits(first + half, half)})`
}

// The first vertex, over 4, is the number of instances to pass over: see `DrawEncoder.drawQuads`.
const quadVertex = (units: number): string => `
uniform vec2 uScales[${units}];
out vec2 vTexel;
flat out vec4 vTexelLimits;
flat out vec4 vColor;
flat out uint vUnit;
flat out uint vFieldBits;
vec2 unpairTexels(uint word) {
  return vec2(word & ${TEXEL_MASK}u, word >> ${TEXEL_BITS});
}
void main() {
  vec2 at = corner();
  gl_Position = gl_InstanceID < gl_VertexID >> 2 ? vec4(2.0, 2.0, 0.0, 1.0) : place(aRect.xy + aRect.zw * at);
  uint mode = aStyle[${STYLE_MODE}];
  vUnit = (mode & ${UNIT_BITS}u) >> ${UNIT_SHIFT};
  vec2 start = unpairTexels(aStyle[${STYLE_CORNER}]) * uScales[vUnit];
  vec2 size = unpairTexels(aStyle[${STYLE_SIZE}]) * uScales[vUnit];
  vTexel = start + size * ((mode & ${TEXELS_ROTATED}u) != 0u ? vec2(1.0 - at.y, at.x) : at);
  vTexelLimits = frameTexelLimits(start, size);
  vColor = tint();
  if (((mode >> ${BLEND_SHIFT}) & ${BLEND_MASK}u) == ${BLEND_ADD}u) vColor.a = 0.0;
  vFieldBits = mode & ${DISTANCE_FIELD | FIELD_IN_ALPHA}u;
}`

const quadFragment = (units: number): string => `
in vec2 vTexel;
flat in vec4 vTexelLimits;
flat in vec4 vColor;
flat in uint vUnit;
flat in uint vFieldBits;
uniform sampler2D uTextures[${units}];
vec4 sampleAt(sampler2D page, vec2 texel) {
  return textureLod(page, texel / vec2(textureSize(page, 0)), 0.0);
}
void main() {
  vec2 texel = clamp(vTexel, vTexelLimits.xy, vTexelLimits.zw);
  vec4 color = ${sampleUnits(0, units)};
  float level = max(min(color.r, color.g), min(max(color.r, color.g), color.b));
  if ((vFieldBits & ${FIELD_IN_ALPHA}u) != 0u) level = min(level, color.a);
  float coverage = clamp((level - 0.5) / max(fwidth(level), 0.0001) + 0.5, 0.0, 1.0);
  finalColor = (vFieldBits != 0u ? vec4(coverage) : color) * vColor;
}`

/** Textured quads from this many texture units, which is a power of two. */
export function quadProgram(units: number): Program {
  return { vertex: quadVertex(units), fragment: quadFragment(units) }
}

/** The unit square under a transform to the target's pixels, for the stencil. */
export const PARALLELOGRAM: Program = {
  vertex: 'uniform mat3 uShape; void main() { gl_Position = pixelToClip((uShape * vec3(corner(), 1.0)).xy); }',
  fragment: 'void main() { finalColor = vec4(0.0); }',
}
