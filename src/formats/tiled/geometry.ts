// Where Tiled puts things. A map's pixels are those of the editor's view, from its top left corner.
import { degToRad, Vector2, type Vector2Like } from '../../core/math/index.ts'
import type { TileSetOptions } from '../../graphics/tilemap/index.ts'
import type { MapData, ObjectData, TileSetData } from './schema.ts'
import type { TiledShape } from './tiled-data.ts'

const STEPS_IN_A_CORNER = 4

/** What decides where an object is shown: a map, or the one cell that a tile's collision is drawn on. */
type Projection = Pick<MapData, 'orientation' | 'tilewidth' | 'tileheight' | 'height'>

export function gridOf(map: MapData): TileSetOptions {
  const grid = { tileSize: new Vector2(map.tilewidth, map.tileheight), alignment: 'bottomLeft' } as const
  if (map.orientation === 'orthogonal') return grid
  if (map.orientation === 'isometric') return { ...grid, shape: 'isometric', layout: 'diamondDown' }
  // A cell's slanted parts cover whole pixels, so Tiled takes an odd pixel off its size.
  const side = map.orientation === 'hexagonal' ? map.hexsidelength : 0
  const [sideX, sideY] = map.staggeraxis === 'x' ? [side, 0] : [0, side]
  return {
    ...grid,
    tileSize: grid.tileSize.sub(new Vector2((map.tilewidth - sideX) & 1, (map.tileheight - sideY) & 1)),
    ...(map.orientation === 'hexagonal' ? { shape: 'hexagonal', hexSideLength: side } : { shape: 'isometric' }),
    layout: map.staggerindex === 'odd' ? 'stacked' : 'stackedOffset',
    offsetAxis: map.staggeraxis === 'y' ? 'horizontal' : 'vertical',
  }
}

/** The x of an isometric map's top corner, which Tiled puts on a whole pixel. */
const topCornerOf = (map: Projection): number => Math.floor((map.height * map.tilewidth) / 2)

/** Where a tile layer's origin lies. An isometric map's first cell is its top corner, not its left one. */
export function gridOrigin(map: MapData): Vector2 {
  return map.orientation === 'isometric' ? new Vector2(topCornerOf(map) - (map.tilewidth >> 1), 0) : Vector2.ZERO
}

/** Tiled rounds half of an isometric cell's odd height down as it steps up a row, which lowers every tile's picture. */
export function pictureShift(map: MapData): Vector2 {
  return new Vector2(0, map.orientation === 'isometric' ? (map.tileheight & 1) / 2 : 0)
}

/** An isometric map measures objects along its two axes, in which a cell is `tileheight` long. */
export function projectOffset(map: Projection, { x, y }: Vector2Like): Vector2 {
  if (map.orientation !== 'isometric') return new Vector2(x, y)
  return new Vector2(((x - y) * map.tilewidth) / map.tileheight / 2, (x + y) / 2)
}

export function projectPoint(map: Projection, point: Vector2Like): Vector2 {
  const { x, y } = projectOffset(map, point)
  return new Vector2(map.orientation === 'isometric' ? x + topCornerOf(map) : x, y)
}

/** A collision shape, in pixels from the top left of its tile's picture. An isometric grid's cell lies at the bottom. */
export function collisionOutline(object: ObjectData, { grid }: TileSetData, pictureHeight: number): Vector2[] {
  const turn = degToRad(object.rotation ?? 0)
  if (grid?.orientation !== 'isometric') return outlineOf(object).map((point) => point.rotated(turn).add(object))
  const cell = { orientation: 'isometric', tilewidth: grid.width, tileheight: grid.height, height: 1 } as const
  const origin = projectPoint(cell, object).add(new Vector2(0, pictureHeight - grid.height))
  return outlineOf(object).map((point) => projectOffset(cell, point).rotated(turn).add(origin))
}

export function shapeOf(object: ObjectData): TiledShape {
  if (object.gid) return 'tile'
  return (
    (['text', 'polygon', 'polyline', 'ellipse', 'capsule', 'point'] as const).find((key) => object[key]) ?? 'rectangle'
  )
}

function roundedBox(size: Vector2, radius: Vector2): Vector2[] {
  const points = [new Vector2(1, 1), new Vector2(-1, 1), new Vector2(-1, -1), new Vector2(1, -1)].flatMap(
    (side, corner) => {
      const center = size.div(2).add(size.div(2).sub(radius).mul(side))
      return Array.from({ length: STEPS_IN_A_CORNER + 1 }, (_, step) =>
        center.add(Vector2.fromAngle(degToRad(90 * (corner + step / STEPS_IN_A_CORNER))).mul(radius)),
      )
    },
  )
  return points.filter((point, i) => point.distanceTo(points.at(i - 1)!) > 1e-6)
}

/** From the object's origin, before its rotation and any projection. */
export function outlineOf(object: ObjectData): Vector2[] {
  const { width = 0, height = 0, polygon = object.polyline } = object
  const size = new Vector2(width, height)
  if (polygon) return polygon.map((point) => Vector2.from(point))
  if (object.point || width * height === 0) return []
  if (object.ellipse) return roundedBox(size, size.div(2))
  if (object.capsule) return roundedBox(size, Vector2.ONE.mul(Math.min(width, height) / 2))
  return [Vector2.ZERO, new Vector2(width, 0), size, new Vector2(0, height)]
}
