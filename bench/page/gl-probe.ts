import type { GlWork } from '../result.ts'

// The wrapped methods have many overloads, which are told apart by position.
type Parameters = any[]
type Method = (...parameters: Parameters) => unknown

const GL = WebGL2RenderingContext
const CHANNELS: Record<number, number> = {
  [GL.RGBA]: 4,
  [GL.RGBA_INTEGER]: 4,
  [GL.RGB]: 3,
  [GL.RGB_INTEGER]: 3,
  [GL.RG]: 2,
  [GL.RG_INTEGER]: 2,
}

/** A quad is four vertices of a strip, or six of anything else: Phaser joins its strips with two more. */
const quadsIn = (vertices: number): number => Math.ceil(vertices / 6)

const QUADS: Record<string, (parameters: Parameters) => number> = {
  drawArrays: ([, , count]) => quadsIn(count),
  drawElements: ([, count]) => quadsIn(count),
  drawRangeElements: ([, , , count]) => quadsIn(count),
  drawArraysInstanced: ([, , count, instances]) => quadsIn(count) * instances,
  drawElementsInstanced: ([, count, , , instances]) => quadsIn(count) * instances,
}

const BYTES: Record<string, (parameters: Parameters) => number> = {
  bufferData: ([, data, , start, length]) => bufferBytes(data, start, length),
  bufferSubData: ([, , data, start, length]) => bufferBytes(data, start, length),
  texImage2D: (p) => (p.length > 6 ? textureBytes(p[3], p[4], p[6], p[8]) : imageBytes(p[5])),
  texSubImage2D: (p) => (p.length > 7 ? textureBytes(p[4], p[5], p[6], p[8]) : imageBytes(p[6])),
}

function bufferBytes(data: Uint8Array | number | null, start = 0, length = 0): number {
  if (data === null || typeof data === 'number') return 0
  const elementSize = data.BYTES_PER_ELEMENT ?? 1
  return length > 0 ? length * elementSize : data.byteLength - start * elementSize
}

function textureBytes(width: number, height: number, format: number, pixels: Uint8Array | null): number {
  return pixels ? width * height * (CHANNELS[format] ?? 1) * (pixels.BYTES_PER_ELEMENT ?? 1) : 0
}

function imageBytes({ width, height }: ImageBitmap): number {
  return width * height * 4
}

function wrap(owner: object, name: string, wrapper: (original: Method) => Method): void {
  const methods = owner as Record<string, Method | undefined>
  if (methods[name]) methods[name] = wrapper(methods[name])
}

/** Counts what every WebGL context of the page is asked to draw and upload. Uploads always happen. */
export class GlProbe {
  /** Whether draws and clears reach the GPU. */
  drawing = false
  readonly work: GlWork = { drawCalls: 0, quads: 0, uploadedBytes: 0, uploadMs: 0 }

  constructor() {
    for (const context of [WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype]) {
      for (const name in QUADS) this.#watchDraw(context, name, QUADS[name])
      for (const name in BYTES) this.#watchUpload(context, name, BYTES[name])
      this.#watchDraw(context, 'clear')
    }
    this.#watchInstancingExtension()
  }

  reset(): void {
    Object.assign(this.work, { drawCalls: 0, quads: 0, uploadedBytes: 0, uploadMs: 0 })
  }

  #watchDraw(owner: object, name: string, quadsOf?: (parameters: Parameters) => number): void {
    const admit = (parameters: Parameters): boolean => {
      if (quadsOf) {
        this.work.drawCalls++
        this.work.quads += quadsOf(parameters)
      }
      return this.drawing
    }
    wrap(
      owner,
      name,
      (original) =>
        function probedCall(this: unknown, ...parameters) {
          if (admit(parameters)) original.apply(this, parameters)
        },
    )
  }

  #watchUpload(owner: object, name: string, bytesOf: (parameters: Parameters) => number): void {
    const { work } = this
    wrap(
      owner,
      name,
      (original) =>
        function probedCall(this: unknown, ...parameters) {
          const start = performance.now()
          original.apply(this, parameters)
          work.uploadMs += performance.now() - start
          work.uploadedBytes += bytesOf(parameters)
        },
    )
  }

  /** WebGL 1, which Phaser uses, draws instances through an extension object with no global prototype. */
  #watchInstancingExtension(): void {
    const watched = new WeakSet<object>()
    const watch = (extension: object): void => {
      if (watched.has(extension)) return
      watched.add(extension)
      for (const name in QUADS) this.#watchDraw(extension, `${name}ANGLE`, QUADS[name])
    }
    wrap(
      WebGLRenderingContext.prototype,
      'getExtension',
      (original) =>
        function (this: unknown, name) {
          const extension = original.call(this, name)
          if (extension) watch(extension)
          return extension
        },
    )
  }
}
