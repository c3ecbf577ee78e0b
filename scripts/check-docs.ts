// Type-checks every ```ts block in README.md and docs/*.md, each as a module of its own.
import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { type Block, blocksOf, fileNameOf } from './doc-blocks.ts'

/** Runs tsc on the blocks, and gives its complaints with the pages' own paths and line numbers. */
function typeErrors(blocks: Block[], folder: string): string | undefined {
  blocks.forEach((block, index) => {
    const { line, code } = block
    const name = fileNameOf(block)
    if (name) writeFileSync(join(folder, name), `export * from './block-${index}.mts'`)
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
