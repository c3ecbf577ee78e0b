import { readFileSync } from 'node:fs'

export interface Block {
  page: string
  /** The line of the opening fence, counted from 1. */
  line: number
  code: string
}

const FENCED_BLOCK = /^[ \t]*(?<fence>`{3,})(?<language>\w*).*\r?\n(?<code>[^]*?)^[ \t]*\k<fence>/gm

/** The TypeScript blocks of a Markdown page. */
export function blocksOf(page: string): Block[] {
  const text = readFileSync(page, 'utf8')
  return [...text.matchAll(FENCED_BLOCK)]
    .filter(({ groups }) => ['ts', 'typescript'].includes(groups!.language))
    .map(({ groups, index }) => ({ page, line: text.slice(0, index).split('\n').length, code: groups!.code }))
}

/** The name by which other blocks import one that starts with a line such as `// trail.ts`. */
export function fileNameOf({ code }: Block): string | undefined {
  return /^\/\/ ([\w-]+\.ts)\r?\n/.exec(code)?.[1]
}
