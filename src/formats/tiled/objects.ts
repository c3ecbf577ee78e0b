import { degToRad, Vector2 } from '../../core/math/index.ts'
import type { NodeClass } from '../../core/scene/nodes/node.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import type { BlendMode } from '../../graphics/draw-lists/quads.ts'
import { AnimatedSprite2D } from '../../graphics/sprites/animated-sprite2d.ts'
import { SpriteFrames } from '../../graphics/sprites/sprite-frames.ts'
import { Sprite2D } from '../../graphics/sprites/sprite2d.ts'
import { Label } from '../../graphics/text/label.ts'
import { type Tile, TileMapLayer } from '../../graphics/tilemap/index.ts'
import { cellCode, CELLS } from '../../graphics/tilemap/stored-cells.ts'
import { GRID } from '../../graphics/tilemap/tile-set.ts'
import { outlineOf, projectOffset, projectPoint, shapeOf } from './geometry.ts'
import type { MapWriter } from './map-writer.ts'
import type { ObjectData } from './schema.ts'
import { readTemplates, type Template, withTemplate } from './templates.ts'
import { readProperties } from './tiled-data.ts'
import { type Numbering, type PlacedTile, scaleInto } from './tiles.ts'

/** How long a sprite takes to finish at a frame that halts its animation. */
const HALT_SECONDS = 0.001

/** 0, 0.5 or 1 along one axis, for an alignment such as `topleft`. */
const fractionOf = (side: string, start: string, end: string): number =>
  side.includes(start) ? 0 : side.includes(end) ? 1 : 0.5

function builtInClassOf(object: ObjectData, placed: PlacedTile | null): NodeClass {
  if (placed) return placed.tile.frames.length > 0 ? AnimatedSprite2D : Sprite2D
  return object.text ? Label : Node2D
}

/** Makes a node of each object. */
export class ObjectWriter {
  readonly #writer: MapWriter
  readonly #templates = new Map<string, Template & { numbering: Numbering }>()
  readonly #animations = new Map<Tile, SpriteFrames>()

  constructor(writer: MapWriter) {
    this.#writer = writer
  }

  async addAll(parent: number, objects: readonly ObjectData[], blendMode: BlendMode | undefined): Promise<void> {
    await this.#loadTemplates(objects)
    for (const object of objects) {
      this.#writer.source.at(object, `object ${object.id}`, () => this.#add(parent, object, blendMode))
    }
  }

  async #loadTemplates(objects: readonly ObjectData[]): Promise<void> {
    const { source, tiles } = this.#writer
    for (const [path, template] of await readTemplates(source, objects, this.#templates)) {
      const numbering = await tiles.load(template.source, template.tileset ? [template.tileset] : [])
      this.#templates.set(path, { ...template, numbering })
    }
  }

  #add(parent: number, own: ObjectData, blendMode: BlendMode | undefined): void {
    const writer = this.#writer
    const { map, source } = writer
    const template = own.template ? this.#templates.get(own.template) : undefined
    const object = withTemplate(own, template)
    const placed = object.gid ? writer.tiles.find(own.gid ? writer.numbering : template!.numbering, object.gid) : null
    const className = object.type || object.class || placed?.className || ''
    const type = builtInClassOf(object, placed)
    const name = object.name || className || `Object${object.id}`
    const row = writer.add(
      { parent, name, className, type, base: Node2D, place: object },
      {
        position: projectPoint(map, object),
        rotation: object.rotation ? degToRad(object.rotation) : undefined,
        alpha: object.opacity === 1 ? undefined : object.opacity,
        visible: object.visible === false ? false : undefined,
      },
    )
    writer.objectRows.set(object.id, row)

    const size = new Vector2(
      object.width || placed?.tile.texture.width || 0,
      object.height || placed?.tile.texture.height || 0,
    )
    // A class of the game's that cannot show the tile or the text draws itself.
    const chosen = writer.classFor(className) ?? type
    const isShown = chosen === type || chosen.prototype instanceof type
    if (isShown && placed) this.#showTile(row, object, placed, size)
    else if (isShown && object.text) this.#showText(row, object, size)
    if (isShown && placed) writer.set(row, { blendMode })

    const points = placed
      ? outlineOf({ ...object, width: size.x, height: size.y }).map((point) =>
          point.sub(size.mul(this.#pivotOf(placed))),
        )
      : outlineOf(object).map((point) => (object.text ? point : projectOffset(map, point)))
    writer.describe(row, (findObject) => {
      const inherited = template && readProperties(template.source, template.object.properties)
      const properties = { ...placed?.tile.data, ...inherited, ...readProperties(source, own.properties, findObject) }
      return {
        id: object.id,
        className,
        properties,
        shape: shapeOf(object),
        size,
        points,
        ...(placed && { tile: placed.tile }),
      }
    })
  }

  #pivotOf({ sheet }: PlacedTile): Vector2 {
    const usual = this.#writer.map.orientation === 'isometric' ? 'bottom' : 'bottomleft'
    const alignment = sheet.data.objectalignment.replace('unspecified', '') || usual
    return new Vector2(fractionOf(alignment, 'left', 'right'), fractionOf(alignment, 'top', 'bottom'))
  }

  #showTile(row: number, object: ObjectData, placed: PlacedTile, size: Vector2): void {
    const writer = this.#writer
    const { tile, sheet } = placed
    const { flipH, flipV, transpose } = placed.orientation
    if (transpose) writer.source.leaveOut(object, `The diagonal flip of object ${object.id}. Rotate it instead.`)
    const pivot = this.#pivotOf(placed)
    const { texture } = tile
    const scale = scaleInto(size, texture, sheet.data)
    // What a picture that keeps its shape leaves of the box is shared between the two sides.
    const centering = size.div(scale).sub(texture.size).mul(new Vector2(0.5, 0.5).sub(pivot))
    let offset = centering.add(placed.offset)
    if (!object.rotation) {
      // Tiled draws a picture from a whole pixel, where it is sharp. A centred pivot or a projection may leave it between.
      const origin = projectPoint(writer.map, object)
      const corner = offset.sub(texture.size.mul(pivot)).mul(scale)
      offset = offset.add(origin.add(corner).round().sub(origin.round()).sub(corner).div(scale))
      if (writer.map.orientation === 'isometric') writer.set(row, { position: origin.round() })
    }
    const picture =
      tile.frames.length > 0 ? { spriteFrames: this.#animationOf(tile), autoplay: 'default' } : { texture }
    writer.set(row, { ...picture, pivot, offset, scale, flipH, flipV })
    if (tile.collision.length > 0) this.#addCollision(row, placed, offset)
  }

  /** A hidden layer of one cell is solid exactly as the same tile is on the map, and needs no physics to exist. */
  #addCollision(row: number, placed: PlacedTile, offset: Vector2): void {
    const writer = this.#writer
    const { tile } = placed
    const { tileSet, texture } = tile
    const { flipH, flipV } = placed.orientation
    const pivot = this.#pivotOf(placed)
    const place = tileSet[GRID].placeOf(0, 0, { x: 0, y: 0 })
    const center = new Vector2(tileSet[GRID].centerX(place.x, place.y), tileSet[GRID].centerY(place.y))
    const bottomLeft = center.add(tileSet.tileSize.mul(new Vector2(-0.5, 0.5))).add(tile.offset)
    const position = offset.add(texture.size.mul(new Vector2(0, 1).sub(pivot))).sub(bottomLeft)
    const cells = Int32Array.of(0, 0, cellCode(tile, { flipH, flipV }))
    writer.add(
      { parent: row, name: 'Collision', type: TileMapLayer },
      { position, visible: false, tileSet, [CELLS]: cells },
    )
  }

  #animationOf(tile: Tile): SpriteFrames {
    if (!this.#animations.has(tile)) {
      const frames = tile.frames.map(({ texture }) => texture)
      const loop = tile.frames.at(-1)!.duration < Infinity
      const durations = tile.frames.map(({ duration }) => (duration < Infinity ? duration : HALT_SECONDS))
      this.#animations.set(tile, new SpriteFrames({ default: { frames, durations, fps: 1, loop } }))
    }
    return this.#animations.get(tile)!
  }

  #showText(row: number, object: ObjectData, size: Vector2): void {
    const writer = this.#writer
    const { text, fontfamily, pixelsize, color, bold, italic, wrap, halign, valign, underline, strikeout } =
      object.text!
    const lacking = Object.entries({ underline, strikeout, justification: halign === 'justify' }).filter(
      ([, isOn]) => isOn,
    )
    for (const [style] of lacking) writer.source.leaveOut(object, `The ${style} of the text of object ${object.id}.`)
    const textAlign = halign === 'justify' ? 'left' : halign
    const pivot = new Vector2(fractionOf(textAlign, 'left', 'right'), fractionOf(valign, 'top', 'bottom'))
    const position = projectPoint(writer.map, object).add(size.mul(pivot).rotated(degToRad(object.rotation ?? 0)))
    const style = { font: fontfamily, fontSize: pixelsize, fontWeight: bold ? 700 : 400, italic, color }
    writer.set(row, { text, ...style, textAlign, wrapWidth: wrap ? Math.abs(size.x) : 0, pivot, position })
  }
}
