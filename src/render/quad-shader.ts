import { GlProgram, Matrix, Shader, UniformGroup } from 'pixi.js'
import {
  BLEND_ADD,
  BLEND_MASK,
  BLEND_SHIFT,
  MAX_UNITS,
  DISTANCE_FIELD,
  TEXELS_ROTATED,
  UNIT_BITS,
  UNIT_SHIFT,
} from '../kernel/index.ts'

const VERTEX = `#version 300 es
in vec2 aCorner;
in vec2 aOrigin;
in vec4 aAxes;
in vec4 aRect;
in uvec4 aSkin;

uniform mat3 uToClip;
uniform vec4 uColor;

out vec2 vTexel;
flat out vec4 vTexelLimits;
flat out vec4 vColor;
flat out uint vUnit;
flat out uint vIsField;

void main() {
  vec2 local = aRect.xy + aRect.zw * aCorner;
  vec2 point = aOrigin + aAxes.xy * local.x + aAxes.zw * local.y;
  gl_Position = vec4((uToClip * vec3(point, 1.0)).xy, 0.0, 1.0);

  uint paint = aSkin.w;
  vec2 start = vec2(aSkin.x & 65535u, aSkin.x >> 16);
  vec2 size = vec2(aSkin.y & 65535u, aSkin.y >> 16);
  vTexel = start + size * ((paint & ${TEXELS_ROTATED}u) != 0u ? vec2(1.0 - aCorner.y, aCorner.x) : aCorner);
  // Sampling no nearer to the edge than half a texel keeps neighbours in an atlas from bleeding in.
  vTexelLimits = vec4(start + 0.5, start + size - 0.5);

  vec4 color = vec4((uvec4(aSkin.z) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
  bool adds = ((paint >> ${BLEND_SHIFT}) & ${BLEND_MASK}u) == ${BLEND_ADD}u;
  vColor = vec4(color.rgb * color.a, adds ? 0.0 : color.a) * uColor;
  vUnit = (paint & ${UNIT_BITS}u) >> ${UNIT_SHIFT};
  vIsField = paint & ${DISTANCE_FIELD}u;
}`

/** GLSL ES indexes samplers only by constants, so this bisects the units. */
function sampleUnits(first: number, count: number): string {
  if (count === 1) return `sampleAt(uTextures[${first}], texel)`
  const half = count / 2
  return `(vUnit < ${first + half}u ? ${sampleUnits(first, half)} : ${sampleUnits(first + half, half)})`
}

function fragmentSource(): string {
  return `#version 300 es
in vec2 vTexel;
flat in vec4 vTexelLimits;
flat in vec4 vColor;
flat in uint vUnit;
flat in uint vIsField;

uniform sampler2D uTextures[${MAX_UNITS}];

out vec4 finalColor;

vec4 sampleAt(sampler2D page, vec2 texel) {
  return textureLod(page, texel / vec2(textureSize(page, 0)), 0.0);
}

void main() {
  vec2 texel = clamp(vTexel, vTexelLimits.xy, vTexelLimits.zw);
  vec4 color = ${sampleUnits(0, MAX_UNITS)};
  float level = max(min(color.r, color.g), min(max(color.r, color.g), color.b));
  float coverage = clamp((level - 0.5) / max(fwidth(level), 0.0001) + 0.5, 0.0, 1.0);
  finalColor = (vIsField != 0u ? vec4(coverage) : color) * vColor;
}`
}

/** The shader for the kernel's instances. */
export class QuadShader {
  /** From the instances' coordinates to clip space. */
  readonly toClip = new Matrix()
  /** Multiplies every instance's colour. Premultiplied. */
  readonly color = new Float32Array([1, 1, 1, 1])
  readonly shader = new Shader({
    glProgram: GlProgram.from({
      name: 'ironbark-quads',
      vertex: VERTEX,
      fragment: fragmentSource(),
      preferredFragmentPrecision: 'highp',
    }),
    resources: {
      view: new UniformGroup({
        uToClip: { value: this.toClip, type: 'mat3x3<f32>' },
        uColor: { value: this.color, type: 'vec4<f32>' },
      }),
      samplers: new UniformGroup(
        {
          uTextures: { value: Int32Array.from({ length: MAX_UNITS }, (_, unit) => unit), type: 'i32', size: MAX_UNITS },
        },
        { isStatic: true },
      ),
    },
  })
}
