import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { afterAll } from 'vitest'
import { blocksOf, fileNameOf } from '../../scripts/doc-blocks.ts'

/** Writes the code of docs/extending.md as the files that it names. Returns their folder, from the checkout. */
export function writeManualCode(): string {
  mkdirSync('.cache', { recursive: true })
  const folder = mkdtempSync('.cache/extending-')
  for (const block of blocksOf('docs/extending.md')) writeFileSync(`${folder}/${fileNameOf(block)!}`, block.code)
  afterAll(() => rmSync(folder, { recursive: true }))
  return folder
}
