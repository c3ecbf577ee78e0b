import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { build } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { sourceAliases } from '../../scripts/aliases.ts'
import { run } from './installed-game.ts'

const FALL = `game.step(60); console.log(Math.round(game.scene.getChild(0).y / 10))`
const scene = (type: string) => `[gd_scene format=3]\n\n[node name="Thing" type="${type}"]\n`

/** Bundles a headless game and runs it. Tells what it printed, and whether it loaded Rapier. */
async function play(files: Record<string, string>) {
  const root = await mkdtemp(join(tmpdir(), 'rapier-'))
  onTestFinished(() => rm(root, { recursive: true }))
  const spy = `const { instantiate } = WebAssembly
    WebAssembly.instantiate = (...args) => (args[0].byteLength > 500_000 && console.log('Rapier'), instantiate(...args))
    import('./dist/main.mjs').then(({ main }) => main())`
  for (const [name, text] of Object.entries({ ...files, 'spy.mjs': spy })) await writeFile(join(root, name), text)
  await build({
    root,
    configFile: false,
    logLevel: 'error',
    resolve: { alias: sourceAliases },
    ssr: { noExternal: true },
    build: {
      ssr: 'main.ts',
      rolldownOptions: { output: { entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs' } },
    },
  })
  return (await run(root, process.execPath, 'spy.mjs')).trim().split('\n')
}

test('a game of characters, areas and rays loads no Rapier', async () => {
  const main = `import { createGame } from 'ironbark'
    import { Area2D, CharacterBody2D, physics, RayCast2D } from 'ironbark/physics'
    export async function main() {
      const game = await createGame({ modules: [physics()] })
      for (const type of [CharacterBody2D, Area2D, RayCast2D]) game.scene.add(new type({ y: 10 }))
      ${FALL}
    }`
  expect(await play({ 'main.ts': main })).toEqual(['1'])
})

test('a rigid body that comes in a later chunk falls from its first step', async () => {
  const level = `import { RigidBody2D } from 'ironbark/physics'\nexport const crate = () => new RigidBody2D()`
  const main = `import { createGame } from 'ironbark'
    import { physics } from 'ironbark/physics'
    export async function main() {
      const game = await createGame({ modules: [physics()] })
      game.scene.add((await import('./level.ts')).crate())
      ${FALL}
    }`
  expect(await play({ 'main.ts': main, 'level.ts': level })).toEqual(['Rapier', '49'])
})

test("Godot's scenes load it only when one has a rigid body", async () => {
  const main = `import { createGame } from 'ironbark'
    import { godot, godotScene } from 'ironbark/godot'
    import { physics } from 'ironbark/physics'
    export async function main() {
      for (const file of ['hero.tscn', 'crate.tscn']) {
        const game = await createGame({ modules: [physics(), godot()] })
        game.scene.add((await game.tree.assets.load(godotScene(new URL('../' + file, import.meta.url)))).instantiate())
        ${FALL}
        game.destroy()
      }
    }`
  const files = { 'main.ts': main, 'hero.tscn': scene('CharacterBody2D'), 'crate.tscn': scene('RigidBody2D') }
  expect(await play(files)).toEqual(['0', 'Rapier', '48'])
})
