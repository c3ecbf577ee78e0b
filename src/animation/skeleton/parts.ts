// What a model shows, as the meshes that are to be baked.
import type { EngineError } from '../../core/errors.ts'
import {
  BLEND_MASK,
  BLEND_SHIFT,
  QUAD_WORDS,
  STYLE_COLOR,
  STYLE_CORNER,
  STYLE_MODE,
  STYLE_SIZE,
  SOURCE_MASK,
  TEXELS_ROTATED,
  views,
} from '../../core/kernel/index.ts'
import { Color, Rect2 } from '../../core/math/index.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { nodeError } from '../../core/scene/nodes/record.ts'
import { ON_REDRAW, RECORD, SLOT } from '../../core/scene/nodes/symbols.ts'
import { unpairTexels } from '../../graphics/draw-lists/quads.ts'
import { GeometryBuilder } from '../../graphics/meshes/geometry-builder.ts'
import { MESH, MeshBase, UPDATE_MESH } from '../../graphics/meshes/mesh-base.ts'
import { Mesh } from '../../graphics/meshes/mesh.ts'
import { Sprite2D } from '../../graphics/sprites/sprite2d.ts'
import { pageById } from '../../resources/textures/texture-page.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** A model has a node, or a clip makes a change, that baked vertices cannot show. */
    CANNOT_BAKE: true
  }
}

/** One node of a model that draws, as it is now. */
export interface Part {
  readonly node: Node2D
  readonly mesh: Mesh
  /** With an alpha of 0 while it is hidden. */
  readonly color: Color
  readonly z: number
}

export function cannotBake(node: Node, reason: string): EngineError {
  return nodeError(node[RECORD], 'CANNOT_BAKE', `cannot be baked: ${reason}.`)
}

/** A sprite's one quad. */
function meshOfSprite(sprite: Sprite2D): Mesh {
  const mesh = new Mesh()
  sprite[ON_REDRAW]()
  if (views.quadCount[sprite[SLOT]] === 0) return mesh
  const at = views.quadStart[sprite[SLOT]] * QUAD_WORDS
  const [x, y, width, height] = views.quadRects.subarray(at)
  const skin = views.quadStyles.subarray(at)
  const [start, size, tint, mode] = [skin[STYLE_CORNER], skin[STYLE_SIZE], skin[STYLE_COLOR], skin[STYLE_MODE]]
  const builder = GeometryBuilder.start()
  for (const v of [0, 1]) for (const u of [0, 1]) builder.vertexAt(x + width * u, y + height * v, tint, u, v)
  builder.triangle(0, 1, 2)
  builder.triangle(2, 1, 3)
  mesh.geometry = builder.finish()
  mesh.blend = (mode >> BLEND_SHIFT) & BLEND_MASK
  mesh.frame = {
    page: pageById(mode & SOURCE_MASK)!,
    texels: new Rect2(...unpairTexels(start), ...unpairTexels(size)),
    rotated: (mode & TEXELS_ROTATED) !== 0,
    width: 1,
    height: 1,
    content: new Rect2(0, 0, 1, 1),
    pivot: null,
  }
  return mesh
}

function meshOf(node: Node2D): Mesh | null {
  if (node instanceof Sprite2D) return meshOfSprite(node)
  if (node instanceof MeshBase) {
    node[UPDATE_MESH]()
    return node[MESH]
  }
  if (node[ON_REDRAW] === Node2D.prototype[ON_REDRAW]) return null
  throw cannotBake(node, 'only meshes, shapes and plain sprites can be')
}

function collect(node: Node, inherited: Color, parentZ: number): Part[] {
  if (!(node instanceof Node2D)) return node.children.flatMap((child) => collect(child, Color.WHITE, 0))
  if (node.clipRect) throw cannotBake(node, 'it has a clipRect')
  const tint = inherited.mul(node.modulate).mul(Color.WHITE.withAlpha(node.visible ? node.alpha : 0))
  const z = node.zIndex + (node.zAsRelative ? parentZ : 0)
  const mesh = meshOf(node)
  if (mesh?.blend) throw cannotBake(node, "its blendMode is not 'normal'")
  const parts: Part[] = mesh?.geometry ? [{ node, mesh, color: tint.mul(node.selfModulate), z }] : []
  const under = (isBehind: boolean): Part[] =>
    node.children
      .filter((child) => (child instanceof Node2D && child.showBehindParent) === isBehind)
      .flatMap((child) => collect(child, tint, z))
  return [...under(true), ...parts, ...under(false)]
}

/** Back to front. */
export function partsOf(model: Node2D): Part[] {
  return collect(model, Color.WHITE, 0).sort((a, b) => a.z - b.z)
}
