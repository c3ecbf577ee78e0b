// Reads AngelCode's BMFont descriptions. The text and XML forms are both a flat list of tags with attributes.

/** A character's place on its page, and its offsets from the pen at the top of the line. All are in texels. */
interface BmChar {
  readonly page: number
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
  readonly xoffset: number
  readonly yoffset: number
  readonly xadvance: number
}

export interface BmFont {
  readonly size: number
  readonly lineHeight: number
  /** From the top of a line to its baseline. */
  readonly base: number
  readonly isDistanceField: boolean
  /** Whether that field has one channel, and not the three of MSDF. */
  readonly isSingleChannel: boolean
  /** Image files by page id. */
  readonly pages: ReadonlyMap<number, string>
  /** By code point. -1 is the picture of a missing character. */
  readonly chars: ReadonlyMap<number, BmChar>
  /** By `kerningKey`. */
  readonly kernings: ReadonlyMap<number, number>
}

export const kerningKey = (first: number, second: number): number => first * 0x110000 + second

const XML_TAG = /<!--[^]*?(?:-->|$)|<(\w+)\b((?:"[^"]*"|'[^']*'|[^<>"'])*)>/g
const TEXT_TAG = /^[ \t]*(\w+)[ \t](.*)/gm
const XML_ATTRIBUTE = /\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g
/** The text form has no escapes, so a quotation mark ends a value only before a space: `letter="""` is one. */
const TEXT_ATTRIBUTE = /\b(\w+)=(?:"(.*?)(?:"(?=\s|$)|$)|(\S*))/g
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }

function unescapeXml(value: string): string {
  return value.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d+|x[\da-fA-F]+));/g, (_, name?: string, code?: string) =>
    name ? ENTITIES[name] : String.fromCodePoint(Number(`0${code}`)),
  )
}

class Tag {
  readonly #values = new Map<string, string>()
  readonly #match: RegExpMatchArray

  constructor(match: RegExpMatchArray, isXml: boolean) {
    this.#match = match
    for (const [, key, value, otherwise] of match[2].matchAll(isXml ? XML_ATTRIBUTE : TEXT_ATTRIBUTE)) {
      this.#values.set(key, isXml ? unescapeXml(value ?? otherwise) : (value ?? otherwise))
    }
  }

  text(key: string, fallback?: string): string {
    const value = this.#values.get(key)?.trim() || fallback
    if (!value) throw this.fault(`has no ${key}`)
    return value
  }

  number(key: string, fallback?: number): number {
    if (fallback !== undefined && !this.#values.has(key)) return fallback
    const value = Number(this.text(key))
    if (!Number.isFinite(value)) throw this.fault(`has ${key}="${this.text(key)}", which is not a number`)
    return value
  }

  fault(problem: string): Error {
    const { 1: name, input, index } = this.#match
    return new Error(`"${name}" on line ${input!.slice(0, index).split(/\r\n?|\n/).length} ${problem}.`)
  }
}

/** Throws an error that names the fault and its line. */
export function readBmFont(source: string): BmFont {
  if (source.startsWith('BMF')) throw new Error('It is a binary BMFont file. Export it as text or XML.')
  const isXml = source.trimStart().startsWith('<')
  const tags = new Map<string, Tag[]>()
  for (const match of source.matchAll(isXml ? XML_TAG : TEXT_TAG)) {
    if (!match[1]) continue
    if (!tags.has(match[1])) tags.set(match[1], [])
    tags.get(match[1])!.push(new Tag(match, isXml))
  }
  const all = (name: string): Tag[] => tags.get(name) ?? []
  const first = (name: string): Tag => {
    if (!tags.has(name)) throw new Error(`It has no "${name}" entry. Export it as BMFont text or XML, in UTF-8.`)
    return all(name)[0]
  }

  const common = first('common')
  const lineHeight = common.number('lineHeight')
  if (lineHeight <= 0) throw common.fault('needs a lineHeight above 0')
  if (common.number('packed', 0)) throw common.fault('packs characters into colour channels. Export it unpacked')
  first('char')
  if (isXml && !/<\/font\s*>/.test(source)) throw new Error('It is cut short: </font> is missing.')
  const pages = new Map(all('page').map((tag) => [tag.number('id'), tag.text('file').replaceAll('\\', '/')]))
  return {
    // A negative size tells that it is the height of the characters, and not of their cell.
    size: Math.abs(all('info')[0]?.number('size', 0) ?? 0) || lineHeight,
    lineHeight,
    base: common.number('base', lineHeight),
    isDistanceField: tags.has('distanceField'),
    isSingleChannel: all('distanceField').some((tag) => /^p?sdf$/i.test(tag.text('fieldType', 'msdf'))),
    pages,
    chars: new Map(all('char').map((tag) => [tag.number('id'), readChar(tag, pages)])),
    kernings: new Map(
      all('kerning').map((tag) => [kerningKey(tag.number('first'), tag.number('second')), tag.number('amount')]),
    ),
  }
}

function readChar(tag: Tag, pages: BmFont['pages']): BmChar {
  const [x, y, width, height, xoffset, yoffset, xadvance] = 'x y width height xoffset yoffset xadvance'
    .split(' ')
    .map((key) => tag.number(key))
  const page = tag.number('page', 0)
  if (Math.min(x, y, width, height) < 0) throw tag.fault('has a negative position or size')
  if (!pages.has(page)) throw tag.fault(`is on page ${page}, which the file does not list`)
  return { page, x, y, width, height, xoffset, yoffset, xadvance }
}
