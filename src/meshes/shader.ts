import type { Program } from '../canvas/custom-draw.ts'

/** What stands for a frame where there is no texture: one white pixel. */
export const NO_FRAME = {
  texels: { x: 0, y: 0, width: 0, height: 0 },
  content: { x: 0, y: 0, width: 1, height: 1 },
  width: 1,
  height: 1,
  rotated: false,
} as const

/** GLSL for a frame's colour at a point from 0 to 1 across its texels. A frame with no texels is white. */
export const SAMPLE_FRAME = `
uniform sampler2D uPage;

vec4 sampleFrame(vec4 texels, bool rotated, vec2 point) {
  if (texels.z == 0.0) return vec4(1.0);
  vec2 texel = texels.zw * (rotated ? vec2(1.0 - point.y, point.x) : point);
  texel = texels.xy + clamp(texel, vec2(0.5), texels.zw - 0.5);
  return textureLod(uPage, texel / vec2(textureSize(uPage, 0)), 0.0);
}`

/** Each mesh has a row of `uNodes`, as `MeshBatch` writes it. */
const VERTEX = `
in vec2 aPosition;
in vec4 aUvs;
in vec3 aEdge;
in vec4 aColor;
in uint aNode;

uniform highp sampler2D uNodes;

out vec2 vUv;
out vec4 vColor;
flat out vec4 vTexels;
flat out vec4 vContent;
flat out int vFlags;

vec4 field(int index) {
  return texelFetch(uNodes, ivec2(index, aNode), 0);
}

void main() {
  mat2 toPixels = mat2(uToPixels) * mat2(field(0));
  vec4 origin = field(1);
  float shift = 0.0;
  float coverage = 1.0;
  if (aEdge.xy != vec2(0.0)) {
    // A smooth edge fades over one screen pixel. A shape that is thinner than that fades as a whole.
    vec2 along = normalize(vec2(-aEdge.y, aEdge.x));
    float pixel = length(toPixels * along) / max(abs(determinant(toPixels)), 1e-20);
    bool isRim = aEdge.z < 0.0;
    float inset = min(pixel * 0.5, isRim ? -1.0 - aEdge.z : aEdge.z);
    shift = isRim ? pixel - inset : -inset;
    coverage = 2.0 * inset / max(pixel, 1e-20);
  }
  vec2 start = (uToPixels * vec3(origin.xy, 1.0)).xy;
  // In a pixel-art viewport a mesh moves by whole pixels, as sprites do.
  if (uTarget.z > 0.0) start = floor(start + 0.5);
  gl_Position = pixelToClip(start + toPixels * (aPosition + aEdge.xy * shift));

  vec4 color = aColor * field(2) / 255.0;
  vColor = vec4(color.rgb, 1.0) * (color.a * coverage) * uLayerColor;
  vUv = aUvs.xy + aUvs.zw * shift;
  vTexels = field(3);
  vContent = field(4);
  vFlags = int(origin.z);
}`

const FRAGMENT = `
in vec2 vUv;
in vec4 vColor;
flat in vec4 vTexels;
flat in vec4 vContent;
flat in int vFlags;

void main() {
  vec2 point = mix(clamp(vUv, 0.0, 1.0), fract(vUv), vec2((ivec2(vFlags) >> ivec2(1, 2)) & 1));
  point = (point - vContent.xy) / vContent.zw;
  bool isTrimmed = any(greaterThan(abs(point - 0.5), vec2(0.5001)));
  finalColor = isTrimmed ? vec4(0.0) : sampleFrame(vTexels, (vFlags & 1) != 0, point) * vColor;
}`

export const MESH_PROGRAM: Program = { vertex: VERTEX, fragment: SAMPLE_FRAME + FRAGMENT }
