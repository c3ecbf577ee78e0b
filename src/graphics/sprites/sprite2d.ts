import { checkInteger } from '../../core/checks.ts'
import type { Rect2 } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { liveSlot } from '../../core/scene/nodes/item-rows.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { loadedFrame } from '../../resources/textures/loaded-frame.ts'
import { cropFrame, gridCell, type TextureFrame } from '../../resources/textures/texture-frame.ts'
import { checkRegion, type Texture } from '../../resources/textures/texture.ts'
import { ownPicture, SpritePicture, PICTURE, SpriteBase } from './picture.ts'

const MOST_CELLS = 16384

/** The cells of each sheet by grid, so that changing frame allocates nothing. */
const cellsBySheet = /* @__PURE__ */ new WeakMap<TextureFrame, Map<number, TextureFrame[]>>()

const lastCell = ({ hframes, vframes }: Sprite2D): number => hframes * vframes - 1

function cellOf(sheet: TextureFrame, columns: number, rows: number, index: number): TextureFrame {
  let grids = cellsBySheet.get(sheet)
  if (!grids) cellsBySheet.set(sheet, (grids = new Map()))
  const grid = columns * (MOST_CELLS + 1) + rows
  let cells = grids.get(grid)
  if (!cells) grids.set(grid, (cells = []))
  return (cells[index] ??= gridCell(sheet, columns, rows, index))
}

class SheetPicture extends SpritePicture {
  texture: Texture | null = null
  region: Rect2 | null = null
  /** The texture's frame. Holding it lets the region change after the asset has been unloaded. */
  whole: TextureFrame | null = null
  /** `whole`, cut to the region. */
  sheet: TextureFrame | null = null
  columns = 1
  rows = 1
  index = 0

  cut(slot: number, whole: TextureFrame | null, region: Rect2 | null): void {
    this.sheet = whole && region ? cropFrame(whole, region) : whole
    this.whole = whole
    this.region = region
    this.pickCell(slot)
  }

  pickCell(slot: number): void {
    const { sheet, columns, rows } = this
    if (this.index >= columns * rows) this.index = 0
    this.frame = sheet && columns * rows > 1 ? cellOf(sheet, columns, rows, this.index) : sheet
    this.draw(slot)
  }
}

const plainPictures = /* @__PURE__ */ new WeakMap<object, SheetPicture>()

/** Sprites that set only a texture share one picture. That packs them closer in memory, where scripts run faster. */
function plainPicture(texture: Texture | null, whole: TextureFrame | null): SheetPicture {
  const key = whole ?? SheetPicture
  const known = plainPictures.get(key)
  if (known?.texture === texture) return known
  const picture = Object.assign(new SheetPicture(), { texture, whole, sheet: whole, frame: whole, isShared: true })
  plainPictures.set(key, picture)
  return picture
}

/** Draws a texture, centred on the node by default. */
export class Sprite2D extends SpriteBase<SheetPicture> {
  static {
    declareBuiltIn(this, {
      texture: 'resource',
      region: 'data',
      hframes: { kind: 'integer', min: 1, max: MOST_CELLS },
      vframes: { kind: 'integer', min: 1, max: MOST_CELLS },
      frame: { kind: 'integer', min: 0, max: lastCell },
    })
  }

  constructor(options?: Options<Sprite2D>) {
    super(plainPicture(null, null))
    applyOptions<Sprite2D>(this, options)
  }

  /** What to draw. It must have been loaded. Default null: nothing. */
  get texture(): Texture | null {
    return this[PICTURE].texture
  }
  set texture(texture: Texture | null) {
    const slot = liveSlot(this)
    const whole = loadedFrame('texture', texture, this)
    const picture = this[PICTURE]
    if (picture.isShared) {
      this[PICTURE] = plainPicture(texture, whole)
      this[PICTURE].draw(slot)
    } else {
      picture.cut(slot, whole, picture.region)
      picture.texture = texture
    }
  }

  /** The part of the texture to draw, in its pixels. Default null: all of it. */
  get region(): Rect2 | null {
    return this[PICTURE].region
  }
  set region(region: Rect2 | null) {
    ownPicture(this).cut(liveSlot(this), this[PICTURE].whole, region && checkRegion(region))
  }

  /** The number of columns of frames in the texture, or in the region. Default 1. */
  get hframes(): number {
    return this[PICTURE].columns
  }
  set hframes(columns: number) {
    ownPicture(this).columns = checkProperty(this, 'hframes', columns)
    this[PICTURE].pickCell(liveSlot(this))
  }

  /** The number of rows of frames. Default 1. */
  get vframes(): number {
    return this[PICTURE].rows
  }
  set vframes(rows: number) {
    ownPicture(this).rows = checkProperty(this, 'vframes', rows)
    this[PICTURE].pickCell(liveSlot(this))
  }

  /** Which frame to draw, counted along the rows from 0. It returns to 0 if the grid shrinks past it. */
  get frame(): number {
    return this[PICTURE].index
  }
  set frame(index: number) {
    const slot = liveSlot(this)
    if (index === this[PICTURE].index) return
    const picture = ownPicture(this)
    picture.index = checkInteger('frame', index, 0, lastCell(this))
    picture.pickCell(slot)
  }
}
