import { checkInteger, invalid } from '../../core/checks.ts'
import { Rect2 } from '../../core/math/index.ts'
import { Asset } from '../../resources/assets/asset.ts'
import type { AssetFormat } from '../../resources/assets/format.ts'
import { loadPage, textureOf } from '../../resources/assets/texture-asset.ts'
import { cropFrame, wholePage } from '../../resources/textures/texture-frame.ts'
import { type Atlas, AtlasAsset, type AtlasOptions, buildAtlas, checkAtlasOptions } from './atlas.ts'

const MOST_CELLS = 65536

/** How an image is cut into equal cells. Give their number or their size. Lengths are in the image's own pixels. */
export interface SheetOptions extends AtlasOptions {
  /** Default: as many as fit, or 1 without `frameWidth`. */
  columns?: number
  /** Default: as many as fit, or 1 without `frameHeight`. */
  rows?: number
  /** Default: an equal share of the image's width. */
  frameWidth?: number
  /** Default: an equal share of the image's height. */
  frameHeight?: number
  /** The border round the whole grid. Default 0. */
  margin?: number
  /** The gap between cells. Default 0. */
  spacing?: number
}

/** Cuts one side of the image: returns the number of cells and the size of each. */
function divide(side: number, { margin = 0, spacing = 0 }: SheetOptions, count?: number, size?: number): number[] {
  const room = side - 2 * margin + spacing
  count ??= size === undefined ? 1 : Math.max(1, Math.floor((room + margin) / (size + spacing)))
  size ??= room / count - spacing
  if (Number.isInteger(size) && size > 0 && count * (size + spacing) <= room + margin) return [count, size]
  throw new Error(`A side of ${side} pixels does not hold ${count} cells of ${size} whole pixels. Check the grid.`)
}

const sheetFormat: AssetFormat<Atlas, SheetOptions> = {
  async load(file, options) {
    const { margin = 0, spacing = 0, resolution = 1 } = options
    const page = await loadPage(file, file.url.href, options.filter)
    const [columns, width] = divide(page.image.width, options, options.columns, options.frameWidth)
    const [rows, height] = divide(page.image.height, options, options.rows, options.frameHeight)
    const whole = wholePage(page, resolution)
    const cells = Array.from({ length: checkInteger('The number of cells', columns * rows, 1, MOST_CELLS) }, (_, i) => {
      const x = margin + (i % columns) * (width + spacing)
      const y = margin + Math.floor(i / columns) * (height + spacing)
      const cell = new Rect2(x / resolution, y / resolution, width / resolution, height / resolution)
      return [String(i), textureOf(cropFrame(whole, cell))] as const
    })
    return buildAtlas(cells, new Map(), options)
  },
}

/** An image that is a grid of frames, numbered along the rows from 0. */
export function sheet(path: string | URL, options: SheetOptions): AtlasAsset {
  const grid = ['columns', 'rows', 'frameWidth', 'frameHeight'] as const
  const gaps = ['margin', 'spacing'] as const
  checkAtlasOptions('sheet', options, [...grid, ...gaps])
  if (grid.every((key) => options[key] === undefined)) throw invalid("A sheet's grid", grid.join(' or '), undefined)
  for (const key of grid) checkInteger(key, options[key] ?? 1, 1)
  for (const key of gaps) checkInteger(key, options[key] ?? 0, 0)
  return new AtlasAsset(new Asset(sheetFormat, path, options))
}
