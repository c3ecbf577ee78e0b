import { checkInteger, checkNumber, invalid } from '../../core/checks.ts'
import { checkPoints, checkVector } from '../../core/math/check-vector.ts'
import { checkColor, packColor } from '../../core/math/color.ts'
import { Color, type ColorLike, Vector2, type Vector2Like } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { nodeError } from '../../core/scene/nodes/record.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import { loadedFrame } from '../../resources/textures/loaded-frame.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import type { Texture } from '../../resources/textures/texture.ts'
import { checkColors, findMisfit } from './checks.ts'
import { addTriangles, fill, verticesOf } from './fill.ts'
import { GeometryBuilder } from './geometry-builder.ts'
import type { MeshGeometry } from './geometry.ts'
import { type BoneWeights, checkBoneWeights, influencesOf } from './influences.ts'
import { BUILD, MESH, RESHAPE } from './mesh-base.ts'
import { SkinnedBase } from './skinned-base.ts'
import { triangulate } from './triangulate.ts'

class PolygonSettings {
  polygon: readonly Vector2Like[] = []
  uv: readonly Vector2Like[] = []
  vertexColors: readonly ColorLike[] = []
  internalVertexCount = 0
  polygons: readonly (readonly number[])[] = []
  bones: BoneWeights = {}
  color = Color.WHITE
  offset = Vector2.ZERO
  texture: Texture | null = null
  frame: TextureFrame | null = null
  textureOffset = Vector2.ZERO
  textureScale = Vector2.ONE
  textureRotation = 0
  textureRepeat = true
}

/** Draws a filled outline, convex or not, with a colour, a colour for each corner, or a texture. */
export class Polygon2D extends SkinnedBase {
  static {
    declareBuiltIn(this, {
      polygon: 'data',
      uv: 'data',
      vertexColors: 'data',
      internalVertexCount: { kind: 'integer', min: 0 },
      polygons: 'data',
      bones: 'data',
      color: 'color',
      offset: 'vector',
      texture: 'resource',
      textureOffset: 'vector',
      textureScale: 'vector',
      textureRotation: 'number',
      textureRepeat: 'boolean',
    })
  }

  readonly #settings = new PolygonSettings()

  constructor(options?: Options<Polygon2D>) {
    super()
    applyOptions<Polygon2D>(this, options)
  }

  /** The corners, going round either way. Edges may cross. Assign a new array to change them. Default: none. */
  get polygon(): readonly Vector2Like[] {
    return this.#settings.polygon
  }
  set polygon(points: readonly Vector2Like[]) {
    this.#edit().polygon = checkPoints('polygon', points)
  }

  /** For each corner, its place on the texture in pixels. Default: none, which uses the corners themselves. */
  get uv(): readonly Vector2Like[] {
    return this.#settings.uv
  }
  set uv(points: readonly Vector2Like[]) {
    this.#edit().uv = checkPoints('uv', points)
  }

  /** For each corner, a colour in place of `color`. Default: none. */
  get vertexColors(): readonly ColorLike[] {
    return this.#settings.vertexColors
  }
  set vertexColors(colors: readonly ColorLike[]) {
    this.#edit().vertexColors = checkColors('vertexColors', colors)
  }

  /** How many of the last points of `polygon` lie inside the outline, for `polygons` to use. Default 0. */
  get internalVertexCount(): number {
    return this.#settings.internalVertexCount
  }
  set internalVertexCount(count: number) {
    this.#edit().internalVertexCount = checkProperty(this, 'internalVertexCount', count)
  }

  /** The pieces to fill, each as indices into `polygon`. Default: none, which fills the outline. */
  get polygons(): readonly (readonly number[])[] {
    return this.#settings.polygons
  }
  set polygons(pieces: readonly (readonly number[])[]) {
    if (!Array.isArray(pieces)) throw invalid('polygons', 'an array of arrays of indices', pieces)
    const checked = Array.from(pieces, (piece: readonly number[]) => {
      if (!Array.isArray(piece)) throw invalid('Each of polygons', 'an array of indices', piece)
      return Object.freeze(Array.from(piece, (index: number) => checkInteger('Each index in polygons', index, 0)))
    })
    this.#edit().polygons = Object.freeze(checked)
  }

  /** For each bone, by its path from `skeleton`, a weight for each point of `polygon`. Default: none. */
  get bones(): BoneWeights {
    return this.#settings.bones
  }
  set bones(bones: BoneWeights) {
    this.#edit().bones = checkBoneWeights(bones)
  }

  /** The fill, or the texture's tint. Default white. */
  get color(): Color {
    return this.#settings.color
  }
  set color(color: ColorLike) {
    this.#edit().color = checkColor(color)
  }

  /** Moves the polygon, but not the node's children, in pixels. Default (0, 0). */
  get offset(): Vector2 {
    return this.#settings.offset
  }
  set offset(offset: Vector2Like) {
    this.#edit().offset = checkVector('offset', offset)
  }

  /** What to fill it with. It must have been loaded. Default null. */
  get texture(): Texture | null {
    return this.#settings.texture
  }
  set texture(texture: Texture | null) {
    this.#edit().frame = loadedFrame('texture', texture, this)
    this.#settings.texture = texture
  }

  /** Added to each place on the texture, in its pixels. Default (0, 0). */
  get textureOffset(): Vector2 {
    return this.#settings.textureOffset
  }
  set textureOffset(offset: Vector2Like) {
    this.#edit().textureOffset = checkVector('textureOffset', offset)
  }

  /** Multiplies each place on the texture, so 2 shows it at half the size. Default (1, 1). */
  get textureScale(): Vector2 {
    return this.#settings.textureScale
  }
  set textureScale(scale: Vector2Like) {
    this.#edit().textureScale = checkVector('textureScale', scale)
  }

  /** Turns each place on the texture, in radians. Default 0. */
  get textureRotation(): number {
    return this.#settings.textureRotation
  }
  set textureRotation(radians: number) {
    this.#edit().textureRotation = checkNumber('textureRotation', radians)
  }

  /** Whether the texture repeats past its edges, even from an atlas. Otherwise they are drawn out. Default true. */
  get textureRepeat(): boolean {
    return this.#settings.textureRepeat
  }
  set textureRepeat(repeat: boolean) {
    this.#edit().textureRepeat = repeat
  }

  override [BUILD](): MeshGeometry | null {
    const { polygon, uv, vertexColors, color, offset, frame } = this.#settings
    const { textureOffset, textureScale, textureRotation, textureRepeat } = this.#settings
    const { internalVertexCount, polygons, bones } = this.#settings
    if (polygon.length === 0) return null
    this.#checkFit()
    const builder = GeometryBuilder.start()
    Object.assign(this[MESH], { frame, repeatsU: textureRepeat, repeatsV: textureRepeat })
    const points = polygon.map((point) => offset.add(point))
    const vertices = points.map((point, i) => {
      const tint = packColor(vertexColors[i] ?? color)
      if (!frame) return builder.vertex(point, tint)
      const { x, y } = textureScale.mul(Vector2.from(uv[i] ?? point).rotated(textureRotation)).add(textureOffset)
      return builder.vertex(point, tint, x / frame.width, y / frame.height)
    })
    if (polygons.length === 0) {
      const corners = points.length - internalVertexCount
      fill(builder, points.slice(0, corners), vertices.slice(0, corners), this.antialiased)
    } else {
      const corners = polygons.flatMap((piece) => verticesOf(builder, triangulate(piece.map((i) => points[i])), piece))
      addTriangles(builder, corners, this.antialiased)
    }
    return builder.finish(this[MESH].geometry, influencesOf(bones, builder.sources))
  }

  #checkFit(): void {
    const { polygon, uv, vertexColors, internalVertexCount, polygons, bones } = this.#settings
    const count = polygon.length
    const stray = polygons.flat().find((index) => index >= count)
    let problem = findMisfit(count, { uv, vertexColors }) ?? findMisfit(count, bones, 'the weights of "$"')
    if (stray !== undefined) problem ??= `but the index ${stray} in polygons.`
    if (internalVertexCount > count) problem ??= `but an internalVertexCount of ${internalVertexCount}.`
    if (problem) throw nodeError(this[RECORD], 'INVALID_ARGUMENT', `has ${count} corners ${problem}`)
  }

  #edit(): PolygonSettings {
    this[RESHAPE]()
    return this.#settings
  }
}
