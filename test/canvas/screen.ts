import type { SceneTree } from 'ironbark'
import { type DrawLayer, layersOf } from '../../src/canvas/draw-layer.ts'
import type { DrawList } from '../../src/canvas/draw-list.ts'
import { pageById } from '../../src/canvas/texture-page.ts'
import * as abi from '../../src/kernel/index.ts'

/** Stands in for the renderer. Like the GPU, it sees only the instances that `uploads()` names. */
export class Screen {
  /** How many instances the last `draw` was sent. */
  uploaded = 0
  readonly #views = new Map<DrawLayer, { list: DrawList; mirror: Int32Array }>()

  constructor(readonly tree: SceneTree) {}

  /** The quads of the visible layers, back to front, in screen coordinates. */
  draw() {
    this.uploaded = 0
    const layers = layersOf(this.tree.root).filter((layer) => layer.style.isVisible())
    return layers.flatMap((layer) => this.#drawLayer(layer))
  }

  #drawLayer(layer: DrawLayer) {
    const { canvasTransform, size, camera } = this.tree.root
    if (!this.#views.has(layer)) this.#views.set(layer, { list: layer.openDrawList(), mirror: new Int32Array(2 ** 14) })
    const { list, mirror } = this.#views.get(layer)
    list.build(layer.style.toScreen(canvasTransform), size, camera?.visibilityMask ?? -1)

    const [instances, uploads, runs] = [list.instances(), list.uploads(), list.runs()]
    const words = new Int32Array(instances.buffer, instances.byteOffset, instances.length)
    for (let i = 0; i < uploads.length; i += 2) {
      const start = uploads[i] * abi.INSTANCE_WORDS
      mirror.set(words.subarray(start, start + uploads[i + 1] * abi.INSTANCE_WORDS), start)
      this.uploaded += uploads[i + 1]
    }

    const floats = new Float32Array(mirror.buffer)
    const quads = []
    for (let run = 0; run < runs.length; run += abi.RUN_WORDS) {
      for (let i = 0; i < runs[run + abi.RUN_COUNT]; i++) {
        const at = (runs[run + abi.RUN_START] + i) * abi.INSTANCE_WORDS
        const [a, b, c, d, x, y] = floats.subarray(at, at + 6)
        const paint = mirror[at + 9]
        const adds = ((paint >> abi.BLEND_SHIFT) & abi.BLEND_MASK) === abi.BLEND_ADD
        quads.push({
          corners: [
            [0, 0],
            [1, 0],
            [0, 1],
            [1, 1],
          ].map(([u, w]) => list.transform.apply({ x: x + a * u + c * w, y: y + b * u + d * w })),
          color: [0, 8, 16, 24].map((shift) => ((mirror[at + 8] >>> shift) & 255) / 255),
          textureWidth: pageById(runs[run + abi.RUN_SOURCES + (paint & abi.SOURCE_MASK)]).image.width,
          blend: runs[run + abi.RUN_BLEND] + Number(adds),
        })
      }
    }
    return quads
  }
}
