// Type-checks the source. Each example and type test that has a tsconfig.json is a program of its own, since what one
// merges into the engine's registries would bind the others.
import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'

const folders = ['examples', 'test/types'].flatMap((parent) => readdirSync(parent).map((name) => join(parent, name)))
for (const project of ['.', ...folders.filter((folder) => existsSync(join(folder, 'tsconfig.json')))]) {
  const { status } = spawnSync('tsc', ['-p', project], { stdio: 'inherit', shell: true })
  if (status !== 0) process.exitCode = 1
}
