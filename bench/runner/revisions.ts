// Builds today's workloads on the engines of other git revisions.
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { Alias } from 'vite'
import { aliasesIn } from '../../scripts/aliases.ts'
import type { Contender } from '../workload.ts'
import type { Selected } from './selection.ts'

const RELEASES = new Map([['0.1.0', '14a903d']])
const ENGINE_FILES = ['src', 'assembly', 'scripts', 'asconfig.json', 'package.json', 'tsconfig.json']
const ROOT = new URL('../../', import.meta.url)
/** Inside the project, so that a revision finds its packages in today's node_modules. */
const CACHE = new URL('.cache/bench/', ROOT)

function commitOf(revision: string): string {
  const name = `${RELEASES.get(revision) ?? revision}^{commit}`
  const { status, stdout } = spawnSync('git', ['rev-parse', '--verify', '--end-of-options', name], {
    cwd: ROOT,
    encoding: 'utf8',
  })
  if (status === 0) return stdout.trim()
  throw new Error(`This clone has no revision "${revision}". Fetch its history, or name other contenders with --only.`)
}

/** The folder of a revision's engine, with its kernel built. */
function checkOut(revision: string): URL {
  const commit = commitOf(revision)
  const folder = new URL(`${commit}/`, CACHE)
  if (existsSync(folder)) return folder
  console.log(`Building the engine of ${revision}.`)
  mkdirSync(CACHE, { recursive: true })
  // It gets its name last, so that an interrupted build is never taken for a whole one.
  const cwd = mkdtempSync(fileURLToPath(new URL('partial-', CACHE)))
  try {
    const input = execFileSync('git', ['archive', commit, ...ENGINE_FILES], { cwd: ROOT, maxBuffer: Infinity })
    execFileSync('tar', ['-xf', '-'], { cwd, input })
    execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build-kernel.ts'], { cwd })
    renameSync(cwd, folder)
  } finally {
    rmSync(cwd, { recursive: true, force: true })
  }
  return folder
}

/** `withSite` or `withProgram`. */
type WithBuild = (use: (address: string) => Promise<void>, options?: { engine?: Alias[] }) => Promise<void>

/** Makes a build for today's engine, and one for each revision in the selection, which last while `use` runs. */
export function withEngines(
  withBuild: WithBuild,
  selection: Selected[],
  use: (addressFor: (contender?: Contender) => string) => Promise<void>,
): Promise<void> {
  const revisions = selection.flatMap(({ contenders }) => contenders).filter(({ role }) => role === 'revision')
  const addresses = new Map<string | undefined, string>()
  function buildRest(): Promise<void> {
    const next = revisions.find(({ id }) => !addresses.has(id))
    if (!next) return withBuild((today) => use((contender) => addresses.get(contender?.id) ?? today))
    const engine = aliasesIn(checkOut(next.id))
    return withBuild(
      (address) => {
        addresses.set(next.id, address)
        return buildRest()
      },
      { engine },
    )
  }
  return buildRest()
}
