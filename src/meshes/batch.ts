import type { CustomRun, DataTexture, DrawCall } from '../canvas/custom-draw.ts'
import type { DrawList } from '../canvas/draw-list.ts'
import type { TexturePage } from '../canvas/texture-page.ts'
import { AXES_STREAM, FACE_STREAM, FACE_WORDS, ORIGIN_STREAM } from '../kernel/index.ts'
import type { Mesh } from './mesh.ts'
import { COLOR, type MeshGeometry, PUSH, SKIN_WORDS, UV } from './geometry.ts'
import { MESH_PROGRAM, NO_FRAME } from './shader.ts'

/** A batch is sent again whole when one of its meshes changes shape, so it stops growing here. */
const MOST_VERTICES = 32768
/** The height of a texture that every GPU allows. */
const MOST_MESHES = 2048

// A mesh's row of the data texture.
const AXES = 0
const ORIGIN = 4
/** Bits, from the lowest: the texels are rotated, u repeats, v repeats. */
const FLAGS = 6
/** Four bytes, each as a float. */
const TINT = 8
const TEXELS = 12
/** The part of the picture that was not trimmed off, in fractions of its size. */
const CONTENT = 16
const NODE_TEXELS = 5
const NODE_WORDS = NODE_TEXELS * 4

/** The word of a quad's face that has its colour. */
const FACE_COLOR = 6

/** An array that grows, and that the GPU gets again only after an `edit`. */
class Stream<T extends Float32Array | Int32Array | Uint32Array> {
  array: T
  version = 0
  readonly #type: new (length: number) => T
  readonly #words: number

  constructor(type: new (length: number) => T, words: number) {
    this.array = new type(0)
    this.#type = type
    this.#words = words
  }

  /** The array, with at least this many rows. */
  edit(rows: number): T {
    this.version++
    if (rows * this.#words > this.array.length) {
      const old = this.array
      this.array = new this.#type(2 ** (32 - Math.clz32(rows - 1)) * this.#words)
      this.array.set(old)
    }
    return this.array
  }
}

/**
 * Consecutive meshes on one page, as one draw call. Their vertices stay in the nodes' own spaces, and a data texture
 * has each node's transform, colour and frame, so moving a node sends no vertices.
 */
export class MeshBatch {
  readonly #positions = new Stream(Float32Array, 2)
  readonly #skins = new Stream(Int32Array, SKIN_WORDS)
  readonly #owners = new Stream(Uint32Array, 1)
  readonly #indices = new Stream(Uint32Array, 1)
  readonly #nodes = Object.assign(new Stream(Float32Array, NODE_WORDS), { width: NODE_TEXELS })
  /** For each mesh, the two stamps of what the streams hold. */
  readonly #stamps: number[] = []
  readonly #textures: Record<string, TexturePage | DataTexture> = { uNodes: this.#nodes, uPage: this.#nodes }
  readonly #call = {
    program: MESH_PROGRAM,
    attributes: {
      aPosition: { data: this.#positions, type: 'float', size: 2 },
      aUvs: { data: this.#skins, type: 'float', size: 4, stride: SKIN_WORDS * 4, offset: UV * 4 },
      aEdge: { data: this.#skins, type: 'float', size: 3, stride: SKIN_WORDS * 4, offset: PUSH * 4 },
      aColor: { data: this.#skins, type: 'color', size: 4, stride: SKIN_WORDS * 4, offset: COLOR * 4 },
      aNode: { data: this.#owners, type: 'uint', size: 1 },
    },
    textures: this.#textures,
    indices: this.#indices,
    count: 0,
  } satisfies DrawCall
  /** The list's `runs` when the batch was filled. The list replaces them whenever anything in it changes. */
  #filledAt: Int32Array | null = null
  #first = 0
  #end = 0
  /** The slot of a mesh that has the page, or 0. A batch that is out of use must not keep the page alive. */
  #textured = 0

  /** Draws as many of the run's quads from `first` on as it can take, and returns the index after them. */
  draw(run: CustomRun, first: number, meshes: ReadonlyMap<number, Mesh>): number {
    if (run.list.runs !== this.#filledAt || first !== this.#first) this.#fill(run, first, meshes)
    this.#textures.uPage = meshes.get(this.#textured)?.frame?.page ?? this.#nodes
    run.draw(this.#call)
    this.#textures.uPage = this.#nodes
    return this.#end
  }

  #fill(run: CustomRun, first: number, meshes: ReadonlyMap<number, Mesh>): void {
    const stamps = this.#stamps
    const most = Math.min(run.first + run.count - first, MOST_MESHES)
    let page: TexturePage | undefined
    let node = 0
    let vertices = 0
    let indices = 0
    let isDisplaced = false
    this.#textured = 0
    for (; node < most; node++) {
      const slot = run.word(first + node, 0)
      const mesh = meshes.get(slot)!
      const { frame, geometry } = mesh
      const end = vertices + geometry!.positions.length / 2
      if (node > 0 && (end > MOST_VERTICES || (page && frame && frame.page !== page))) break
      if (frame) {
        page = frame.page
        this.#textured = slot
      }
      isDisplaced ||= stamps[node * 2] !== mesh.geometryStamp
      if (isDisplaced) this.#writeGeometry(node, geometry!, vertices, indices)
      if (isDisplaced || stamps[node * 2 + 1] !== mesh.stamp) {
        mesh.writePositions(this.#positions.edit(end), vertices * 2)
        this.#writeFrame(node, mesh)
        stamps[node * 2] = mesh.geometryStamp
        stamps[node * 2 + 1] = mesh.stamp
      }
      vertices = end
      indices += geometry!.indices.length
    }
    stamps.length = node * 2
    this.#writePoses(run.list, first, node)
    this.#call.count = indices
    this.#filledAt = run.list.runs
    this.#first = first
    this.#end = first + node
  }

  #writeGeometry(node: number, { skins, indices }: MeshGeometry, firstVertex: number, firstIndex: number): void {
    const end = firstVertex + skins.length / SKIN_WORDS
    this.#skins.edit(end).set(skins, firstVertex * SKIN_WORDS)
    this.#owners.edit(end).fill(node, firstVertex, end)
    const all = this.#indices.edit(firstIndex + indices.length)
    for (let i = 0; i < indices.length; i++) all[firstIndex + i] = indices[i] + firstVertex
  }

  #writeFrame(node: number, { frame, repeatsU, repeatsV }: Mesh): void {
    const rows = this.#nodes.edit(node + 1)
    const at = node * NODE_WORDS
    const { texels, content, width, height, rotated } = frame ?? NO_FRAME
    rows[at + FLAGS] = Number(rotated) + Number(repeatsU) * 2 + Number(repeatsV) * 4
    rows.set([texels.x, texels.y, texels.width, texels.height], at + TEXELS)
    rows.set([content.x / width, content.y / height, content.width / width, content.height / height], at + CONTENT)
  }

  #writePoses(list: DrawList, first: number, count: number): void {
    const origins = list.stream(ORIGIN_STREAM)
    const axes = list.stream(AXES_STREAM)
    const { buffer, byteOffset, byteLength } = list.stream(FACE_STREAM)
    const faces = new Uint8Array(buffer, byteOffset, byteLength)
    const rows = this.#nodes.array
    const put = (at: number, value: number): void => {
      if (rows[at] === value) return
      rows[at] = value
      this.#nodes.version++
    }
    for (let quad = first, at = 0; quad < first + count; quad++, at += NODE_WORDS) {
      put(at + ORIGIN, origins[quad * 2])
      put(at + ORIGIN + 1, origins[quad * 2 + 1])
      for (let i = 0; i < 4; i++) {
        put(at + AXES + i, axes[quad * 4 + i])
        put(at + TINT + i, faces[(quad * FACE_WORDS + FACE_COLOR) * 4 + i])
      }
    }
  }
}
