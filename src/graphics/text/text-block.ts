import {
  markDirty,
  QUAD_WORDS,
  REDRAWN,
  REORDERED,
  RESTYLED,
  STYLE_COLOR,
  STYLE_CORNER,
  STYLE_MODE,
  STYLE_SIZE,
  views,
} from '../../core/kernel/index.ts'
import type { Vector2Like } from '../../core/math/index.ts'
import { BLANK } from './characters.ts'
import type { Face } from './face.ts'
import type { BitmapGlyphs } from './font.ts'
import { snap, type GlyphImages } from './glyph-images.ts'
import { Layout } from './layout.ts'
import type { LineStyle } from './plain-line.ts'
import { cssFont } from './system-face.ts'
import { estimate, type Typesetter } from './typesetter.ts'

const DEFAULT_SIZE = 16
/** Texels to the em, past which glyphs are stretched. */
const LARGEST_GLYPH_SIZE = 400
/** Glyphs are drawn at sizes in quarters of a texel, which bounds the number of those while a size is tweened. */
const toStep = (texels: number): number => Math.max(1, Math.round(texels * 4)) / 4
/** A bitmap font's outline is its glyphs again, moved in each of these directions. */
const AROUND_X = [1, 0.7, 0, -0.7, -1, -0.7, 0, 0.7]

/** Blocks take turns with one layout, which keeps each of them small and the layout in the CPU's cache. */
const layout = /* @__PURE__ */ new Layout()

/** A styled text that measures and draws itself, for any node to own. Lengths are in pixels, and colours packed. */
export class TextBlock {
  text = ''
  /** 0 for no wrapping. */
  wrapWidth = 0
  lineSpacing = 0
  /** The share of a line's spare width that goes before it. */
  align = 0
  color = -1
  outlineColor = 0xff << 24

  // Call `restyle` after changing any of these.
  font: string | BitmapGlyphs = 'sans-serif'
  /** 0 for the font's own. */
  chosenSize = 0
  weight = 400
  italic = false
  outlineWidth = 0
  oversampling = 1

  /** As of the last `measure`. */
  width = 0
  height = 0

  #typesetter: Typesetter | null = null
  /** The typesetter's epoch when the fields below were found, or -1. */
  #epoch = -1
  #face: Face | null = null
  #fills: GlyphImages | null = null
  #outlines: GlyphImages | null = null
  /** Pixels to a texel of the glyph images. */
  #texel = 1
  /** Screen pixels to the pixel. Glyphs that start on one stay sharp. */
  #grid = 1

  get fontSize(): number {
    return this.chosenSize || (typeof this.font === 'string' ? DEFAULT_SIZE : this.font.size)
  }

  /** The width that lines are aligned in. */
  get boxWidth(): number {
    return this.wrapWidth || this.width
  }

  /** Makes the next `measure` find the face and the glyph images again. */
  restyle(): void {
    this.#epoch = -1
  }

  /** Updates `width` and `height`. The layout is good until any block measures again. With no game, it estimates. */
  measure(typesetter: Typesetter | null): Layout {
    if (typesetter !== this.#typesetter || this.#epoch !== (typesetter?.epoch ?? 0)) this.#resolve(typesetter)
    const { fontSize, lineSpacing } = this
    const face = this.#face!
    layout.set(this.text, face, this.wrapWidth === 0 ? Infinity : this.wrapWidth / fontSize)
    this.width = layout.width * fontSize
    this.height = Math.max(0, layout.lineCount * (face.metrics.lineHeight * fontSize + lineSpacing) - lineSpacing)
    return layout
  }

  /** The most quads that `draw` will write. Call straight after `measure`. */
  quadsNeeded(): number {
    if (!this.#fills) return 0
    const outlines = this.outlineWidth === 0 ? 0 : this.#outlines ? 1 : AROUND_X.length
    return layout.inkCount * (1 + outlines)
  }

  /** Writes quads from `first`, with the box's top left corner at (x, y), and returns the index after the last. */
  draw(slot: number, first: number, x: number, y: number): number {
    const fills = this.#fills
    if (!fills) return first
    const { outlineWidth, outlineColor } = this
    let next = first
    // All outlines go under all fills, so that none cuts into the letter before it.
    if (this.#outlines) next = this.#writeQuads(this.#outlines, outlineColor, slot, next, x, y)
    else if (outlineWidth > 0) {
      for (let i = 0; i < AROUND_X.length; i++) {
        const aroundY = AROUND_X[(i + 2) % AROUND_X.length]
        next = this.#writeQuads(
          fills,
          outlineColor,
          slot,
          next,
          x + AROUND_X[i] * outlineWidth,
          y + aroundY * outlineWidth,
        )
      }
    }
    return this.#writeQuads(fills, this.color, slot, next, x, y)
  }

  /** How one line would be drawn round a pivot, or null if a `PlainLine` cannot draw it. Call after `measure`. */
  lineStyle(pivot: Vector2Like): LineStyle | null {
    const { color, outlineColor, fontSize, wrapWidth, align } = this
    const face = this.#face!
    const fills = this.#fills
    const outlines = this.#outlines
    if (!fills || (this.outlineWidth > 0 && !outlines)) return null
    const { ascent, lineHeight } = face.metrics
    const grid = this.#grid
    const baseline = snap(-lineHeight * fontSize * pivot.y + ascent * fontSize, grid)
    const snapsGlyphs = typeof this.font === 'string'
    return {
      face,
      fills,
      outlines,
      color,
      outlineColor,
      fontSize,
      texel: this.#texel,
      grid,
      snapsGlyphs,
      wrapWidth,
      align,
      pivotX: pivot.x,
      baseline,
    }
  }

  #writeQuads(images: GlyphImages, color: number, slot: number, next: number, left: number, top: number): number {
    const { fontSize, boxWidth } = this
    const { glyphs, offsets, lines, lineCount } = layout
    const { ascent, lineHeight } = this.#face!.metrics
    const { quadRects, quadStyles } = views
    const texel = this.#texel
    const grid = this.#grid
    const snapsGlyphs = typeof this.font === 'string'
    const quadStart = views.quadStart[slot]
    let changedModes = 0
    for (let row = 0; row < lineCount; row++) {
      const { first, end, width } = lines[row]
      const start = snap(left + (boxWidth - width * fontSize) * this.align, grid)
      const baseline = snap(top + (ascent + row * lineHeight) * fontSize + row * this.lineSpacing, grid)
      for (let i = first; i < end; i++) {
        const glyph = glyphs[i]
        const image = glyph.traits & BLANK ? null : images.of(glyph, color)
        if (image === null) continue
        const offset = offsets[i] * fontSize
        const at = (quadStart + next++) * QUAD_WORDS
        quadRects[at] = start + (snapsGlyphs ? snap(offset, grid) : offset) + image.x * texel
        quadRects[at + 1] = baseline + image.y * texel
        quadRects[at + 2] = image.width * texel
        quadRects[at + 3] = image.height * texel
        changedModes |= quadStyles[at + STYLE_MODE] ^ image.mode
        quadStyles[at + STYLE_CORNER] = image.texelCorner
        quadStyles[at + STYLE_SIZE] = image.texelSize
        quadStyles[at + STYLE_COLOR] = color | image.untinted
        quadStyles[at + STYLE_MODE] = image.mode
      }
    }
    markDirty(slot, changedModes ? RESTYLED | REORDERED : REDRAWN)
    return next
  }

  #resolve(typesetter: Typesetter | null): void {
    const { font, fontSize, outlineWidth } = this
    this.#typesetter = typesetter
    this.#epoch = typesetter?.epoch ?? 0
    const grid = (this.#grid = (typesetter?.pixelScale ?? 1) * this.oversampling)
    this.#outlines = null
    if (typeof font !== 'string') {
      this.#face = font.face
      this.#fills = font
      this.#texel = fontSize / font.size
      return
    }
    const css = cssFont(font, this.weight, this.italic)
    const density = Math.min(grid, LARGEST_GLYPH_SIZE / (fontSize + 2 * outlineWidth))
    const size = toStep(fontSize * density)
    this.#face = typesetter?.face(css) ?? estimate()
    this.#fills = typesetter?.glyphImages(css, size, 0) ?? null
    if (typesetter && outlineWidth > 0)
      this.#outlines = typesetter.glyphImages(css, size, toStep(outlineWidth * density))
    this.#texel = 1 / density
  }
}
