import { expect, test } from 'vitest'
import { project } from './project.ts'

const FILES = {
  'main.ts': `import { modules } from 'ironbark/modules'; console.log(modules)`,
  'modules/cheats/index.ts': `console.log('cheats-loaded'); export default { name: 'cheats' }`,
  "modules/it's $1/index.js": `export default { name: 'odd-folder' }`,
  'modules/README.md': 'Not a module.',
}

test('each folder is a module, and one that is switched off leaves no byte', async () => {
  const all = await (await project(FILES)).build()
  expect(Object.values(all).join()).toMatch(/cheats-loaded.*odd-folder/s)

  const { 'modules/cheats/index.ts': _, ...others } = FILES
  const switchedOff = await (await project(FILES, { modules: { cheats: false } })).build()
  expect(switchedOff).toEqual(await (await project(others)).build())
})

test('a misspelt switch, a folder with no index and an index with no default export are errors', async () => {
  const build = async (...args: Parameters<typeof project>) => (await project(...args)).build()
  await expect(build(FILES, { modules: { cheets: false } })).rejects.toThrow('Did you mean "cheats"?')
  await expect(build({ ...FILES, 'modules/shop/shop.ts': '' })).rejects.toThrow('modules/shop has no index.ts')
  await expect(build({ ...FILES, 'modules/shop/index.ts': 'export {}' })).rejects.toThrow(/"default".*shop/)
})

test('the dev server finds a folder that is added while it runs', async () => {
  const game = await project(FILES)
  const get = await game.serve()
  const [registration] = (await get('main.ts')).match(/@id\/[^"]+/)!
  expect(await get(registration)).not.toContain('shop')
  await game.write({ 'modules/shop/index.ts': `export default { name: 'shop' }` })
  await expect.poll(() => get(registration), { timeout: 5000 }).toContain('/modules/shop/index.ts')
})
