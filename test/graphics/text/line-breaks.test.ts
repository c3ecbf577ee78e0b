import fc from 'fast-check'
import { Label } from 'ironbark'
import { LineBreaker } from 'linebreak'
import { expect, test } from 'vitest'
import { canBreakAt } from '../../../src/graphics/text/line-breaks.ts'
import { WRAPPED } from './wrapped.ts'

test.each(WRAPPED)('a line breaks %s', (_, text, columns, lines) => {
  // At this size, the estimate makes a narrow character 10 px wide and a wide one 20.
  expect(new Label({ text, fontSize: 20, wrapWidth: columns * 10 }).getLines()).toEqual(lines)
})

test('a soft hyphen has a width only where it shows', () => {
  const word = new Label({ text: 'Zauber\u00adtrank', fontSize: 20 })
  expect(word.textSize.x).toBe(110)
  word.wrapWidth = 100
  expect(word.textSize.x).toBe(70)
})

test.each([' ', '\u0301', ',', '\u00ad', 'ก'])('wraps 50,000 of %j', (character) => {
  const text = `1${character.repeat(50_000)}$x`
  const lines = new Label({ text, fontSize: 20, wrapWidth: 20 }).getLines()
  expect(lines.at(-1)).toMatch(/x$/)
})

const graphemes = new Intl.Segmenter('en')

/** The text with a bar at each place between graphemes where a line may break. */
const marked = (text: string, breaksAt: (index: number) => boolean) =>
  Array.from(graphemes.segment(text), ({ index, segment }) =>
    index > 0 && breaksAt(index) ? `|${segment}` : segment,
  ).join('')

function expectAgreement(text: string) {
  const theirs = new Set(Array.from(new LineBreaker(text), ({ position }) => position))
  expect(marked(text, (index) => canBreakAt(text, index))).toBe(marked(text, (index) => theirs.has(index)))
}

test('the rules agree with those of the linebreak package', () => {
  const ofEachClass = Array.from(
    'aא1漢ㇰ(（}。)"“”«»\u00a0\u2060\u200b\u0301\u200d\u0007ー‼!？/,…$￥%-‐\u00ad|´—😀⭐𠀋   ',
  )
  const texts = fc.array(fc.constantFrom(...ofEachClass), { minLength: 2, maxLength: 12, size: 'max' })
  fc.assert(
    fc.property(texts, (characters) => expectAgreement(characters.join(''))),
    { seed: 1, numRuns: 5000 },
  )
})

test('each sign, digit and space has the class that the linebreak package gives it', () => {
  // Scripts that break between syllables by their own rules are treated as ideographs, and Korean as an alphabet.
  const tailored = /[\p{sc=Hangul}\p{sc=Balinese}\p{sc=Batak}\p{sc=Cham}\p{sc=Javanese}\ufffc\u2028\u2029]/u
  const signs = Array.from({ length: 0xffff }, (_, code) => String.fromCharCode(code)).filter(
    (sign) => /[\p{P}\p{Sc}\p{Nd}\p{Z}\p{Cf}]/u.test(sign) && !tailored.test(sign),
  )
  expect(signs.length).toBeGreaterThan(1000)
  for (const sign of signs) expectAgreement(['a', 'a ', ' 1', '漢', '漢', '1'].join(sign))
})
