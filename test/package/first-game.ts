import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from 'vitest'

/** A block of code, after the paragraph that names its file. */
const EDIT = /^[^`\n]*`(?<path>[\w./-]+\.ts)`.*\n\n```(?<language>ts|diff)\n(?<code>[^]*?)\n```/gm

function patched(source: string, diff: string): string {
  return diff.split('\n\n').reduce((text, hunk) => {
    const [before, after] = ['+', '-'].map((omitted) =>
      hunk
        .split('\n')
        .flatMap((line) => (line.startsWith(omitted) ? [] : [line.slice(1)]))
        .join('\n'),
    )
    expect(text).toContain(before)
    return text.replace(before, () => after)
  }, source)
}

/** Makes in a starter each edit that first-game.md asks for, and gives the files' paths. */
export async function followFirstGame(folder: string, page: string): Promise<string[]> {
  const edits = [...(await readFile(page, 'utf8')).matchAll(EDIT)].map(({ groups }) => groups!)
  for (const { path, language, code } of edits) {
    const file = join(folder, path)
    await writeFile(file, language === 'ts' ? code : patched(await readFile(file, 'utf8'), code))
  }
  return edits.map(({ path }) => path)
}
