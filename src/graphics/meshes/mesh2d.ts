import { checkNumber, didYouMean, invalid } from '../../core/checks.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { requestRedraw } from '../../core/scene/nodes/node-events.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { nodeError } from '../../core/scene/nodes/record.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import { loadedFrame } from '../../resources/textures/loaded-frame.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import type { Texture } from '../../resources/textures/texture.ts'
import { boundsOf, type MeshGeometry } from './geometry.ts'
import { BUILD, MESH, RESHAPE, UPDATE_MESH } from './mesh-base.ts'
import { BUILT, MeshData } from './mesh-data.ts'
import { SkinnedBase } from './skinned-base.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** A mesh has no morph target of that name. */
    MORPH_NOT_FOUND: true
  }
}

/** Draws a `MeshData`, moved by its morph targets and then bent by a skeleton. */
export class Mesh2D extends SkinnedBase {
  static {
    declareBuiltIn(this, { mesh: 'resource', texture: 'resource', morphs: 'data' })
  }

  #mesh: MeshData | null = null
  #texture: Texture | null = null
  #frame: TextureFrame | null = null
  #morphNames: string[] = []
  /** In the order of their names. */
  #weights: number[] = []
  #morphs: Record<string, number> | null = null
  #isMorphStale = false

  constructor(options?: Options<Mesh2D>) {
    super()
    this.antialiased = false
    // The mesh comes first, since it names the morphs.
    if (options?.mesh) this.mesh = options.mesh
    applyOptions<Mesh2D>(this, options)
  }

  /** The triangles. A new mesh keeps the weights of the morph targets that it has too. Default null. */
  get mesh(): MeshData | null {
    return this.#mesh
  }
  set mesh(mesh: MeshData | null) {
    if (mesh !== null && !(mesh instanceof MeshData)) throw invalid('mesh', 'a MeshData or null', mesh)
    this[RESHAPE]()
    if (mesh === this.#mesh) return
    const before = this.#morphNames
    this.#mesh = mesh
    this.#morphNames = Object.keys(mesh?.morphs ?? {})
    this.#weights = this.#morphNames.map((name) => this.#weights[before.indexOf(name)] ?? 0)
    this.#morphs = null
  }

  /** The picture that the mesh's `uv` lie on. It must have been loaded. Default null. */
  get texture(): Texture | null {
    return this.#texture
  }
  set texture(texture: Texture | null) {
    this.#frame = loadedFrame('texture', texture, this)
    this.#texture = texture
    this[RESHAPE]()
  }

  /**
   * The weight of each morph target, 0 by default. Set one as `morphs.smile = 1`, or with a track `'Face:morphs:smile'`.
   * Assigning an object sets those that it names.
   */
  get morphs(): Record<string, number> {
    if (this.#morphs) return this.#morphs
    const morphs = {}
    for (const name of this.#morphNames) {
      const get = (): number => this.#weights[this.#indexOf(name)]
      const set = (weight: number): void => this.#setWeight(name, weight)
      Object.defineProperty(morphs, name, { enumerable: true, get, set })
    }
    return (this.#morphs = Object.seal(morphs))
  }
  set morphs(weights: Record<string, number>) {
    for (const [name, weight] of Object.entries(weights)) this.#setWeight(name, weight)
  }

  override [BUILD](): MeshGeometry | null {
    this[MESH].frame = this.#frame
    this.#isMorphStale = true
    return this.#mesh && this.#mesh[BUILT](this.antialiased).geometry
  }

  override [UPDATE_MESH](): void {
    super[UPDATE_MESH]()
    if (!this.#isMorphStale) return
    this.#isMorphStale = false
    const mesh = this[MESH]
    const rest = mesh.geometry?.positions
    let positions = mesh.morphed?.positions
    mesh.morphed = null
    if (!rest || this.#weights.every((weight) => weight === 0)) return
    if (positions?.length !== rest.length) positions = new Float32Array(rest.length)
    positions.set(rest)
    this.#mesh![BUILT](this.antialiased).offsets.forEach((offsets, target) => {
      const weight = this.#weights[target]
      if (weight !== 0) for (let at = 0; at < offsets.length; at++) positions[at] += offsets[at] * weight
    })
    mesh.morphed = { positions, bounds: boundsOf(positions) }
  }

  #indexOf(name: string): number {
    const names = this.#morphNames
    if (names.includes(name)) return names.indexOf(name)
    throw nodeError(this[RECORD], 'MORPH_NOT_FOUND', `has no morph target "${name}".${didYouMean(name, names)}`)
  }

  #setWeight(name: string, weight: number): void {
    const index = this.#indexOf(name)
    if (checkNumber("A morph's weight", weight) === this.#weights[index]) return
    requestRedraw(this[RECORD])
    this.#weights[index] = weight
    this.#isMorphStale = true
  }
}
