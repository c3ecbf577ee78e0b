import { GlProgram, type Shader, type WebGLRenderer } from 'pixi.js'
import type { Attribute, DrawCall, Program } from '../canvas/custom-draw.ts'
import { TexturePage } from '../canvas/texture-page.ts'
import { FRAGMENT_PRELUDE, quadProgram, VERTEX_PRELUDE } from './glsl.ts'
import { GpuArrays } from './gpu-arrays.ts'
import type { GpuTextures } from './gpu-textures.ts'
import type { InstanceBuffer } from './instance-buffer.ts'

type Uniforms = NonNullable<DrawCall['uniforms']>

const PRELUDE_LOCATIONS = [0, 1, 2, 3]
/** The most instances that a draw call passes over before the attributes are pointed anew. */
const MOST_SKIPPED = 32
const VIEW_WORDS = 16

/** Issues draw calls on one GL context, and is replaced with it. */
export class Painter {
  readonly arrays: GpuArrays
  readonly #viewWords = new Float32Array(VIEW_WORDS)
  /** The vertex prelude's uniforms, which a program gets as it is next used. */
  readonly view: Record<'uToPixels' | 'uTarget' | 'uLayerColor', Float32Array> = {
    uToPixels: this.#viewWords.subarray(0, 9),
    uTarget: this.#viewWords.subarray(9, 12),
    uLayerColor: this.#viewWords.subarray(12),
  }
  /** What each program was last sent of those. */
  readonly #viewsSent = new WeakMap<GlProgram, Float32Array>()
  /** How many textures a run may have. Each costs every pixel some time, so it rises only as a game needs: 1, 4, 16. */
  units = 1
  #quads!: Program
  readonly #pixi: WebGLRenderer
  readonly #gl: WebGL2RenderingContext
  readonly #textures: GpuTextures
  readonly #programs = new WeakMap<Program, GlProgram>()
  readonly #quadInputs: WebGLVertexArrayObject
  readonly #customInputs: WebGLVertexArrayObject
  #locations: Record<string, { location: WebGLUniformLocation } | undefined> = {}
  /** Where `#quadInputs` points. */
  #instances: InstanceBuffer | null = null
  #base = 0

  constructor(pixi: WebGLRenderer, textures: GpuTextures) {
    const gl = (this.#gl = pixi.gl)
    this.#pixi = pixi
    this.#textures = textures
    this.arrays = new GpuArrays(gl)
    this.#customInputs = gl.createVertexArray()
    gl.bindVertexArray((this.#quadInputs = gl.createVertexArray()))
    for (const location of PRELUDE_LOCATIONS) {
      gl.enableVertexAttribArray(location)
      gl.vertexAttribDivisor(location, 1)
    }
    this.#makeQuadProgram()
    // Light that is added to a transparent target must not cover what the target is later drawn over.
    pixi.state['blendModesMap'].add = [gl.ONE, gl.ONE, gl.ZERO, gl.ONE]
  }

  /** Call before `drawQuads`, again after anything else has drawn, and for a run that has more than `units`. */
  beginQuads(units: number): void {
    if (units > this.units) {
      while (this.units < units) this.units *= 4
      this.#makeQuadProgram()
    }
    this.#use(this.#quads)
    this.#gl.bindVertexArray(this.#quadInputs)
  }

  /**
   * WebGL has no base instance, and pointing the attributes at a run costs more than drawing it. So a run near the last
   * starts from the same instance, and its first vertex tells the shader how many to pass over.
   */
  drawQuads(instances: InstanceBuffer, first: number, count: number): void {
    if (instances !== this.#instances || first < this.#base || first > this.#base + MOST_SKIPPED) {
      for (const location of PRELUDE_LOCATIONS) instances.point(location, first)
      this.#instances = instances
      this.#base = first
    }
    const skipped = first - this.#base
    this.#gl.drawArraysInstanced(this.#gl.TRIANGLE_STRIP, skipped * 4, 4, skipped + count)
  }

  draw(call: DrawCall, quads: InstanceBuffer, firstQuad: number): void {
    const { attributes, textures = {}, indices, first = 0, count, instances = 1, quad = firstQuad } = call
    if (count === 0 || instances === 0) return
    const gl = this.#gl
    const inputs = this.#use(call.program)._attributeData
    this.#setUniforms(call.uniforms ?? {})
    // An upload takes over the active unit, so all uploads come before any binding.
    const sources = Object.values(textures).map((texture) =>
      texture instanceof TexturePage ? this.#textures.sourceOf(texture.id) : this.arrays.sourceOf(texture),
    )
    Object.keys(textures).forEach((name, unit) => {
      this.#pixi.texture.bind(sources[unit], unit)
      gl.uniform1i(this.#locations[name]?.location ?? null, unit)
    })

    gl.bindVertexArray(this.#customInputs)
    for (const name in inputs) {
      const location = inputs[name].location!
      const attribute = attributes?.[name]
      if (attribute) this.#point(location, attribute)
      else quads.point(location, quad)
      gl.enableVertexAttribArray(location)
      gl.vertexAttribDivisor(location, attribute ? Number(!!attribute.instanced) : call.sameQuad ? instances : 1)
    }
    const mode = call.strip ? gl.TRIANGLE_STRIP : gl.TRIANGLES
    if (indices) {
      const size = indices.array.BYTES_PER_ELEMENT
      this.arrays.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices)
      gl.drawElementsInstanced(mode, count, size === 2 ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT, first * size, instances)
    } else {
      gl.drawArraysInstanced(mode, first, count, instances)
    }
    for (const name in inputs) gl.disableVertexAttribArray(inputs[name].location!)
  }

  #makeQuadProgram(): void {
    this.#use((this.#quads = quadProgram(this.units)))
    this.#gl.uniform1iv(this.#locations.uTextures!.location, [...Array(this.units).keys()])
  }

  #use(source: Program): GlProgram {
    let glProgram = this.#programs.get(source)
    if (!glProgram) {
      const [vertex, fragment] = [VERTEX_PRELUDE + source.vertex, FRAGMENT_PRELUDE + source.fragment]
      this.#programs.set(
        source,
        (glProgram = GlProgram.from({ vertex, fragment, preferredFragmentPrecision: 'highp' })),
      )
    }
    this.#pixi.shader.bind({ glProgram } as Shader, true)
    this.#locations = this.#pixi.shader._getProgramData(glProgram).uniformData
    this.#sendView(glProgram)
    return glProgram
  }

  #sendView(program: GlProgram): void {
    const words = this.#viewWords
    let sent = this.#viewsSent.get(program)
    if (!sent) this.#viewsSent.set(program, (sent = new Float32Array(VIEW_WORDS)))
    let same = 0
    while (same < VIEW_WORDS && sent[same] === words[same]) same++
    if (same === VIEW_WORDS) return
    sent.set(words)
    this.#setUniforms(this.view)
  }

  #setUniforms(uniforms: Uniforms): void {
    const gl = this.#gl
    for (const name in uniforms) {
      const location = this.#locations[name]?.location
      const value = uniforms[name] as number | Float32Array
      if (!location) continue
      if (typeof value === 'number') gl.uniform1f(location, value)
      else if (value.length === 9) gl.uniformMatrix3fv(location, false, value)
      else if (value.length === 4) gl.uniform4fv(location, value)
      else if (value.length === 3) gl.uniform3fv(location, value)
      else gl.uniform2fv(location, value)
    }
  }

  #point(location: number, { data, type, size, stride = 0, offset = 0 }: Attribute): void {
    const gl = this.#gl
    this.arrays.bindBuffer(gl.ARRAY_BUFFER, data)
    if (type === 'uint') gl.vertexAttribIPointer(location, size, gl.UNSIGNED_INT, stride, offset)
    else gl.vertexAttribPointer(location, size, type === 'color' ? gl.UNSIGNED_BYTE : gl.FLOAT, true, stride, offset)
  }
}
