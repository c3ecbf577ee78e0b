import type { EngineError } from '../../../core/errors.ts'
import { malformed, type Place, quote, type Source } from './source.ts'

const SPACE = 32
const SEMICOLON = 59
const STRING_STOP = /["\\]/g
const HEX_DIGITS: Record<string, RegExp | undefined> = { u: /[\da-f]{4}/iy, U: /(?:0[\da-f]|10)[\da-f]{4}/iy }
const ESCAPES: Record<string, string | undefined> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r' }

/** Walks a file's text once, forwards, past spaces and comments. */
export class Scanner {
  readonly #text: string
  readonly #source: Source
  #at = 0
  #line = 1
  #lineEnd: number

  constructor(text: string, source: Source) {
    this.#text = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')
    this.#source = source
    this.#lineEnd = this.#endOfLine(0)
  }

  /** Where the next token is. */
  get place(): Place {
    this.peek()
    for (; this.#lineEnd < this.#at; this.#line++) this.#lineEnd = this.#endOfLine(this.#lineEnd + 1)
    return { source: this.#source, line: this.#line }
  }

  /** The next token's first character, or `''` at the end. */
  peek(): string {
    for (;;) {
      const code = this.#text.charCodeAt(this.#at)
      if (code <= SPACE) this.#at++
      else if (code === SEMICOLON) this.#at = this.#endOfLine(this.#at)
      else return this.#text.charAt(this.#at)
    }
  }

  take(character: string): boolean {
    const isNext = this.peek() === character
    if (isNext) this.#at++
    return isNext
  }

  expect(character: string): void {
    if (!this.take(character)) throw this.unexpected(`"${character}"`)
  }

  /** Takes the next token if a sticky pattern matches it. */
  match(pattern: RegExp): string | undefined {
    this.peek()
    return this.#matchHere(pattern)
  }

  string(): string {
    const start = this.place
    this.expect('"')
    let result = ''
    for (;;) {
      STRING_STOP.lastIndex = this.#at
      const stop = STRING_STOP.exec(this.#text)
      if (!stop) throw malformed(start, 'A string has no closing quote.')
      result += this.#text.slice(this.#at, stop.index)
      this.#at = stop.index + 1
      if (stop[0] === '"') return result
      result += this.#escape()
    }
  }

  unexpected(expected: string): EngineError {
    const { place } = this
    const found = this.#text.slice(this.#at, Math.min(this.#at + 20, this.#lineEnd))
    return malformed(place, `Expected ${expected}, but found ${found ? quote(found) : 'the end of the file'}.`)
  }

  #escape(): string {
    const letter = this.#text.charAt(this.#at++)
    const pattern = HEX_DIGITS[letter]
    if (!pattern) return ESCAPES[letter] ?? letter
    const digits = this.#matchHere(pattern)
    if (!digits) throw this.unexpected(`a character's code after \\${letter}`)
    return String.fromCodePoint(parseInt(digits, 16))
  }

  #matchHere(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at
    if (!pattern.test(this.#text)) return undefined
    return this.#text.slice(this.#at, (this.#at = pattern.lastIndex))
  }

  #endOfLine(from: number): number {
    const end = this.#text.indexOf('\n', from)
    return end < 0 ? this.#text.length : end
  }
}
