// Writes docs/errors.md from the comments on `ErrorCodes`. With --check, fails if the page is out of date instead.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const PAGE = 'docs/errors.md'
const INTRO = `# Error codes

A misuse throws an \`EngineError\`. Its message names the cause and the remedy, and the refused call has changed nothing. Match on \`error.code\`, which is stable, and never on the message.

`

const entries = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.ts'))
  .flatMap((name) => [
    ...readFileSync(join('src', name), 'utf8').matchAll(/\/\*\*((?:[^*]|\*(?!\/))*)\*\/\s+([A-Z_]+): true/g),
  ])
  .map(([, comment, code]) => `- \`${code}\`: ${comment.replaceAll(/\s*\n\s*\*?/g, '').trim()}\n`)
const page = INTRO + entries.sort().join('')

if (!process.argv.includes('--check')) {
  writeFileSync(PAGE, page)
} else if (readFileSync(PAGE, 'utf8') !== page) {
  console.error(`${PAGE} is out of date. Run: npx tsx scripts/error-docs.ts`)
  process.exitCode = 1
}
