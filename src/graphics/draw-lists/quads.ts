// How a built-in node says what it draws: it asks for some quads, and writes each.
import { checkChoice } from '../../core/checks.ts'
import {
  BATCH_BITS,
  BLEND_SHIFT,
  CUSTOM,
  kernel,
  markDirty,
  QUAD_WORDS,
  REDRAWN,
  REORDERED,
  RESTYLED,
  STYLE_COLOR,
  STYLE_CORNER,
  STYLE_MODE,
  STYLE_SIZE,
  TEXEL_BITS,
  TEXEL_MASK,
  TEXELS_ROTATED,
  views,
} from '../../core/kernel/index.ts'
import type { Rect2 } from '../../core/math/index.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'

/** Every `BlendMode`, for a property's `choices`. */
// The kernel numbers them in this order.
export const BLEND_MODES = ['normal', 'add', 'multiply', 'screen'] as const

/** How a node's colours combine with what is behind it. */
export type BlendMode = (typeof BLEND_MODES)[number]

/** Checks a node's `blendMode`, and returns the kernel's number for it. */
export function blendIndex(mode: BlendMode): number {
  return BLEND_MODES.indexOf(checkChoice('blendMode', mode, BLEND_MODES))
}

/** A packed colour that changes nothing. */
export const NO_TINT = -1

/** After a change of count, every quad must be written again. */
export function setQuadCount(slot: number, count: number): void {
  if (views.quadCount[slot] !== count) kernel.resizeQuads(slot, count)
}

/**
 * Draws a frame in the box at (x, y) of the node's space. A negative width or height mirrors the picture, which then
 * extends left or up from there. `tint` comes from `packColor`, and `blend` is an index into BLEND_MODES.
 */
export function writeQuad(
  slot: number,
  index: number,
  frame: TextureFrame,
  x: number,
  y: number,
  width: number,
  height: number,
  tint: number,
  blend: number,
): void {
  const { quadRects } = views
  const { content, texels } = frame
  const at = (views.quadStart[slot] + index) * QUAD_WORDS
  const scaleX = width === 0 ? 0 : width / frame.width
  const scaleY = height === 0 ? 0 : height / frame.height
  quadRects[at] = x + content.x * scaleX
  quadRects[at + 1] = y + content.y * scaleY
  quadRects[at + 2] = content.width * scaleX
  quadRects[at + 3] = content.height * scaleY

  const mode = frame.page.id | (blend << BLEND_SHIFT) | (frame.rotated ? TEXELS_ROTATED : 0)
  writeStyle(slot, at, texelPair(texels.x, texels.y), texelPair(texels.width, texels.height), tint, mode)
}

/**
 * Writes a quad that a drawer draws; see custom-draw.ts. `bounds` is what culling and picking take it to cover, in the
 * node's space. The two words are the drawer's to read, and its shader's, as `aStyle.xy`.
 */
export function writeCustomQuad(
  slot: number,
  index: number,
  drawer: number,
  bounds: Pick<Rect2, 'x' | 'y' | 'width' | 'height'>,
  word0: number,
  word1: number,
  tint: number,
  blend: number,
): void {
  const { quadRects } = views
  const at = (views.quadStart[slot] + index) * QUAD_WORDS
  quadRects[at] = bounds.x
  quadRects[at + 1] = bounds.y
  quadRects[at + 2] = bounds.width
  quadRects[at + 3] = bounds.height

  writeStyle(slot, at, word0, word1, tint, drawer | (blend << BLEND_SHIFT) | CUSTOM)
}

function writeStyle(slot: number, at: number, corner: number, size: number, color: number, mode: number): void {
  const { quadStyles } = views
  markDirty(slot, (mode ^ quadStyles[at + STYLE_MODE]) & BATCH_BITS ? RESTYLED | REORDERED : REDRAWN)
  quadStyles[at + STYLE_CORNER] = corner
  quadStyles[at + STYLE_SIZE] = size
  quadStyles[at + STYLE_COLOR] = color
  quadStyles[at + STYLE_MODE] = mode
}

/** Two texel coordinates as one word of a style. */
export function texelPair(x: number, y: number): number {
  return x | (y << TEXEL_BITS)
}

export function unpairTexels(word: number): [x: number, y: number] {
  return [word & TEXEL_MASK, word >>> TEXEL_BITS]
}
