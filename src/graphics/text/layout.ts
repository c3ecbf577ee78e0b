import { BLANK, HAS_RIGHT_TO_LEFT, NEWLINE, RIGHT_TO_LEFT, runsRightToLeft, SPACE } from './characters.ts'
import { splitComplex, splitSimple } from './clusters.ts'
import type { Face, Glyph } from './face.ts'
import { canBreakAt } from './line-breaks.ts'

/** In ems. It lets a text fit a width that was computed from its own, whatever the rounding. */
const SLACK = 1e-6
const SOFT_HYPHEN = 0xad
const HYPHEN = 0x2d

/** A line holds the glyphs from `first` up to `end`. */
export class TextLine {
  first = 0
  end = 0
  width = 0
  endsParagraph = false
}

/** A text cut into glyphs and lines, measured in ems. Its arrays are reused: entries past the counts are stale. */
export class Layout {
  readonly glyphs: Glyph[] = []
  /** Each glyph's distance from the start of its line. */
  readonly offsets: number[] = []
  readonly lines: TextLine[] = []
  lineCount = 0
  /** At least the number of glyphs that draw something. */
  inkCount = 0
  /** That of the widest line. */
  width = 0
  /** Where each glyph starts in the text. */
  readonly #starts: number[] = []

  /** Lays out a text in lines of at most `widest` ems. */
  set(text: string, face: Face, widest: number): this {
    const limit = widest + SLACK
    const simpleCount = splitSimple(text, face, this.glyphs)
    const count = simpleCount >= 0 ? simpleCount : splitComplex(text, face, limit, this.glyphs)
    this.lineCount = 0
    this.width = 0
    this.inkCount = 0
    for (let i = 0, start = 0; i < count; i++) {
      const glyph = this.glyphs[i]
      if (!(glyph.traits & BLANK)) this.inkCount++
      this.#starts[i] = start
      start += glyph.text.length
    }
    for (let next = 0; next <= count;) next = this.#fillLine(text, face, next, count, limit)
    if (simpleCount < 0 && face.metrics.shapes && HAS_RIGHT_TO_LEFT.test(text)) this.#joinBidirectionalLines(face)
    return this
  }

  /** Each line's characters, in reading order. */
  lineTexts(): string[] {
    return this.lines.slice(0, this.lineCount).map(({ first, end }) =>
      this.glyphs
        .slice(first, end)
        .map((glyph) => glyph.text)
        .join(''),
    )
  }

  /** Adds the line that starts at `first`, and returns where the next one starts. */
  #fillLine(text: string, face: Face, first: number, count: number, limit: number): number {
    const { glyphs, offsets } = this
    let pen = 0
    let at = first
    for (; at < count; at++) {
      const glyph = glyphs[at]
      if (glyph.traits & NEWLINE) break
      if (at > first) pen += face.kerning(glyphs[at - 1], glyph)
      offsets[at] = pen
      pen += glyph.advance
      if (pen > limit && at > first && glyph.advance > 0 && !(glyph.traits & SPACE))
        return this.#wrap(text, face, first, at, limit)
    }
    // Spaces that end a paragraph count for as far as they fit.
    const inkWidth = this.#widthOf(first, this.#inkEnd(first, at))
    this.#addLine(first, at, Math.max(inkWidth, Math.min(pen, limit - SLACK)), true)
    return at + 1
  }

  /** Ends a line at the last chance before the glyph that overflows it, or at that glyph if there is none. */
  #wrap(text: string, face: Face, first: number, overflow: number, limit: number): number {
    let next = overflow
    for (let at = overflow; at > first; at--) {
      if (!canBreakAt(text, this.#starts[at])) continue
      if (this.#inkEnd(first, at) === first) break
      if (this.glyphs[at - 1].code === SOFT_HYPHEN && !this.#showHyphen(face, first, at - 1, limit)) continue
      next = at
      break
    }
    const end = this.#inkEnd(first, next)
    this.#addLine(first, end, this.#widthOf(first, end), false)
    return next
  }

  /** Puts a hyphen in place of a soft one, and returns true, if it follows something and fits. */
  #showHyphen(face: Face, first: number, at: number, limit: number): boolean {
    if (at === first) return false
    const hyphen = face.character(HYPHEN)
    const offset = this.offsets[at] + face.kerning(this.glyphs[at - 1], hyphen)
    if (offset + hyphen.advance > limit) return false
    this.glyphs[at] = hyphen
    this.offsets[at] = offset
    this.inkCount++
    return true
  }

  /** `end`, less the spaces before it. */
  #inkEnd(first: number, end: number): number {
    while (end > first && this.glyphs[end - 1].traits & SPACE) end--
    return end
  }

  #widthOf(first: number, end: number): number {
    return end > first ? this.offsets[end - 1] + this.glyphs[end - 1].advance : 0
  }

  #addLine(first: number, end: number, width: number, endsParagraph: boolean): void {
    const line = (this.lines[this.lineCount++] ??= new TextLine())
    line.first = first
    line.end = end
    line.width = width
    line.endsParagraph = endsParagraph
    if (width > this.width) this.width = width
  }

  /** Makes one run of each line that holds right-to-left text, so that the browser puts it in order. */
  #joinBidirectionalLines(face: Face): void {
    const texts = this.lineTexts()
    for (let start = 0, end = 0; start < this.lineCount; start = end) {
      while (!this.lines[end++].endsParagraph);
      const direction = runsRightToLeft(texts.slice(start, end).join('')) ? RIGHT_TO_LEFT : 0
      for (let index = start; index < end; index++) {
        const line = this.lines[index]
        if (line.end === line.first || !(direction || HAS_RIGHT_TO_LEFT.test(texts[index]))) continue
        this.glyphs[line.first] = face.run(texts[index], direction)
        line.end = line.first + 1
      }
    }
  }
}
