// Builds assembly/ twice into src/generated: as wasm in a module of text, and as TypeScript over typed arrays.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import asc from 'assemblyscript/asc'

const root = fileURLToPath(new URL('..', import.meta.url))
const source = join(root, 'assembly')
const output = join(root, 'src', 'generated')
const BANNER = '// Generated from assembly/ by scripts/build-kernel.ts.\n'

async function compileWasm(): Promise<Uint8Array> {
  let binary: Uint8Array | undefined
  const { error } = await asc.main(['--baseDir', root, '--outFile', 'kernel.wasm'], {
    stderr: process.stderr,
    writeFile: (_name, contents) => {
      if (typeof contents !== 'string') binary = contents
    },
  })
  if (!binary) throw new Error('The kernel did not compile.', { cause: error })
  return binary
}

/** Rewrites the few things that AssemblyScript spells its own way. */
function toTypeScript(code: string): string {
  const aliases = ['i32', 'f64', 'bool']
    .filter((name) => new RegExp(`: ${name}\\b`).test(code))
    .map((name) => `type ${name} = ${name === 'bool' ? 'boolean' : 'number'}\n`)
  const body = code
    .replaceAll("from './wasm/", "from './js/")
    .replaceAll(
      /from '(\.[^']*?)(\/target)?'/g,
      (_, path, target) => `from '${path}${target ? '/target/index' : ''}.ts'`,
    )
    .replaceAll(/^import \{[^}]*\}/gm, (names) => names.replaceAll(/\b(F64|F32|I32|U8)\b/g, 'type $1'))
    .replaceAll(/inline\.always\((.*?\))\)/g, '$1')
    .replaceAll(/@inline\s+/g, '')
  return aliases.join('') + body
}

function listFiles(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => join(folder, name))
}

const files = new Map<string, string>()
// Hex, unlike base64, keeps repeated byte sequences alike, and so gzips a seventh smaller.
const wasm = Buffer.from(await compileWasm()).toString('hex')
files.set(join(output, 'wasm.ts'), `export const WASM_HEX: string = '${wasm}'\n`)
for (const path of listFiles(source)) {
  if (path.startsWith(join(source, 'target', 'wasm'))) continue
  files.set(join(output, relative(source, path)), toTypeScript(readFileSync(path, 'utf8')))
}

// Files are replaced in place, so that a running dev server never finds the folder empty.
for (const [path, code] of files) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, BANNER + code)
}
for (const path of listFiles(output)) if (!files.has(path)) rmSync(path)
