// Writes src/graphics/text/line-break-table.ts from the Unicode data in the `linebreak` package. Run it after updating that.
import { writeFileSync } from 'node:fs'
import { UNICODE_VERSION } from 'linebreak'
// @ts-expect-error -- The package has no types for its data.
import * as classes from 'linebreak/src/classes.js'
// @ts-expect-error -- As above.
import data from 'linebreak/src/classes-trie-data.js'
// @ts-expect-error -- As above.
import * as flags from 'linebreak/src/trie-properties.js'
// @ts-expect-error -- Nor has this.
import { UnicodeTrie } from 'unicode-trie'

/** Unicode's names, with PI and PF for the quotation marks that open and close. */
const KEPT = 'AL HL NU ID SA OP CL CP QU PI PF GL WJ ZW SP BK CM NS EX SY IS IN PR PO HY HH BA BB B2'.split(' ')
/** The kept class of each of the others. Their own rules mostly hold a grapheme together, which layout does anyway. */
const MERGED = {
  // Korean that is not justified breaks at spaces, as alphabets do.
  AL: 'AI SG XX H2 H3 JL JV JT',
  ID: 'EB EM RI CB AK AS',
  NS: 'CJ',
  BK: 'CR LF NL',
  CM: 'ZWJ VF VI',
  BB: 'AP',
}
const FIRST_LETTER = 'A'.charCodeAt(0)

const trie = new UnicodeTrie(data)
const names = new Map(Object.entries(classes).flatMap(([name, id]) => (name.length <= 3 ? [[id, name]] : [])))

/** Null where any class will do: marks are known without the table, and no text has unassigned characters. */
function letterOf(code: number): string | null {
  const value = trie.get(code)
  const character = String.fromCodePoint(code)
  let name = names.get(value & flags.CLASS_MASK)!
  if (name === 'XX' ? !/\p{Co}/u.test(character) : /\p{M}/u.test(character)) return null
  if (name === 'QU' && value & flags.INITIAL_PUNCTUATION) name = 'PI'
  if (name === 'QU' && value & flags.FINAL_PUNCTUATION) name = 'PF'
  name = Object.entries(MERGED).find(([, merged]) => merged.split(' ').includes(name))?.[0] ?? name
  if (!KEPT.includes(name))
    throw new Error(`The class ${name} is new. Give it rules in src/graphics/text/line-breaks.ts.`)
  const index = KEPT.indexOf(name) + (value & flags.EAST_ASIAN ? KEPT.length : 0)
  return String.fromCharCode(FIRST_LETTER + index).replace('\\', '\\\\')
}

let ranges = ''
for (let code = 0, start = 0, last = ''; code <= 0x10ffff; code++) {
  const letter = letterOf(code) ?? last
  if (letter === last) continue
  ranges += `${code - start === 1 ? '' : code - start}${letter}`
  start = code
  last = letter
}

writeFileSync(
  'src/graphics/text/line-break-table.ts',
  `// The line-breaking classes of Unicode ${UNICODE_VERSION}, a bit each. Written by scripts/line-break-table.ts.
${KEPT.map((name, index) => `export const ${name} = 1 << ${index}`).join('\n')}
export const CLASS_COUNT = ${KEPT.length}

/**
 * For each range of code points: how far after the last one it starts, unless that is 1, and then its class's index
 * as a character from \`A\` on. East Asian characters add \`CLASS_COUNT\` to the index.
 */
export const RANGES: string =
  '${ranges}'
`,
)
