import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { newGame } from '../../../src/tools/cli/new-game.ts'

async function scratch() {
  const folder = await mkdtemp(join(tmpdir(), 'ironbark-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  return folder
}

test("the folder's name names the game, and only as text", async () => {
  const folder = join(await scratch(), "Zoë's <星> $& game")
  await newGame(folder)
  const read = (path: string) => readFile(join(folder, path), 'utf8')
  expect(await read('index.html')).toContain('<title>Zoë-s-星-game</title>')
  expect(await read('src/options.ts')).toContain("id: 'Zoë-s-星-game'")
  expect(await read('.gitignore')).toContain('node_modules')
  const { name, dependencies } = JSON.parse(await read('package.json'))
  expect(name).toBe('zo-s-game')
  expect(resolve(folder, dependencies.ironbark.slice('file:'.length))).toBe(resolve(import.meta.dirname, '../../..'))
})

test('other files may be there already', async () => {
  const folder = await scratch()
  await writeFile(join(folder, 'ideas.txt'), 'mine')
  await newGame(folder)
  expect(await readdir(folder)).toEqual(expect.arrayContaining(['ideas.txt', 'index.html']))
})

test.for(['test/level.test.ts', 'public'])('if %s is in the way, nothing is written', async (path) => {
  const folder = await scratch()
  await mkdir(dirname(join(folder, path)), { recursive: true })
  await writeFile(join(folder, path), 'mine')
  const before = await readdir(folder, { recursive: true })
  await expect(newGame(folder)).rejects.toThrow(`no room for ${path}`)
  expect(await readdir(folder, { recursive: true })).toEqual(before)
  expect(await readFile(join(folder, path), 'utf8')).toBe('mine')
})
