import { FRAME, type Texture } from '../canvas/texture.ts'
import { checkNumber, invalid } from '../checks.ts'
import { packColor } from '../math/color.ts'
import { Color, type ColorLike, Vector2, type Vector2Like } from '../math/index.ts'
import { applyOptions, type Options } from '../scene/options.ts'
import { nodeError } from '../scene/record.ts'
import { RECORD } from '../scene/symbols.ts'
import { checkColor, checkLoadedTexture, checkPoint, checkPoints } from './checks.ts'
import { fill } from './fill.ts'
import type { GeometryBuilder } from './geometry.ts'
import { BUILD, MESH, MeshBase, RESHAPE } from './mesh-base.ts'

class PolygonSettings {
  polygon: readonly Vector2Like[] = []
  uv: readonly Vector2Like[] = []
  vertexColors: readonly ColorLike[] = []
  color = Color.WHITE
  offset = Vector2.ZERO
  texture: Texture | null = null
  textureOffset = Vector2.ZERO
  textureScale = Vector2.ONE
  textureRotation = 0
  textureRepeat = true
}

/** Draws a filled outline, convex or not, with a colour, a colour for each corner, or a texture. */
export class Polygon2D extends MeshBase {
  readonly #settings = new PolygonSettings()

  constructor(options?: Options<Polygon2D>) {
    super()
    applyOptions<Polygon2D>(this, options)
  }

  /** The corners, going round either way. Edges must not cross. Assign a new array to change them. Default: none. */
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
    if (!Array.isArray(colors)) throw invalid('vertexColors', 'an array of colours', colors)
    this.#edit().vertexColors = Object.freeze(Array.from(colors, checkColor))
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
    this.#edit().offset = checkPoint('offset', offset)
  }

  /** What to fill it with. It must have been loaded. Default null. */
  get texture(): Texture | null {
    return this.#settings.texture
  }
  set texture(texture: Texture | null) {
    this.#edit().texture = checkLoadedTexture(texture)
  }

  /** Added to each place on the texture, in its pixels. Default (0, 0). */
  get textureOffset(): Vector2 {
    return this.#settings.textureOffset
  }
  set textureOffset(offset: Vector2Like) {
    this.#edit().textureOffset = checkPoint('textureOffset', offset)
  }

  /** Multiplies each place on the texture, so 2 shows it at half the size. Default (1, 1). */
  get textureScale(): Vector2 {
    return this.#settings.textureScale
  }
  set textureScale(scale: Vector2Like) {
    this.#edit().textureScale = checkPoint('textureScale', scale)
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

  override [BUILD](builder: GeometryBuilder): void {
    const { polygon, uv, vertexColors, color, offset, texture } = this.#settings
    const { textureOffset, textureScale, textureRotation, textureRepeat } = this.#settings
    for (const [name, { length }] of Object.entries({ uv, vertexColors })) {
      if (length === 0 || polygon.length === 0 || length === polygon.length) continue
      const problem = `has ${polygon.length} corners but ${length} entries in ${name}. Give one for each, or none.`
      throw nodeError(this[RECORD], 'INVALID_ARGUMENT', problem)
    }
    const frame = texture && texture[FRAME]()
    Object.assign(this[MESH], { frame, repeatsU: textureRepeat, repeatsV: textureRepeat })
    const points = polygon.map((point) => offset.add(point))
    const vertices = points.map((point, i) => {
      const tint = packColor(vertexColors[i] ?? color)
      if (!frame) return builder.vertex(point, tint)
      const { x, y } = textureScale.mul(Vector2.from(uv[i] ?? point).rotated(textureRotation)).add(textureOffset)
      return builder.vertex(point, tint, x / frame.width, y / frame.height)
    })
    fill(builder, points, vertices, this.antialiased)
  }

  #edit(): PolygonSettings {
    this[RESHAPE]()
    return this.#settings
  }
}
