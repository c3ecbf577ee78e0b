import { BLANK, canBreak, HAS_RIGHT_TO_LEFT, NEWLINE, RIGHT_TO_LEFT, runsRightToLeft, SPACE } from './characters.ts'
import { splitComplex, splitSimple } from './clusters.ts'
import { ASCII, type Face, type Glyph } from './face.ts'

/** In ems. It lets a text fit a width that was computed from its own, whatever the rounding. */
const SLACK = 1e-6

/** A line holds the glyphs from `first` up to `end`. */
export class Line {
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
  readonly lines: Line[] = []
  lineCount = 0
  /** At least the number of glyphs that draw something. */
  inkCount = 0
  /** That of the widest line. */
  width = 0

  /** Lays out a text in lines of at most `widest` ems. */
  set(text: string, face: Face, widest: number): this {
    const limit = widest + SLACK
    if (this.#setPlainLine(text, face, limit)) return this
    const simpleCount = splitSimple(text, face, this.glyphs)
    const count = simpleCount >= 0 ? simpleCount : splitComplex(text, face, limit, this.glyphs)
    this.lineCount = 0
    this.width = 0
    this.inkCount = 0
    for (let i = 0; i < count; i++) if (!(this.glyphs[i].traits & BLANK)) this.inkCount++
    for (let next = 0; next <= count;) next = this.#fillLine(face, next, count, limit)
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

  /** The common case in one pass: a line of ASCII that fits, in pairs that the face has seen before. */
  #setPlainLine(text: string, { ascii, asciiKernings }: Face, limit: number): boolean {
    const { glyphs, offsets } = this
    const { length } = text
    let pen = 0
    let inkCount = 0
    for (let i = 0, previous = 0; i < length; i++) {
      const code = text.charCodeAt(i)
      const glyph = code < ASCII ? ascii[code] : undefined
      if (glyph === undefined || glyph.traits & NEWLINE) return false
      if (i > 0) pen += asciiKernings[previous * ASCII + code]
      glyphs[i] = glyph
      offsets[i] = pen
      pen += glyph.advance
      if (!(glyph.traits & BLANK)) inkCount++
      previous = code
    }
    // A pair that is new has made the pen NaN.
    if (!(pen <= limit)) return false
    const line = (this.lines[0] ??= new Line())
    line.first = 0
    line.end = length
    line.width = this.width = pen
    this.lineCount = 1
    this.inkCount = inkCount
    return true
  }

  /** Adds the line that starts at `first`, and returns where the next one starts. */
  #fillLine(face: Face, first: number, count: number, limit: number): number {
    const { glyphs, offsets } = this
    const line = (this.lines[this.lineCount++] ??= new Line())
    let pen = 0
    // The line so far without its trailing spaces, and the same at the last chance to break.
    let inkEnd = first
    let inkWidth = 0
    let breakAt = first
    let endAtBreak = first
    let widthAtBreak = 0
    let at = first
    line.endsParagraph = true
    for (; at < count; at++) {
      const glyph = glyphs[at]
      if (glyph.traits & NEWLINE) break
      if (at > first) pen += face.kerning(glyphs[at - 1], glyph)
      offsets[at] = pen
      pen += glyph.advance
      if (glyph.traits & SPACE) continue
      if (inkEnd > first && (canBreak(glyphs[at - 1].traits, glyph.traits) || (pen > limit && breakAt === first))) {
        breakAt = at
        endAtBreak = inkEnd
        widthAtBreak = inkWidth
      }
      if (pen > limit && at > first) {
        line.endsParagraph = false
        break
      }
      inkEnd = at + 1
      inkWidth = pen
    }
    line.first = first
    line.end = line.endsParagraph ? at : endAtBreak
    line.width = line.endsParagraph ? Math.max(inkWidth, Math.min(pen, limit - SLACK)) : widthAtBreak
    if (line.width > this.width) this.width = line.width
    if (line.endsParagraph) return at + 1
    return breakAt > first ? breakAt : at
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
