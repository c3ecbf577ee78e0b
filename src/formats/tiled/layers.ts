import { checkInteger } from '../../core/checks.ts'
import { Vector2 } from '../../core/math/index.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { BLEND_MODES, type BlendMode } from '../../graphics/draw-lists/quads.ts'
import { Parallax2D, type RepeatAxes } from '../../graphics/parallax/parallax2d.ts'
import { Sprite2D } from '../../graphics/sprites/sprite2d.ts'
import { FURTHEST_CELL } from '../../graphics/tilemap/cells.ts'
import { TileMapLayer } from '../../graphics/tilemap/index.ts'
import { cellCode, CELLS } from '../../graphics/tilemap/stored-cells.ts'
import { CellDecoder } from './cell-data.ts'
import { gridOrigin } from './geometry.ts'
import type { MapNode, MapWriter } from './map-writer.ts'
import { ObjectWriter } from './objects.ts'
import { type LayerData, SCHEMAS } from './schema.ts'
import { readProperties } from './tiled-data.ts'

const MOST_GROUP_DEPTH = 100

/** What a layer takes from the groups around it. */
interface Surroundings {
  readonly parent: number
  readonly parallax: Vector2
  readonly blendMode: BlendMode | undefined
  readonly depth: number
}

/** Makes a node of each layer. */
export class LayerWriter {
  readonly #writer: MapWriter
  readonly #objects: ObjectWriter
  readonly #decoder = new CellDecoder()
  readonly #codesByGid = new Map<number, number>()

  constructor(writer: MapWriter) {
    this.#writer = writer
    this.#objects = new ObjectWriter(writer)
  }

  async addAll(layers: readonly unknown[], around?: Surroundings): Promise<void> {
    const { source } = this.#writer
    around ??= { parent: 0, parallax: Vector2.ONE, blendMode: undefined, depth: 0 }
    for (const [index, data] of layers.entries()) {
      const layer = source.check(`layer ${index + 1}`, SCHEMAS.layer, data)
      if (around.depth > MOST_GROUP_DEPTH) throw source.error(layer, 'a group', 'It is nested too deeply.')
      const blendMode = BLEND_MODES.find((mode) => mode === layer.mode)
      if (!blendMode) source.leaveOut(layer, `The blend mode "${layer.mode}" of the layer "${layer.name}".`)
      const row = await this.#add(layer, {
        parent: around.parent,
        parallax: around.parallax.mul(new Vector2(layer.parallaxx, layer.parallaxy)),
        blendMode: blendMode === 'normal' ? around.blendMode : blendMode,
        depth: around.depth + 1,
      })
      this.#writer.set(row, {
        visible: layer.visible ? undefined : false,
        alpha: layer.opacity === 1 ? undefined : layer.opacity,
        modulate: layer.tintcolor,
      })
      this.#writer.describe(row, (findObject) => ({
        id: layer.id,
        className: layer.class,
        properties: readProperties(source, layer.properties, findObject),
      }))
    }
  }

  async #add(layer: LayerData, context: Surroundings): Promise<number> {
    const writer = this.#writer
    const { parallax, blendMode } = context
    const position = new Vector2(layer.offsetx, layer.offsety)
    const name = layer.name || `Layer${layer.id}`
    const entry: MapNode = { parent: context.parent, name, className: layer.class, type: Node2D, place: layer }
    if (layer.type === 'group') {
      const parent = writer.add(entry, { position })
      await this.addAll(layer.layers, { ...context, parent })
      return parent
    }
    if (layer.type === 'imagelayer') return this.#addImage(layer, entry, position, context)

    const scroller = { parent: context.parent, name: `${name}Parallax`, type: Parallax2D }
    const parent = parallax.equals(Vector2.ONE) ? context.parent : writer.add(scroller, this.#scrolling(parallax))
    if (layer.type === 'objectgroup') {
      const row = writer.add({ ...entry, parent }, { position, ySort: layer.draworder === 'topdown' })
      await this.#objects.addAll(row, layer.objects, blendMode)
      return row
    }
    const tiles = { tileSet: writer.tiles.tileSet, [CELLS]: this.#cellsOf(layer), blendMode }
    return writer.add(
      { ...entry, parent, type: TileMapLayer },
      { position: position.add(gridOrigin(writer.map)), ...tiles },
    )
  }

  /** Tiled's layers line up when the view's centre is at the parallax origin; the engine's, when the view is unmoved. */
  #scrolling(factor: Vector2, offset = Vector2.ZERO): object {
    const { map, source } = this.#writer
    const gap = source.file.tree.root.designSize.div(2).sub(new Vector2(map.parallaxoriginx, map.parallaxoriginy))
    return { scrollScale: factor, scrollOffset: offset.add(gap.mul(Vector2.ONE.sub(factor))) }
  }

  async #addImage(
    layer: LayerData,
    entry: MapNode,
    position: Vector2,
    { parallax, blendMode }: Surroundings,
  ): Promise<number> {
    const writer = this.#writer
    const texture = layer.image ? await writer.tiles.image(writer.source, layer) : null
    const repeat = repeatOf(layer)
    if (repeat === 'none' && parallax.equals(Vector2.ONE)) {
      return writer.add({ ...entry, type: Sprite2D }, { texture, position, pivot: Vector2.ZERO, blendMode })
    }
    if (blendMode) writer.source.leaveOut(layer, `The blend mode of the repeating or parallax image "${layer.name}".`)
    return writer.add({ ...entry, type: Parallax2D }, { texture, repeat, ...this.#scrolling(parallax, position) })
  }

  #cellsOf(layer: LayerData): Int32Array {
    const { source, map } = this.#writer
    const what = `the layer "${layer.name}"`
    // An infinite map's empty layer has no chunks, and may have blank data.
    const chunks = layer.chunks ?? (map.infinite && isBlank(layer.data) ? [] : [{ ...layer, x: 0, y: 0 }])
    const decoded = chunks.map((chunk) =>
      source.at(chunk, what, () => {
        for (const edge of [chunk.x, chunk.y, chunk.x + chunk.width, chunk.y + chunk.height]) {
          checkInteger("A chunk's edge", edge, -FURTHEST_CELL, FURTHEST_CELL)
        }
        return this.#decoder.decode(chunk.data ?? [], chunk.width * chunk.height, layer)
      }),
    )
    const filled = decoded.reduce((sum, gids) => gids.reduce((count, gid) => count + Number(gid !== 0), sum), 0)
    const cells = new Int32Array(filled * 3)
    let at = 0
    chunks.forEach((chunk, index) =>
      source.at(chunk, what, () =>
        decoded[index].forEach((gid, i) => {
          if (gid === 0) return
          cells[at++] = chunk.x + (i % chunk.width)
          cells[at++] = chunk.y + Math.floor(i / chunk.width)
          cells[at++] = this.#codesByGid.get(gid) ?? this.#learnCode(gid)
        }),
      ),
    )
    return cells
  }

  #learnCode(gid: number): number {
    const { tiles, numbering, map, source } = this.#writer
    const { tile, orientation } = tiles.find(numbering, gid)
    const overlaps = tile.texture.width > map.tilewidth || tile.texture.height > map.tileheight
    if (overlaps && map.orientation === 'orthogonal' && map.renderorder !== 'right-down') {
      source.leaveOut(map, `The render order "${map.renderorder}". Tiles that overlap are drawn right and down.`)
    }
    const code = cellCode(tile, orientation)
    this.#codesByGid.set(gid, code)
    return code
  }
}

function repeatOf({ repeatx, repeaty }: LayerData): RepeatAxes {
  if (repeatx) return repeaty ? 'both' : 'x'
  return repeaty ? 'y' : 'none'
}

function isBlank(data: LayerData['data'] = ''): boolean {
  return (typeof data === 'string' ? data.trim() : data).length === 0
}
