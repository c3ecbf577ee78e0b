import { Buffer, BufferUsage, Geometry, type GlProgram, type WebGLRenderer } from 'pixi.js'
import type { DrawList } from '../canvas/draw-list.ts'
import { INSTANCE_WORDS } from '../kernel/index.ts'

const STRIDE = INSTANCE_WORDS * 4
const ORIGIN_OFFSET = 16
const SKIN_OFFSET = 24

/** The GPU's copy of one draw list's instances, uploaded straight from kernel memory. */
export class InstanceBuffer {
  readonly #renderer: WebGLRenderer
  readonly #buffer = new Buffer({ size: STRIDE, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST })
  readonly #geometry: Geometry
  /** The GL buffer that holds the last upload. Pixi makes a new one after a context loss or a long idle. */
  #filled: WebGLBuffer | null = null
  #capacity = 0
  #firstInstance = 0

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer
    const perInstance = { buffer: this.#buffer, stride: STRIDE, instance: true }
    this.#geometry = new Geometry({
      topology: 'triangle-strip',
      attributes: {
        aCorner: { buffer: new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), format: 'float32x2' },
        aEdges: { ...perInstance, format: 'float32x4', offset: 0 },
        aOrigin: { ...perInstance, format: 'float32x2', offset: ORIGIN_OFFSET },
        aSkin: { ...perInstance, format: 'uint32x4', offset: SKIN_OFFSET },
      },
    })
  }

  /** Sends what the list's last build changed. Call after every build. */
  upload(list: DrawList): void {
    const { gl, buffer } = this.#renderer
    const target = buffer.updateBuffer(this.#buffer).buffer
    const isNew = target !== this.#filled || list.count > this.#capacity
    const ranges = isNew ? [0, list.count] : list.uploads()
    if (ranges.length === 0) return
    const instances = list.instances()
    buffer.bind(this.#buffer)
    if (isNew) {
      this.#filled = target
      this.#capacity = instances.length / INSTANCE_WORDS
      gl.bufferData(gl.ARRAY_BUFFER, instances.byteLength, gl.DYNAMIC_DRAW)
    }
    for (let i = 0; i < ranges.length; i += 2) {
      const first = ranges[i]
      gl.bufferSubData(
        gl.ARRAY_BUFFER,
        first * STRIDE,
        instances,
        first * INSTANCE_WORDS,
        ranges[i + 1] * INSTANCE_WORDS,
      )
    }
  }

  bind(program: GlProgram): void {
    this.#renderer.geometry.bind(this.#geometry, program)
  }

  /** Call after `bind`. */
  draw(program: GlProgram, first: number, count: number): void {
    // WebGL has no base instance, so the attributes are pointed at the run instead.
    if (first !== 0 || this.#firstInstance !== 0) {
      const { gl, buffer } = this.#renderer
      const { aEdges, aOrigin, aSkin } = program._attributeData
      buffer.bind(this.#buffer)
      gl.vertexAttribPointer(aEdges.location!, 4, gl.FLOAT, false, STRIDE, first * STRIDE)
      gl.vertexAttribPointer(aOrigin.location!, 2, gl.FLOAT, false, STRIDE, first * STRIDE + ORIGIN_OFFSET)
      gl.vertexAttribIPointer(aSkin.location!, 4, gl.UNSIGNED_INT, STRIDE, first * STRIDE + SKIN_OFFSET)
      this.#firstInstance = first
    }
    this.#renderer.geometry.draw('triangle-strip', 4, 0, count)
  }

  destroy(): void {
    this.#geometry.destroy(true)
  }
}
