// Consecutive emitters that show one picture are one instanced draw call.
import { viewOf } from '../../core/kernel/index.ts'
import { SPRITE_WORDS } from '../../generated/graphics/particles/abi.ts'
import { particlesKernel } from '../../generated/graphics/particles/part.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import type { Attribute, CustomRun, DataTexture, DrawCall, GpuArray } from '../draw-lists/custom-draw.ts'
import { frameProgram, NO_FRAME } from '../draw-lists/sample-frame.ts'

/** What each emitter's particles show, by the kernel's id. */
export const framesById: (TextureFrame | null | undefined)[] = []

const VERTEX = `
in vec2 aCenter;
in vec4 aBasis;
in uint aColor;

uniform vec4 uContent;

out vec2 vPoint;
flat out vec4 vColor;

void main() {
  vPoint = corner();
  gl_Position = project(aCenter + mat2(aBasis) * (uContent.xy + uContent.zw * vPoint));
  vColor = unpackColor(aColor) * uLayerAlpha;
}`

const FRAGMENT = `
in vec2 vPoint;
flat in vec4 vColor;

uniform vec4 uTexels;
uniform float uRotated;

void main() {
  finalColor = sampleFrame(uTexels, uRotated != 0.0, vPoint) * vColor;
}`

class ParticleRenderer {
  readonly #sprites: GpuArray = { array: new Float32Array(0), version: 0 }
  readonly #noPage: DataTexture = { array: new Float32Array(4), version: 0, width: 1 }
  readonly #call: DrawCall = {
    program: frameProgram(VERTEX, FRAGMENT),
    attributes: {
      aCenter: this.#attribute('float', 2, 0),
      aBasis: this.#attribute('float', 4, 8),
      aColor: this.#attribute('uint', 1, 24),
    },
    strip: true,
    count: 4,
    sameQuad: true,
  }

  /** Draws the first `count` sprites that the kernel has written. */
  draw(run: CustomRun, frame: TextureFrame | null | undefined, count: number): void {
    const call = this.#call
    this.#sprites.array = viewOf(Float32Array, particlesKernel().particleSprites()).subarray(0, count * SPRITE_WORDS)
    this.#sprites.version++
    call.instances = count
    call.textures = { uPage: frame?.page ?? this.#noPage }
    const { content, texels, width, height, rotated } = frame ?? NO_FRAME
    call.uniforms = {
      uContent: [content.x - width / 2, content.y - height / 2, content.width, content.height],
      uTexels: [texels.x, texels.y, texels.width, texels.height],
      uRotated: Number(rotated),
    }
    run.draw(call)
    call.textures = undefined
  }

  #attribute(type: Attribute['type'], size: number, offset: number): Attribute {
    return { data: this.#sprites, type, size, offset, stride: SPRITE_WORDS * 4, instanced: true }
  }
}

let renderer: ParticleRenderer | undefined

export function drawParticles(run: CustomRun): void {
  const { anchorX, anchorY } = run.list
  let count = 0
  for (let quad = run.first, end = quad + run.count; quad < end; quad++) {
    const id = run.word(quad, 0)
    count = particlesKernel().writeParticleSprites(id, count, anchorX, anchorY)
    if (count === 0 || (quad + 1 < end && framesById[run.word(quad + 1, 0)] === framesById[id])) continue
    renderer ??= new ParticleRenderer()
    renderer.draw(run, framesById[id], count)
    count = 0
  }
}
