// Small maps of odd sizes in every orientation, for comparing with the pictures that Tiled draws of them.
import { type Folder, png } from '../../resources/assets/support.ts'

const [COLUMNS, ROWS] = [5, 7]
const [FLIP_H, FLIP_V, FLIP_DIAGONAL] = [0x80000000, 0x40000000, 0x20000000]

/** No two pixels near each other are alike, so any shift or flip shows. A corner is clear, so that overlaps show too. */
const art = (width: number, height: number, blue: number) =>
  png(width, height, (x, y) => [(x * 37) & 255, (y * 53) & 255, blue, (x % 9) + (y % 7) < 4 ? 0 : 255])

const attributes = (fields: object) =>
  Object.entries(fields)
    .map(([key, value]) => `${key}="${value}"`)
    .join(' ')

export interface Grid {
  orientation: string
  tilewidth: number
  tileheight: number
  staggeraxis?: string
  staggerindex?: string
  hexsidelength?: number
}

const SIZES = [
  [16, 10],
  [17, 10],
  [16, 11],
  [15, 13],
]

export const GRIDS: Grid[] = SIZES.flatMap(([tilewidth, tileheight]) => [
  ...['orthogonal', 'isometric'].map((orientation) => ({ orientation, tilewidth, tileheight })),
  ...['staggered', 'hexagonal'].flatMap((orientation) =>
    ['x', 'y'].flatMap((staggeraxis) =>
      ['odd', 'even'].map((staggerindex) => ({
        orientation,
        tilewidth,
        tileheight,
        staggeraxis,
        staggerindex,
        hexsidelength: 6,
      })),
    ),
  ),
])

function tileLayer(name: string, gidAt: (index: number) => number, more = {}): string {
  const gids = Array.from({ length: COLUMNS * ROWS }, (_, index) => gidAt(index))
  return `<layer ${attributes({ name, width: COLUMNS, height: ROWS, ...more })}><data encoding="csv">${gids.join()}</data></layer>`
}

const mapOf = (grid: Grid, inside: string) =>
  `<map version="1.8" ${attributes({ ...grid, width: COLUMNS, height: ROWS })}>${inside}</map>`

/** Tiled itself draws such cells up to a pixel to either side, by the size of the largest tile and where its view starts. */
export const isLoose = ({ orientation, tilewidth }: Grid) => orientation === 'isometric' && tilewidth % 2 === 1

/** `tiles.tmx` has tile layers, `objects.tmx` tile objects and an image, and `shapes.tmx` only outlines. */
export function filesFor(grid: Grid): Folder {
  const { tilewidth, tileheight } = grid
  // Such cells lie on half pixels. Tiled rounds those up or down by a tile's flips, and by where it starts to draw, which
  // a downward offset moves.
  const isOnHalves = grid.orientation === 'isometric' && (tilewidth | tileheight) & 1
  // On hexagons the diagonal flag is a turn of 60 degrees.
  const flags = isOnHalves ? [] : [FLIP_H, FLIP_V, ...(grid.orientation === 'hexagonal' ? [] : [FLIP_DIAGONAL])]
  const flips = (index: number) => flags.reduce((sum, flag, bit) => sum + ((index >> bit) & 1) * flag, 0)
  const sets = `
    <tileset firstgid="1" ${attributes({ name: 'ground', tilewidth, tileheight, margin: 1, spacing: 2 })}>
      <image source="ground.png"/></tileset>
    <tileset firstgid="11" name="tall" tilewidth="21" tileheight="27"><tileoffset x="-3" y="${isOnHalves ? -4 : 4}"/>
      <image source="tall.png"/></tileset>
    <tileset firstgid="21" name="props" tilewidth="14" tileheight="18" objectalignment="top">
      <tile id="0"><image source="prop.png"/></tile>
      <tile id="1"><image source="small.png"/></tile></tileset>`
  const props = tileLayer('Props', (index) => (index % 6 === 0 ? 22 : 0), { offsetx: 3 })
  const overlapping = `${tileLayer('Ground', (index) => 1 + (index % 2) + flips(index >> 1))}
    ${tileLayer('Tall', (index) => (index % 4 === 1 ? 11 + flips(index >> 2) : 0))}
    <group name="Moved" offsetx="2" offsety="1">${props}</group>`
  const apart = tileLayer('Ground', (index) => Number((index % COLUMNS) % 2 === 0 && index % (3 * COLUMNS) < COLUMNS))
  const object = (fields: object, inside = '') => `<object ${attributes(fields)}>${inside}</object>`
  const [x, y] = [2 * tileheight, 4 * tileheight]
  return {
    'ground.png': art(2 * tilewidth + 4, tileheight + 2, 60),
    'tall.png': art(21, 27, 160),
    'prop.png': art(14, 18, 220),
    'small.png': art(7, 9, 250),
    'tiles.tmx': mapOf(grid, sets + (isLoose(grid) ? apart : overlapping)),
    'objects.tmx': mapOf(
      grid,
      `${sets}<imagelayer name="Back" offsetx="3" offsety="2"><image source="tall.png"/></imagelayer>
      <objectgroup name="Things" draworder="index">
        ${object({ id: 1, gid: 11, x, y, width: 21, height: 27 })}
        ${object({ id: 2, gid: 11 + FLIP_H, x: x + 15, y: y + 3, width: 21, height: 27 })}
        ${object({ id: 3, gid: 21 + FLIP_V, x: x + 7, y: 3, width: 28, height: 18 })}
        ${object({ id: 4, gid: 21, x: 30, y: 30, width: 14, height: 18, rotation: 90 })}
        ${object({ id: 5, gid: 22, x: 2 * x, y: y + 9 })}
      </objectgroup>`,
    ),
    'shapes.tmx': mapOf(
      grid,
      `<objectgroup name="Shapes">
        ${object({ id: 1, x: 14, y: 9, width: 22, height: 13, rotation: 20 })}
        ${object({ id: 2, x: 15, y: 22 }, '<polygon points="0,0 19,4 3,11"/>')}
      </objectgroup>`,
    ),
  }
}
