import { packColor } from '../../core/math/color.ts'
import { type Transform2D, Vector2 } from '../../core/math/index.ts'
import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import { SLOT } from '../../core/scene/nodes/symbols.ts'
import { viewportOf } from '../../core/scene/view/viewport.ts'
import { BLEND_MODES, writeQuad } from '../draw-lists/quads.ts'
import { resizeKeeping } from '../draw-lists/resize-keeping.ts'
import { PICTURE } from '../sprites/picture.ts'
import { Sprite2D } from '../sprites/sprite2d.ts'

const MOST_COPIES_ALONG = 64

/** The multiples of `period` that bring a span into a view. */
function shifts(period: number, [start, end]: number[], [viewStart, viewEnd]: number[]): number[] {
  if (!(period > 0)) return [0]
  const first = Math.ceil((Math.min(viewStart, viewEnd) - Math.max(start, end)) / period)
  const last = Math.floor((Math.max(viewStart, viewEnd) - Math.min(start, end)) / period)
  return Array.from({ length: Math.min(last - first + 1, MOST_COPIES_ALONG) }, (_, i) => (first + i) * period)
}

/** Has a node draw copies of its sprites, `period` apart, across the view. It keeps its quads before `first`. */
export function drawRepeats(node: Node2D, period: Vector2, toScreen: Transform2D, first = 0): void {
  const slot = node[SLOT]
  const placed = toScreen.mul(node.globalTransform)
  if (period.equals(Vector2.ZERO) || !Number.isFinite(1 / placed.determinant)) return resizeKeeping(slot, first)
  const [near, far] = [placed.applyInverse(Vector2.ZERO), placed.applyInverse(viewportOf(node).size)]
  const copies = node.children.flatMap((sprite) => {
    if (!(sprite instanceof Sprite2D) || !sprite.visible || sprite.rotation !== 0) return []
    const { frame, flipH, flipV } = sprite[PICTURE]
    if (!frame) return []
    const { x, y, right, bottom } = sprite.getRect()
    const from = sprite.transform.apply({ x: flipH ? right : x, y: flipV ? bottom : y })
    const to = sprite.transform.apply({ x: flipH ? x : right, y: flipV ? y : bottom })
    const shade = sprite.modulate.mul(sprite.selfModulate)
    const [tint, blend] = [packColor(shade.withAlpha(shade.a * sprite.alpha)), BLEND_MODES.indexOf(sprite.blendMode)]
    return shifts(period.y, [from.y, to.y], [near.y, far.y]).flatMap((down) =>
      shifts(period.x, [from.x, to.x], [near.x, far.x])
        .filter((across) => across !== 0 || down !== 0)
        .map((across) => [frame, from.x + across, from.y + down, to.x - from.x, to.y - from.y, tint, blend] as const),
    )
  })
  resizeKeeping(slot, first + copies.length)
  copies.forEach((copy, index) => writeQuad(slot, first + index, ...copy))
}
