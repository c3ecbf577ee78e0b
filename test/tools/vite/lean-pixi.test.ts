// The plugin rewrites three of PixiJS's files. When a new version changes them, games still work, but download more.
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { type ESTree, parseAst } from 'vite'
import { expect, test } from 'vitest'
import { lazyColorParserPlugin, leanPixiPlugin } from '../../../src/tools/vite/lean-pixi.ts'

const UPDATE = 'PixiJS has changed: update src/tools/vite/lean-pixi.ts'
const inPixi = (path: string) => fileURLToPath(new URL(`../../../node_modules/pixi.js/lib/${path}`, import.meta.url))
const plugin = leanPixiPlugin()

test('the lean index has all the exports of the real one, and nothing else', async () => {
  const statements = (code: string) => parseAst(code).body.map((node: ESTree.Node) => code.slice(node.start, node.end))
  const { code } = await plugin.load.handler(`${inPixi('index.mjs')}?exports-only`)
  const real = statements(readFileSync(inPixi('index.mjs'), 'utf8')).filter((line) => /^export .* from /s.test(line))
  expect(real.length, UPDATE).toBeGreaterThan(100)
  expect(statements(code), UPDATE).toEqual(real)
})

test('the base renderer is left with no use for Container', () => {
  const path = inPixi('rendering/renderers/shared/system/AbstractRenderer.mjs')
  const source = readFileSync(path, 'utf8')
  const usesContainer = (code: string) => /\bContainer\b/.test(code.replace(/^import .*|\/\*[^]*?\*\//gm, ''))
  expect(path, UPDATE).toMatch(plugin.transform.filter.id)
  expect([source, plugin.transform.handler(source).code].map(usesContainer), UPDATE).toEqual([true, false])
})

test('Color is left with no import of its parser', () => {
  const path = inPixi('color/Color.mjs')
  const source = readFileSync(path, 'utf8')
  const { filter, handler } = lazyColorParserPlugin().transform
  expect(path, UPDATE).toMatch(filter.id)
  expect(
    [source, handler(source, path).code].map((code) => /^import /m.test(code)),
    UPDATE,
  ).toEqual([true, false])
})
