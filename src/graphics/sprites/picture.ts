import { checkVector } from '../../core/math/check-vector.ts'
import { Rect2, Vector2, type Vector2Like } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { liveSlot } from '../../core/scene/nodes/item-rows.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import { BLEND_MODES, blendIndex, type BlendMode, NO_TINT, setQuadCount, writeQuad } from '../draw-lists/quads.ts'

export const PICTURE: unique symbol = Symbol('picture')

const CENTER = /* @__PURE__ */ new Vector2(0.5, 0.5)

/** One frame, placed around a node's origin. */
export class SpritePicture {
  frame: TextureFrame | null = null
  pivot: Vector2 | null = null
  offset = Vector2.ZERO
  flipH = false
  flipV = false
  blend = 0
  /** Whether several sprites use this one, so that none may change it. */
  isShared = false

  /** The frame that is on screen. */
  get shown(): TextureFrame | null {
    return this.frame
  }

  draw(slot: number): void {
    this.drawFrame(slot, this.shown)
  }

  drawFrame(slot: number, frame: TextureFrame | null): void {
    const { flipH, flipV } = this
    setQuadCount(slot, frame ? 1 : 0)
    if (!frame) return
    const { width, height } = frame
    const pivot = this.pivot ?? frame.pivot ?? CENTER
    const x = this.offset.x + width * (Number(flipH) - pivot.x)
    const y = this.offset.y + height * (Number(flipV) - pivot.y)
    writeQuad(slot, 0, frame, x, y, flipH ? -width : width, flipV ? -height : height, NO_TINT, this.blend)
  }
}

/** A sprite's picture, made its own first if it was shared. */
export function ownPicture<P extends SpritePicture>(sprite: SpriteBase<P>): P {
  const picture = sprite[PICTURE]
  if (!picture.isShared) return picture
  const copy = new (picture.constructor as new () => P)()
  return (sprite[PICTURE] = Object.assign(copy, picture, { isShared: false }))
}

/** What `Sprite2D` and `AnimatedSprite2D` share. */
export abstract class SpriteBase<P extends SpritePicture = SpritePicture> extends Node2D {
  static {
    declareBuiltIn(this, {
      pivot: 'vector',
      offset: 'vector',
      flipH: 'boolean',
      flipV: 'boolean',
      blendMode: { kind: 'string', choices: BLEND_MODES },
    })
  }

  declare [PICTURE]: P

  constructor(picture: P) {
    super()
    this[PICTURE] = picture
  }

  /** The point of the picture that is at the node's origin, as a fraction of its size. Default: the atlas's, or the centre. */
  get pivot(): Vector2 {
    return this[PICTURE].pivot ?? this[PICTURE].shown?.pivot ?? CENTER
  }
  set pivot(pivot: Vector2Like) {
    ownPicture(this).pivot = checkVector('pivot', pivot)
    this[PICTURE].draw(liveSlot(this))
  }

  /** Moves the picture, but not the node's children, in pixels. Default (0, 0). */
  get offset(): Vector2 {
    return this[PICTURE].offset
  }
  set offset(offset: Vector2Like) {
    ownPicture(this).offset = checkVector('offset', offset)
    this[PICTURE].draw(liveSlot(this))
  }

  /** Mirrors the picture left to right within its rectangle. Default false. */
  get flipH(): boolean {
    return this[PICTURE].flipH
  }
  set flipH(flip: boolean) {
    const slot = liveSlot(this)
    if (flip === this[PICTURE].flipH) return
    ownPicture(this).flipH = flip
    this[PICTURE].draw(slot)
  }

  /** Mirrors the picture top to bottom within its rectangle. Default false. */
  get flipV(): boolean {
    return this[PICTURE].flipV
  }
  set flipV(flip: boolean) {
    const slot = liveSlot(this)
    if (flip === this[PICTURE].flipV) return
    ownPicture(this).flipV = flip
    this[PICTURE].draw(slot)
  }

  /** `'normal'` and `'add'` share draw calls; each change to or from another mode costs one. Default `'normal'`. */
  get blendMode(): BlendMode {
    return BLEND_MODES[this[PICTURE].blend]
  }
  set blendMode(mode: BlendMode) {
    ownPicture(this).blend = blendIndex(mode)
    this[PICTURE].draw(liveSlot(this))
  }

  /** The picture's rectangle in the node's own space. */
  getRect(): Rect2 {
    const { width = 0, height = 0 } = this[PICTURE].shown ?? {}
    const { pivot, offset } = this
    return new Rect2(offset.x - width * pivot.x, offset.y - height * pivot.y, width, height)
  }
}
