// Gathers the tiles of all of a map's tile sets into the one `TileSet` that its layers share.
import { tex, textureOf } from '../assets/texture-asset.ts'
import { cropFrame } from '../canvas/texture-frame.ts'
import type { TextureFilter } from '../canvas/texture-page.ts'
import { FRAME, type Texture } from '../canvas/texture.ts'
import { reasonOf } from '../errors.ts'
import { degToRad, Rect2, Vector2 } from '../math/index.ts'
import { type Tile, type TileOrientation, type TilePolygon, TileSet } from '../tilemap/index.ts'
import { gridOf, outlineOf, shapeOf } from './geometry.ts'
import { type MapData, SCHEMAS, type TileData, type TileSetData, type TileSetLink } from './schema.ts'
import type { Place, Source } from './source.ts'
import { readProperties, type TiledTileSet } from './tiled-data.ts'

const MOST_TILES = 262_144

// The top bits of a global id.
const FLIP_H = 0x80000000
const FLIP_V = 0x40000000
const FLIP_DIAGONAL = 0x20000000
const HEX_TURN = 0x10000000
const ID_MASK = 0x0fffffff

/** One of Tiled's tile sets. */
export interface Sheet extends TiledTileSet {
  readonly data: TileSetData
  /** The class of each tile that has one. */
  readonly classNames: ReadonlyMap<number, string>
}

/** The tile sets that a map or a template numbers its tiles by, from the highest first id down. */
export type Numbering = readonly (readonly [firstId: number, sheet: Sheet])[]

/** What a global id stands for. */
export interface PlacedTile {
  readonly sheet: Sheet
  readonly tile: Tile
  readonly className: string
  readonly orientation: Required<TileOrientation>
}

type Imaged = Place & Pick<TileData, 'image' | 'transparentcolor'>

export class Tiles {
  readonly tileSet: TileSet
  readonly #map: MapData
  readonly #filter: TextureFilter | undefined
  readonly #sheetsByUrl = new Map<string, Sheet>()
  #count = 0

  constructor(map: MapData, filter: TextureFilter | undefined) {
    this.tileSet = new TileSet(gridOf(map))
    this.#map = map
    this.#filter = filter
  }

  /** Files download side by side, but tiles are added in order, so that their ids never depend on timing. */
  async load(from: Source, links: readonly TileSetLink[]): Promise<Numbering> {
    const files = new Map<string, Promise<() => Sheet>>()
    const makers = links.map((link) => {
      if (link.source === undefined) return this.#prepare(from, link)
      const source = from.at(link, 'a tile set', () => from.follow(link.source!))
      if (!files.has(source.url.href)) files.set(source.url.href, this.#prepareFile(source))
      return files.get(source.url.href)!
    })
    const sheets = (await Promise.all(makers)).map((make, i) => [links[i].firstgid, make()] as const)
    return sheets.sort(([a], [b]) => b - a)
  }

  find(numbering: Numbering, gid: number): PlacedTile {
    const id = gid & ID_MASK
    const [firstId = 0, sheet] = numbering.find(([first]) => first <= id) ?? []
    const tile = sheet?.tiles.get(id - firstId)
    if (!sheet || !tile) throw new Error(`No tile set has the tile ${id}.`)
    if (this.#map.orientation === 'hexagonal' && gid & (FLIP_DIAGONAL | HEX_TURN)) {
      throw new Error(`The tile ${id} is turned by 60 or 120 degrees, which is not supported. Flips are.`)
    }
    const orientation = {
      flipH: (gid & FLIP_H) !== 0,
      flipV: (gid & FLIP_V) !== 0,
      transpose: (gid & FLIP_DIAGONAL) !== 0,
    }
    return { sheet, tile, className: sheet.classNames.get(id - firstId) ?? '', orientation }
  }

  async image(source: Source, holder: Imaged): Promise<Texture> {
    if (holder.transparentcolor) source.leaveOut(holder, 'A transparent colour. Give the image an alpha channel.')
    try {
      return await source.file.load(tex(source.follow(holder.image!).url, { filter: this.#filter }))
    } catch (cause) {
      throw source.error(holder, 'an image', reasonOf(cause))
    }
  }

  async #prepareFile(source: Source): Promise<() => Sheet> {
    const { href } = source.url
    if (this.#sheetsByUrl.has(href)) return () => this.#sheetsByUrl.get(href)!
    const make = await this.#loadImages(source, await source.read('the tile set', SCHEMAS.tileSet))
    return () => this.#sheetsByUrl.get(href) ?? this.#sheetsByUrl.set(href, make()).get(href)!
  }

  async #prepare(source: Source, embedded: TileSetLink): Promise<() => Sheet> {
    return this.#loadImages(source, source.check('a tile set', SCHEMAS.tileSet, embedded))
  }

  async #loadImages(source: Source, data: TileSetData): Promise<() => Sheet> {
    const holders: Imaged[] = data.image ? [data] : data.tiles
    const images = await Promise.all(holders.map(async (holder) => (holder.image ? this.image(source, holder) : null)))
    return () =>
      source.at(data, `the tile set "${data.name}"`, () =>
        this.#addSheet(source, data, data.image ? this.#cut(data, images[0]!) : this.#collect(data, images)),
      )
  }

  #reserve(count: number): void {
    if ((this.#count += count) <= MOST_TILES) return
    throw new Error(`The map has more than the limit of ${MOST_TILES.toLocaleString('en')} kinds of tile.`)
  }

  #cut({ tilewidth, tileheight, margin, spacing, ...stated }: TileSetData, image: Texture): Map<number, Texture> {
    const fit = (length: number, tile: number): number =>
      Math.max(0, Math.floor((length - margin + spacing) / (tile + spacing)))
    const columns = stated.columns || fit(image.width, tilewidth)
    const count = columns * fit(image.height, tileheight)
    this.#reserve(count)
    const pictures = new Map<number, Texture>()
    for (let id = 0; id < count; id++) {
      const x = margin + (id % columns) * (tilewidth + spacing)
      const y = margin + Math.floor(id / columns) * (tileheight + spacing)
      pictures.set(id, textureOf(cropFrame(image[FRAME](), new Rect2(x, y, tilewidth, tileheight))))
    }
    return pictures
  }

  #collect({ tiles }: TileSetData, images: readonly (Texture | null)[]): Map<number, Texture> {
    this.#reserve(tiles.length)
    const pictures = new Map<number, Texture>()
    tiles.forEach(({ id, x, y, width, height }, i) => {
      const image = images[i]
      if (image) pictures.set(id, image.region(new Rect2(x, y, width || image.width, height || image.height)))
    })
    return pictures
  }

  #addSheet(source: Source, data: TileSetData, pictures: ReadonlyMap<number, Texture>): Sheet {
    const details = new Map(data.tiles.map((tile) => [tile.id, tile]))
    const drawn = new Map([...pictures].map(([id, picture]) => [id, scaled(picture, this.#scaleOf(data, picture))]))
    const tiles = new Map<number, Tile>()
    for (const [id, picture] of pictures) {
      const detail = details.get(id)
      const texture = drawn.get(id)!
      const scale = this.#scaleOf(data, picture)
      const slack = data.tilerendersize === 'grid' ? this.tileSet.tileSize.sub(texture.size) : Vector2.ZERO
      const offset = scale.mul(data.tileoffset).add(new Vector2(slack.x / 2, -slack.y / 2))
      const add = (): Tile =>
        this.tileSet.addTile(texture, { offset, ...(detail && optionsOf(source, detail, scale, drawn)) })
      tiles.set(id, source.at(detail ?? data, `tile ${id} of "${data.name}"`, add))
    }
    const classNames = new Map(data.tiles.map((tile) => [tile.id, tile.type || tile.class]))
    return { name: data.name, properties: readProperties(source, data.properties), tiles, data, classNames }
  }

  #scaleOf({ tilerendersize, fillmode }: TileSetData, picture: Texture): Vector2 {
    if (tilerendersize === 'tile') return Vector2.ONE
    const scale = this.tileSet.tileSize.div(picture.size)
    return fillmode === 'stretch' ? scale : Vector2.ONE.mul(Math.min(scale.x, scale.y))
  }
}

function scaled(picture: Texture, { x, y }: Vector2): Texture {
  if (x === 1 && y === 1) return picture
  const frame = picture[FRAME]()
  const content = new Rect2(frame.content.x * x, frame.content.y * y, frame.content.width * x, frame.content.height * y)
  return textureOf({ ...frame, width: frame.width * x, height: frame.height * y, content })
}

function optionsOf(source: Source, tile: TileData, scale: Vector2, pictures: ReadonlyMap<number, Texture>): object {
  const data = readProperties(source, tile.properties)
  const frames = tile.animation.map(({ tileid, duration }) => {
    const texture = pictures.get(tileid)
    if (!texture) throw new Error(`Its animation shows tile ${tileid}, which the set does not have.`)
    return { texture, duration: Math.max(duration, 1) / 1000 }
  })
  const collision = (tile.objectgroup?.objects ?? []).flatMap((object): TilePolygon[] => {
    const outline = outlineOf(object)
    if (object.polyline || object.template || outline.length < 3) {
      const kind = object.template ? 'template' : shapeOf(object)
      source.leaveOut(object, `A ${kind} in the collision of tile ${tile.id}: it has no area.`)
      return []
    }
    const turn = degToRad(object.rotation ?? 0)
    const points = outline.map((point) => point.rotated(turn).add(object).mul(scale))
    return [{ points, oneWay: (readProperties(source, object.properties).oneWay ?? data.oneWay) === true }]
  })
  return { data, frames, collision }
}
