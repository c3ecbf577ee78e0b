import type { CustomRun } from '../draw-lists/custom-draw.ts'
import type { DrawList } from '../draw-lists/draw-list.ts'
import { MeshBatch } from './batch.ts'
import type { Mesh } from './mesh.ts'

/** One list's batches in draw order, kept from frame to frame. */
class Sequence {
  readonly #batches: MeshBatch[] = []
  #used = 0
  #reached = 0

  /** The batch for the quads from `first` on. An earlier quad than the last means that a new frame has begun. */
  next(first: number): MeshBatch {
    if (first <= this.#reached) {
      this.#batches.length = this.#used
      this.#used = 0
    }
    this.#reached = first
    return (this.#batches[this.#used++] ??= new MeshBatch())
  }
}

/** Cuts runs of meshes into batches. */
export class MeshBatcher {
  readonly #meshes: ReadonlyMap<number, Mesh>
  readonly #sequences = new WeakMap<DrawList, Sequence>()

  constructor(meshes: ReadonlyMap<number, Mesh>) {
    this.#meshes = meshes
  }

  readonly draw = (run: CustomRun): void => {
    let sequence = this.#sequences.get(run.list)
    if (!sequence) this.#sequences.set(run.list, (sequence = new Sequence()))
    for (let first = run.first; first < run.first + run.count;)
      first = sequence.next(first).draw(run, first, this.#meshes)
  }
}
