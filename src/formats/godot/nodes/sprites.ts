import { Rect2, Vector2 } from '../../../core/math/index.ts'
import { AnimatedSprite2D, Sprite2D } from '../../../graphics/sprites/index.ts'
import { spriteFrames, texture } from '../resources/media.ts'
import { bool, mapped, number, rect, string, vector } from '../text/kinds.ts'
import { drawn } from './core.ts'
import { alike, extend, from, type NodeTypes } from './node-type.ts'

const pivot = mapped(bool, (isCentered) => (isCentered ? new Vector2(0.5, 0.5) : Vector2.ZERO))

const sprite = extend(drawn, Sprite2D, {
  ...alike({ offset: vector, flipH: bool, flipV: bool }),
  pivot: from('centered', pivot),
})

export const SPRITE_TYPES: NodeTypes = {
  Sprite2D: extend(
    sprite,
    Sprite2D,
    {
      texture: from('texture', texture),
      region(reader) {
        const [isEnabled, region] = [reader.get('region_enabled', bool), reader.get('region_rect', rect)]
        if (isEnabled === undefined) return undefined
        return isEnabled ? (region ?? new Rect2()) : null
      },
      ...alike({ hframes: number, vframes: number }),
      frame(reader) {
        const cell = reader.get('frame_coords', vector)
        const frame = reader.get('frame', number)
        return cell ? cell.y * (reader.get('hframes', number) ?? 1) + cell.x : frame
      },
    },
    'region_filter_clip_enabled',
  ),
  AnimatedSprite2D: extend(
    sprite,
    AnimatedSprite2D,
    alike({ spriteFrames, animation: string, autoplay: string, frame: number, speedScale: number }),
    'frame_progress',
  ),
}
