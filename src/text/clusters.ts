// Cuts a text into glyphs.
import { BREAK_BEFORE, needsShaping, standsAlone, UNSPACED } from './characters.ts'
import type { Face, Glyph } from './face.ts'

const CR = 13
const LF = 10
/** A longer word is drawn in pieces, which keeps the cost of fitting it to a line in proportion. */
const LONGEST_RUN = 64
/** A segmenter's cost for each segment grows with the length of its input, so it gets this much at a time. */
const CHUNK = 512

const segmenters: { grapheme?: Intl.Segmenter; word?: Intl.Segmenter } = {}

function* segmentsOf(text: string, granularity: 'grapheme' | 'word'): Generator<string> {
  const segmenter = (segmenters[granularity] ??= new Intl.Segmenter('en', { granularity }))
  for (let at = 0; at < text.length;) {
    const segments = Array.from(segmenter.segment(text.slice(at, at + CHUNK)), ({ segment }) => segment)
    // The chunk may end inside a surrogate pair that continues the segment before it.
    if (at + CHUNK < text.length) segments.length = Math.max(1, segments.length - 2)
    for (const segment of segments) {
      at += segment.length
      yield segment
    }
  }
}

/** Fills `glyphs` and returns their number, or -1 if the text needs `splitComplex`. It allocates nothing. */
export function splitSimple(text: string, face: Face, glyphs: Glyph[]): number {
  let count = 0
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i)
    if (!standsAlone(code)) return -1
    if (code !== CR || text.charCodeAt(i + 1) !== LF) glyphs[count++] = face.character(code)
  }
  return count
}

/** Fills `glyphs` and returns their number. No run is wider than `widest` ems, unless a single cluster is. */
export function splitComplex(text: string, face: Face, widest: number, glyphs: Glyph[]): number {
  let count = 0
  let joined = ''
  const endRun = (): void => {
    if (joined === '') return
    const unspaced = UNSPACED.test(joined)
    for (const word of unspaced ? segmentsOf(joined, 'word') : [joined]) {
      for (const piece of piecesOf(word, face, widest)) glyphs[count++] = face.run(piece, unspaced ? BREAK_BEFORE : 0)
    }
    joined = ''
  }
  for (const cluster of segmentsOf(text, 'grapheme')) {
    if (face.metrics.shapes && needsShaping(cluster)) {
      joined += cluster
    } else {
      endRun()
      glyphs[count++] = face.cluster(cluster)
    }
  }
  endRun()
  return count
}

function piecesOf(word: string, face: Face, widest: number): string[] {
  if (word.length <= LONGEST_RUN && face.run(word, 0).advance <= widest) return [word]
  const pieces: string[] = []
  let piece = ''
  for (const cluster of segmentsOf(word, 'grapheme')) {
    if (piece !== '' && (piece.length >= LONGEST_RUN || face.metrics.advance(piece + cluster) > widest)) {
      pieces.push(piece)
      piece = ''
    }
    piece += cluster
  }
  return [...pieces, piece]
}
