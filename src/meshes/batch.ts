import type { CustomRun, DataTexture, DrawCall } from '../canvas/custom-draw.ts'
import type { TexturePage } from '../canvas/texture-page.ts'
import { AXES_STREAM, FACE_STREAM, FACE_WORDS, ORIGIN_STREAM } from '../kernel/index.ts'
import type { Drawable } from './drawable.ts'
import { COLOR, PUSH, SKIN_WORDS, UV } from './geometry.ts'
import { MESH_PROGRAM } from './shader.ts'

/** A batch is sent again whole when one of its meshes changes shape, so it stops growing here. */
const MOST_VERTICES = 32768
/** The height of a texture that every GPU allows. */
const MOST_MESHES = 2048

const NODE_TEXELS = 5
const NODE_WORDS = NODE_TEXELS * 4
const FACE_COLOR = 6

const row = /* @__PURE__ */ new Float32Array(NODE_WORDS)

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
  draw(run: CustomRun, first: number, meshes: ReadonlyMap<number, Drawable>): number {
    if (run.list.runs !== this.#filledAt || first !== this.#first) this.#fill(run, first, meshes)
    this.#textures.uPage = meshes.get(this.#textured)?.frame?.page ?? this.#nodes
    run.draw(this.#call)
    this.#textures.uPage = this.#nodes
    return this.#end
  }

  #fill(run: CustomRun, first: number, meshes: ReadonlyMap<number, Drawable>): void {
    const stamps = this.#stamps
    const members: Drawable[] = []
    let page: TexturePage | undefined
    let vertices = 0
    let indices = 0
    let isDisplaced = false
    this.#textured = 0
    for (let quad = first; quad < Math.min(run.first + run.count, first + MOST_MESHES); quad++) {
      const slot = run.word(quad, 0)
      const mesh = meshes.get(slot)!
      const geometry = mesh.geometry!
      const end = vertices + geometry.positions.length / 2
      if (quad > first && (end > MOST_VERTICES || (page && mesh.frame && mesh.frame.page !== page))) break
      if (mesh.frame) [page, this.#textured] = [mesh.frame.page, slot]

      const node = members.push(mesh) - 1
      isDisplaced ||= stamps[node * 2] !== mesh.geometryStamp
      if (isDisplaced) {
        this.#skins.edit(end).set(geometry.skins, vertices * SKIN_WORDS)
        this.#owners.edit(end).fill(node, vertices, end)
        const all = this.#indices.edit(indices + geometry.indices.length)
        for (let i = 0; i < geometry.indices.length; i++) all[indices + i] = geometry.indices[i] + vertices
      }
      if (isDisplaced || stamps[node * 2 + 1] !== mesh.positionsStamp) {
        mesh.writePositions(this.#positions.edit(end), vertices * 2)
      }
      stamps[node * 2] = mesh.geometryStamp
      stamps[node * 2 + 1] = mesh.positionsStamp
      vertices = end
      indices += geometry.indices.length
    }
    stamps.length = members.length * 2
    this.#writeNodes(run, first, members)
    this.#call.count = indices
    this.#filledAt = run.list.runs
    this.#first = first
    this.#end = first + members.length
  }

  #writeNodes({ list }: CustomRun, first: number, members: readonly Drawable[]): void {
    const origins = list.stream(ORIGIN_STREAM)
    const axes = list.stream(AXES_STREAM)
    const faces = list.stream(FACE_STREAM)
    const bytes = new Uint8Array(faces.buffer, faces.byteOffset, faces.byteLength)
    members.forEach(({ frame, repeatsU, repeatsV }, node) => {
      const quad = first + node
      for (let i = 0; i < 4; i++) {
        row[i] = axes[quad * 4 + i]
        row[8 + i] = bytes[(quad * FACE_WORDS + FACE_COLOR) * 4 + i] / 255
      }
      row[4] = origins[quad * 2]
      row[5] = origins[quad * 2 + 1]
      row[6] = Number(frame?.rotated ?? false) + Number(repeatsU) * 2 + Number(repeatsV) * 4
      row[12] = frame?.texels.x ?? 0
      row[13] = frame?.texels.y ?? 0
      row[14] = frame?.texels.width ?? 0
      row[15] = frame?.texels.height ?? 0
      row[16] = frame ? frame.content.x / frame.width : 0
      row[17] = frame ? frame.content.y / frame.height : 0
      row[18] = frame ? frame.content.width / frame.width : 1
      row[19] = frame ? frame.content.height / frame.height : 1

      const held = this.#nodes.array
      let same = 0
      while (same < NODE_WORDS && held[node * NODE_WORDS + same] === row[same]) same++
      if (same < NODE_WORDS) this.#nodes.edit(node + 1).set(row, node * NODE_WORDS)
    })
  }
}
