// The parts of Tiled's formats that the engine reads. Field names are Tiled's.
import * as v from 'valibot'
import { Color } from '../../core/math/index.ts'

/** Tiled writes alpha first. */
function toColor(text: string): Color {
  const digits = text.replace('#', '')
  return Color.from(`#${digits.length === 8 ? digits.slice(2) + digits.slice(0, 2) : digits}`)
}

function makeSchemas() {
  const numeric = v.pipe(v.string(), v.nonEmpty(), v.transform(Number))
  const number = v.pipe(v.union([v.number(), numeric]), v.finite('Expected a number'))
  const integer = v.pipe(number, v.safeInteger())
  const count = v.pipe(integer, v.minValue(0))
  const size = v.pipe(integer, v.minValue(1))
  const flag = v.pipe(
    v.union([v.boolean(), v.picklist([0, 1, '0', '1', 'true', 'false'])]),
    v.transform((value) => [true, 1, '1', 'true'].includes(value)),
  )
  const color = v.pipe(v.string(), v.regex(/^#?([\da-f]{2})?[\da-f]{6}$/i, 'Expected a colour'), v.transform(toColor))
  // Tiled draws a layer untinted if the colour lacks its #.
  const unmarkedColor = v.pipe(
    v.string(),
    v.hexadecimal(),
    v.transform(() => undefined),
  )
  const text = v.optional(v.string(), '')
  const zero = v.optional(number, 0)
  const one = v.optional(number, 1)
  const weight = v.pipe(one, v.minValue(0))
  const no = v.optional(flag, false)
  const line = v.optional(v.number())
  const list = <T extends v.GenericSchema>(item: T) => v.optional(v.array(item), [])

  const property = v.object({
    name: text,
    type: v.optional(v.string(), 'string'),
    value: v.optional(v.unknown()),
    line,
  })
  const common = { line, name: text, class: text, properties: list(property) }
  const image = {
    image: v.optional(v.string('An image must be a file: embedded ones are not supported')),
    transparentcolor: v.optional(v.string()),
  }
  const points = v.optional(v.array(v.object({ x: number, y: number })))

  // A template supplies what an object leaves out, so its fields have no defaults.
  const object = v.object({
    ...common,
    type: text,
    id: v.optional(count, 0),
    x: zero,
    y: zero,
    template: v.optional(v.string()),
    gid: v.optional(v.pipe(count, v.maxValue(0xffffffff))),
    width: v.optional(number),
    height: v.optional(number),
    rotation: v.optional(number),
    opacity: v.optional(number),
    visible: v.optional(flag),
    point: v.optional(flag),
    ellipse: v.optional(flag),
    capsule: v.optional(flag),
    polygon: points,
    polyline: points,
    text: v.optional(
      v.object({
        text,
        fontfamily: v.optional(v.string(), 'sans-serif'),
        pixelsize: v.optional(size, 16),
        color: v.optional(color, '#000000'),
        wrap: no,
        bold: no,
        italic: no,
        underline: no,
        strikeout: no,
        halign: v.optional(v.picklist(['left', 'center', 'right', 'justify']), 'left'),
        valign: v.optional(v.picklist(['top', 'center', 'bottom']), 'top'),
      }),
    ),
  })

  // Cells are checked as they are decoded: a schema for each would cost too much.
  const data = v.custom<string | unknown[]>((cells) => typeof cells === 'string' || Array.isArray(cells))
  const layer = v.object({
    ...common,
    ...image,
    type: v.picklist(['tilelayer', 'objectgroup', 'imagelayer', 'group']),
    id: v.optional(count, 0),
    visible: v.optional(flag, true),
    opacity: v.pipe(one, v.minValue(0), v.maxValue(1)),
    tintcolor: v.optional(v.union([unmarkedColor, color])),
    mode: v.optional(v.string(), 'normal'),
    offsetx: zero,
    offsety: zero,
    parallaxx: one,
    parallaxy: one,
    repeatx: no,
    repeaty: no,
    width: v.optional(count, 0),
    height: v.optional(count, 0),
    encoding: v.optional(v.picklist(['csv', 'base64']), 'csv'),
    compression: v.optional(v.picklist(['', 'gzip', 'zlib', 'zstd']), ''),
    data: v.optional(data),
    chunks: v.optional(v.array(v.object({ line, x: integer, y: integer, width: count, height: count, data }))),
    draworder: v.optional(v.picklist(['topdown', 'index']), 'topdown'),
    objects: list(object),
    // Each level is read as it is reached.
    layers: list(v.unknown()),
  })

  const tile = v.object({
    ...common,
    ...image,
    type: text,
    id: count,
    x: zero,
    y: zero,
    width: v.optional(count),
    height: v.optional(count),
    probability: weight,
    animation: list(v.object({ tileid: count, duration: count })),
    objectgroup: v.optional(v.object({ objects: list(object) })),
  })
  const wangSet = v.object({
    line,
    name: text,
    type: v.optional(v.picklist(['mixed', 'corner', 'edge']), 'mixed'),
    // Before 1.5 Tiled had other kinds of colour and id. Such a set reads as one with no colours.
    colors: list(v.object({ name: text, probability: weight })),
    wangtiles: list(v.object({ tileid: count, wangid: v.array(count) })),
  })
  const tileSet = v.object({
    ...common,
    ...image,
    tilewidth: size,
    tileheight: size,
    columns: v.optional(count, 0),
    tilecount: v.optional(count),
    margin: v.optional(count, 0),
    spacing: v.optional(count, 0),
    tileoffset: v.optional(v.object({ x: zero, y: zero }), {}),
    grid: v.optional(v.object({ orientation: v.optional(v.string(), 'orthogonal'), width: size, height: size })),
    objectalignment: v.optional(v.pipe(v.string(), v.regex(/^(unspecified|center|(top|bottom)?(left|right)?)$/)), ''),
    tilerendersize: v.optional(v.picklist(['tile', 'grid']), 'tile'),
    fillmode: v.optional(v.picklist(['stretch', 'preserve-aspect-fit']), 'stretch'),
    tiles: list(tile),
    wangsets: list(wangSet),
    transformations: v.optional(v.object({ hflip: no, vflip: no, rotate: no, preferuntransformed: no }), {}),
  })
  const tileSetLink = v.looseObject({ line, firstgid: size, source: v.optional(v.string()) })

  const map = v.object({
    type: v.optional(v.literal('map')),
    ...common,
    orientation: v.picklist(['orthogonal', 'isometric', 'staggered', 'hexagonal']),
    renderorder: v.optional(v.string(), 'right-down'),
    width: count,
    height: count,
    tilewidth: size,
    tileheight: size,
    infinite: no,
    hexsidelength: v.optional(count, 0),
    staggeraxis: v.optional(v.picklist(['x', 'y']), 'y'),
    staggerindex: v.optional(v.picklist(['odd', 'even']), 'odd'),
    parallaxoriginx: zero,
    parallaxoriginy: zero,
    backgroundcolor: v.optional(color),
    tilesets: list(tileSetLink),
    layers: v.array(v.unknown()),
  })
  const template = v.object({ object, tileset: v.optional(tileSetLink) })
  return { map, layer, tileSet, tileSetLink, tile, template, object, property, number, flag, color }
}

export const SCHEMAS = /* @__PURE__ */ makeSchemas()

type Read<Name extends keyof typeof SCHEMAS> = v.InferOutput<(typeof SCHEMAS)[Name]>
export type MapData = Read<'map'>
export type LayerData = Read<'layer'>
export type TileSetData = Read<'tileSet'>
export type TileSetLink = Read<'tileSetLink'>
export type TileData = Read<'tile'>
export type ObjectData = Read<'object'>
export type PropertyData = Read<'property'>
