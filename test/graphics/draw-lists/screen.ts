import { type Node, type SceneTree, Transform2D, type Vector2 } from 'ironbark'
import * as abi from '../../../src/core/kernel/index.ts'
import { records } from '../../../src/core/scene/tree/slot-table.ts'
import { type DrawLayer, layersOf } from '../../../src/graphics/draw-lists/draw-layer.ts'
import type { DrawList } from '../../../src/graphics/draw-lists/draw-list.ts'
import { pageById } from '../../../src/resources/textures/texture-page.ts'

const STREAM_WORDS = [abi.ORIGIN_WORDS, abi.AXES_WORDS, abi.FACE_WORDS]

interface Quad {
  corners: Vector2[]
  color: number[]
  textureWidth: number
  blend: number
  scope: Node | null
}

/** Stands in for the renderer. Like the GPU, it sees only the instances that `uploads()` names. */
export class Screen {
  /** How many instances the last `draw` was sent. */
  uploaded = 0
  readonly #views = new Map<DrawLayer, { list: DrawList; mirrors: Int32Array[] }>()

  constructor(readonly tree: SceneTree) {}

  /** The quads of the visible layers, back to front, in screen coordinates. */
  draw() {
    this.uploaded = 0
    const layers = layersOf(this.tree.root).filter((layer) => layer.style.isVisible())
    return layers.flatMap((layer) => this.#drawLayer(layer))
  }

  #drawLayer(layer: DrawLayer) {
    const { canvasTransform, size, camera } = this.tree.root
    if (!this.#views.has(layer)) {
      this.#views.set(layer, { list: layer.openDrawList(), mirrors: STREAM_WORDS.map(() => new Int32Array(2 ** 14)) })
    }
    const { list, mirrors } = this.#views.get(layer)!
    list.build(layer.style.toScreen(canvasTransform), size, camera?.visibilityMask ?? -1)
    if (list.changed) this.uploaded += Math.max(...mirrors.map((mirror, stream) => upload(list, stream, mirror)))

    const [origins, axes, rects] = mirrors.map((mirror) => new Float32Array(mirror.buffer))
    const { runs } = list
    const quads: Quad[] = []
    for (let run = 0; run < runs.length; run += abi.RUN_WORDS) {
      for (let i = 0; i < runs[run + abi.RUN_COUNT]; i++) {
        const index = runs[run + abi.RUN_START] + i
        const [a, b, c, d] = axes.subarray(index * abi.AXES_WORDS)
        const [tx, ty] = origins.subarray(index * abi.ORIGIN_WORDS)
        if (tx === abi.VACANT) continue
        const [x, y, width, height] = rects.subarray(index * abi.FACE_WORDS)
        const [color, paint] = mirrors[abi.FACE_STREAM].subarray(index * abi.FACE_WORDS + 6)
        const toScreen = list.transform.mul(new Transform2D(a, b, c, d, tx, ty))
        const adds = ((paint >> abi.BLEND_SHIFT) & abi.BLEND_MASK) === abi.BLEND_ADD
        const drawer = runs[run + abi.RUN_DRAWER]
        const unit = (paint & abi.UNIT_BITS) >> abi.UNIT_SHIFT
        quads.push({
          corners: [0, 1, 2, 3].map((n) => toScreen.apply({ x: x + width * (n & 1), y: y + height * (n >> 1) })),
          color: [0, 8, 16, 24].map((shift) => ((color >>> shift) & 255) / 255),
          textureWidth: drawer ? 0 : pageById(runs[run + abi.RUN_SOURCES + unit])!.image.width,
          blend: runs[run + abi.RUN_BLEND] + Number(adds && !drawer),
          scope: records[runs[run + abi.RUN_SCOPE]]?.node ?? null,
        })
      }
    }
    return quads
  }
}

/** Returns how many instances it sent. */
function upload(list: DrawList, stream: number, mirror: Int32Array) {
  const [floats, uploads, size] = [list.stream(stream), list.uploads(stream), STREAM_WORDS[stream]]
  const words = new Int32Array(floats.buffer, floats.byteOffset, floats.length)
  let sent = 0
  for (let i = 0; i < uploads.length; i += 2) {
    mirror.set(words.subarray(uploads[i] * size, (uploads[i] + uploads[i + 1]) * size), uploads[i] * size)
    sent += uploads[i + 1]
  }
  return sent
}
