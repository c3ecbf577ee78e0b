// Reads TMJ, TSJ and TJ files, and gives each object its line, as xml.ts does.
import { reasonOf } from '../../core/errors.ts'
import { isObject } from '../packed/values/stored-values.ts'

/** The line of each opening brace, in valid JSON. */
function linesOfObjects(text: string): number[] {
  const lines: number[] = []
  for (let at = 0, line = 1, isInString = false; at < text.length; at++) {
    const character = text[at]
    if (character === '\\') at++
    else if (character === '"') isInString = !isInString
    else if (character === '\n') line++
    else if (character === '{' && !isInString) lines.push(line)
  }
  return lines
}

/** Visits objects in the order of their braces. A class property's `value` is the game's own, and is left as it is. */
function addLines(value: object, lines: Iterator<number, undefined>, isInValue = false): void {
  if (Array.isArray(value)) {
    for (const member of value) if (isObject(member)) addLines(member, lines, isInValue)
    return
  }
  const line = lines.next().value
  for (const [key, member] of Object.entries(value)) {
    if (isObject(member)) addLines(member, lines, isInValue || (key === 'value' && !Array.isArray(member)))
  }
  if (!isInValue) Object.assign(value, { line })
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (cause) {
    const position = /position (\d+)$/.exec(reasonOf(cause))?.[1]
    const line = position && ` (line ${text.slice(0, Number(position)).split('\n').length})`
    throw new Error(`It is neither XML nor JSON: ${reasonOf(cause)}${line ?? ''}`, { cause })
  }
}

export function readJson(text: string): unknown {
  const data = parse(text)
  if (isObject(data)) addLines(data, linesOfObjects(text).values())
  return data
}
