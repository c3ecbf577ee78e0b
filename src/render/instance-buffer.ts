import { Buffer, BufferUsage, Geometry, type GlProgram, type WebGLRenderer } from 'pixi.js'
import type { DrawList } from '../canvas/draw-list.ts'
import { AXES_STREAM, AXES_WORDS, FACE_STREAM, FACE_WORDS, ORIGIN_STREAM, ORIGIN_WORDS } from '../kernel/index.ts'

const SKIN_OFFSET = 16

/** The GPU's copy of one of a draw list's streams, uploaded straight from kernel memory. */
class StreamBuffer {
  readonly buffer = new Buffer({ size: 4, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST })
  readonly stride: number
  readonly #stream: number
  readonly #words: number
  /** The GL buffer that holds the last upload. Pixi makes a new one after a context loss or a long idle. */
  #filled: WebGLBuffer | null = null
  #capacity = 0

  constructor(stream: number, words: number) {
    this.stride = words * 4
    this.#stream = stream
    this.#words = words
  }

  upload({ gl, buffer }: WebGLRenderer, list: DrawList): void {
    const target = buffer.updateBuffer(this.buffer).buffer
    const isNew = target !== this.#filled || list.count > this.#capacity
    if (!isNew && !list.changed) return
    const ranges = isNew ? [0, list.count] : list.uploads(this.#stream)
    const data = list.stream(this.#stream)
    buffer.bind(this.buffer)
    if (isNew) {
      this.#filled = target
      this.#capacity = data.length / this.#words
      gl.bufferData(gl.ARRAY_BUFFER, data.byteLength, gl.DYNAMIC_DRAW)
    }
    for (let i = 0; i < ranges.length; i += 2) {
      gl.bufferSubData(
        gl.ARRAY_BUFFER,
        ranges[i] * this.stride,
        data,
        ranges[i] * this.#words,
        ranges[i + 1] * this.#words,
      )
    }
  }
}

/** A draw list's instances as Pixi geometry. */
export class InstanceBuffer {
  readonly #renderer: WebGLRenderer
  readonly #origins = new StreamBuffer(ORIGIN_STREAM, ORIGIN_WORDS)
  readonly #axes = new StreamBuffer(AXES_STREAM, AXES_WORDS)
  readonly #faces = new StreamBuffer(FACE_STREAM, FACE_WORDS)
  readonly #geometry: Geometry
  #firstInstance = 0

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer
    const from = ({ buffer, stride }: StreamBuffer, offset = 0) => ({ buffer, stride, offset, instance: true })
    this.#geometry = new Geometry({
      topology: 'triangle-strip',
      attributes: {
        aCorner: { buffer: new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), format: 'float32x2' },
        aOrigin: { ...from(this.#origins), format: 'float32x2' },
        aAxes: { ...from(this.#axes), format: 'float32x4' },
        aRect: { ...from(this.#faces), format: 'float32x4' },
        aSkin: { ...from(this.#faces, SKIN_OFFSET), format: 'uint32x4' },
      },
    })
  }

  /** Sends what the list's last build changed. Call after every build. */
  upload(list: DrawList): void {
    this.#origins.upload(this.#renderer, list)
    this.#axes.upload(this.#renderer, list)
    this.#faces.upload(this.#renderer, list)
  }

  bind(program: GlProgram): void {
    this.#renderer.geometry.bind(this.#geometry, program)
  }

  /** Call after `bind`. */
  draw(program: GlProgram, first: number, count: number): void {
    if (first !== 0 || this.#firstInstance !== 0) this.#pointAt(program, first)
    this.#renderer.geometry.draw('triangle-strip', 4, 0, count)
  }

  destroy(): void {
    this.#geometry.destroy(true)
  }

  /** WebGL has no base instance, so the attributes are pointed at the run instead. */
  #pointAt(program: GlProgram, first: number): void {
    const { gl, buffer } = this.#renderer
    const { aOrigin, aAxes, aRect, aSkin } = program._attributeData
    const point = (location: number | undefined, size: number, stream: StreamBuffer): void => {
      buffer.bind(stream.buffer)
      gl.vertexAttribPointer(location!, size, gl.FLOAT, false, stream.stride, first * stream.stride)
    }
    point(aOrigin.location, 2, this.#origins)
    point(aAxes.location, 4, this.#axes)
    point(aRect.location, 4, this.#faces)
    const { stride } = this.#faces
    gl.vertexAttribIPointer(aSkin.location!, 4, gl.UNSIGNED_INT, stride, first * stride + SKIN_OFFSET)
    this.#firstInstance = first
  }
}
