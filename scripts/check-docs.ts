// Type-checks every ```ts block in README.md and docs/*.md, each as a module of its own.
import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'

interface Block {
  page: string
  /** The line of the opening fence, counted from 1. */
  line: number
  code: string
}

const FENCED_BLOCK = /^[ \t]*(?<fence>`{3,})(?<language>\w*).*\r?\n(?<code>[^]*?)^[ \t]*\k<fence>/gm

function blocksOf(page: string): Block[] {
  const text = readFileSync(page, 'utf8')
  return [...text.matchAll(FENCED_BLOCK)]
    .filter(({ groups }) => ['ts', 'typescript'].includes(groups!.language))
    .map(({ groups, index }) => ({ page, line: text.slice(0, index).split('\n').length, code: groups!.code }))
}

/** Runs tsc on the blocks, and gives its complaints with the pages' own paths and line numbers. */
function typeErrors(blocks: Block[], folder: string): string | undefined {
  blocks.forEach(({ line, code }, index) => {
    writeFileSync(join(folder, `block-${index}.mts`), '\n'.repeat(line) + code)
  })
  const tsconfig = { extends: `../../tsconfig.json`, include: ['*.mts'] }
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(tsconfig))
  const tsc = ['node_modules/typescript/bin/tsc', '--project', folder, '--pretty', 'false']
  const { status, stdout, stderr } = spawnSync(process.execPath, tsc, { encoding: 'utf8' })
  if (status === 0) return undefined
  const blockFile = new RegExp(String.raw`\S*${basename(folder)}/block-(\d+)\.mts`, 'g')
  return (stdout + stderr).replace(blockFile, (_, index) => blocks[index].page)
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)))
const docs = existsSync('docs') ? readdirSync('docs').filter((name) => name.endsWith('.md')) : []
const blocks = ['README.md', ...docs.map((name) => `docs/${name}`)].flatMap(blocksOf)

// Inside the checkout, so that the blocks find its dependencies.
mkdirSync('.cache', { recursive: true })
const folder = mkdtempSync('.cache/docs-')
try {
  const errors = typeErrors(blocks, folder)
  console.log(errors ?? `${blocks.length} code blocks in the docs type-check.`)
  if (errors !== undefined) process.exitCode = 1
} finally {
  rmSync(folder, { recursive: true })
}
