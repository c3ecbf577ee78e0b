import { checkInteger, checkKeys, checkNumber, checkPositive } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'
import { Rect2, Vector2, type Vector2Like } from '../../core/math/index.ts'
import { declareBuiltInResource } from '../../core/properties/resources.ts'
import { checkTexture, type Texture } from '../../resources/textures/texture.ts'
import { checkedTexture } from '../custom-nodes/frames.ts'
import { toVector } from './grid.ts'
import { type Tile, TILE_KEYS, type TileOptions } from './tile.ts'

/** How an image is cut up, in its pixels. A number gives both x and y. */
export interface TileAtlasOptions {
  /** Default: the size of a cell. */
  tileSize?: number | Vector2Like
  /** Before the first column and row. Default 0. */
  margin?: number | Vector2Like
  /** Between columns and between rows. Default 0. */
  spacing?: number | Vector2Like
}

/** What an atlas needs of its tile set. */
interface AtlasOwner<Data extends object> {
  readonly tileSize: Vector2
  addTile(texture: Texture, options: TileOptions<Data>): Tile<Data>
}

const checkGap = (what: string, value: number): number => checkNumber(what, value, 0)
const checkSpan = (what: string, value: number): number => checkInteger(what, value, 1)

/** An image that is cut into columns and rows of pictures. `TileSet.addAtlas` makes it. */
export class TileAtlas<Data extends object = Record<string, unknown>> {
  static {
    declareBuiltInResource(this, { contentOf: () => null })
  }

  readonly #tileSet: AtlasOwner<Data>
  readonly #texture: Texture
  readonly #size: Vector2
  readonly #margin: Vector2
  readonly #spacing: Vector2

  /** Use `addAtlas`. */
  constructor(tileSet: AtlasOwner<Data>, texture: Texture, options: TileAtlasOptions) {
    checkKeys('An atlas', options, ['tileSize', 'margin', 'spacing'])
    const { tileSize = tileSet.tileSize, margin = 0, spacing = 0 } = options
    this.#tileSet = tileSet
    this.#texture = checkTexture("An atlas's texture", texture)
    this.#size = toVector('tileSize', tileSize, checkPositive)
    this.#margin = toVector('margin', margin, checkGap)
    this.#spacing = toVector('spacing', spacing, checkGap)
  }

  /** The picture at a column and row, counted from 0. With `span` it covers that many columns and rows. */
  picture(column: number, row: number, span: Vector2Like = Vector2.ONE): Texture {
    const pitch = this.#size.add(this.#spacing)
    const place = new Vector2(checkInteger('column', column, 0), checkInteger('row', row, 0))
    const { x, y } = place.mul(pitch).add(this.#margin)
    const size = toVector('span', span, checkSpan).mul(pitch).sub(this.#spacing)
    const part = this.#texture.region(new Rect2(x, y, size.x, size.y))
    // The image may not have loaded yet, so its size is checked on use.
    return checkedTexture(part, () => {
      const { width, height } = this.#texture
      if (x < width && y < height) return
      const where = `The tile at column ${column}, row ${row} starts at (${x}, ${y})`
      throw new EngineError('INVALID_ARGUMENT', `${where}, outside its atlas of ${width} x ${height} pixels.`)
    })
  }

  /** Adds a tile that shows `picture(column, row, options.span)` to the tile set. */
  addTile(column: number, row: number, options: TileOptions<Data> & { span?: Vector2Like } = {}): Tile<Data> {
    const { span, ...rest } = checkKeys('A tile', options, [...TILE_KEYS, 'span'])
    return this.#tileSet.addTile(this.picture(column, row, span), rest)
  }
}
