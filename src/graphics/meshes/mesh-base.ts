import type { Vector2 } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { requestRedraw } from '../../core/scene/nodes/node-events.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { INSIDE } from '../../core/scene/nodes/record.ts'
import { COVERS, ON_NOTIFICATION, ON_REDRAW, RECORD, SLOT } from '../../core/scene/nodes/symbols.ts'
import { BLEND_MODES, blendIndex, type BlendMode } from '../draw-lists/quads.ts'
import { holdsPoint, type MeshGeometry } from './geometry.ts'
import { Mesh } from './mesh.ts'
import { hideMesh, showMesh } from './shown-meshes.ts'

/** A mesh node's `Mesh`. */
export const MESH: unique symbol = Symbol('mesh')
/** Makes a mesh node's triangles, and sets its mesh's frame. */
export const BUILD: unique symbol = Symbol('build')
/** Has `BUILD` run before the node is next drawn. */
export const RESHAPE: unique symbol = Symbol('reshape')
/** Brings a mesh node's `Mesh` up to date, in a tree or outside one. */
export const UPDATE_MESH: unique symbol = Symbol('updateMesh')

/** What the nodes that draw triangles share. */
export abstract class MeshBase extends Node2D {
  static {
    declareBuiltIn(this, { blendMode: { kind: 'string', choices: BLEND_MODES }, antialiased: 'boolean' })
  }

  readonly [MESH]: Mesh = new Mesh()
  #isStale = true
  #antialiased = true

  /** How the node's colours combine with what is behind it. Default `'normal'`. */
  get blendMode(): BlendMode {
    return BLEND_MODES[this[MESH].blend]
  }
  set blendMode(mode: BlendMode) {
    requestRedraw(this[RECORD])
    this[MESH].blend = blendIndex(mode)
  }

  /**
   * Whether edges fade over one screen pixel. Turn it off for pixel art, or shapes that share an edge. Default true,
   * but false for a `Mesh2D`.
   */
  get antialiased(): boolean {
    return this.#antialiased
  }
  set antialiased(antialiased: boolean) {
    this[RESHAPE]()
    this.#antialiased = antialiased
  }

  abstract [BUILD](): MeshGeometry | null

  [RESHAPE](): void {
    requestRedraw(this[RECORD])
    this.#isStale = true
  }

  [UPDATE_MESH](): void {
    if (!this.#isStale) return
    this.#isStale = false
    this[MESH].geometry = this[BUILD]()
  }

  [COVERS](point: Vector2): boolean {
    const { geometry, shape } = this[MESH]
    return geometry !== null && holdsPoint(shape!.positions, geometry.indices, point)
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.ENTER_TREE) requestRedraw(this[RECORD])
    else if (what === NOTIFICATION.EXIT_TREE) hideMesh(this[SLOT])
  }

  override [ON_REDRAW](): void {
    this[UPDATE_MESH]()
    // A script's `draw` may have taken the node out of the tree.
    if (this[RECORD].state & INSIDE) showMesh(this[SLOT], this[MESH])
  }
}
