import { existsSync, readdirSync } from 'node:fs'
import { createGame, type Node, TileMapLayer } from 'ironbark'
import { tiled, tiledMap } from 'ironbark/tiled'
import { expect, onTestFinished, test, vi } from 'vitest'

const assetRoot = new URL('../../../../shared/samples/tiled/', import.meta.url)
const cellsOf = (map: Node) => {
  const layer = map.children.find((node) => node instanceof TileMapLayer)!
  return layer.getUsedCells().map((cell) => [cell.x, cell.y, layer.getCell(cell)!.id])
}

test('maps that Tiled itself saved load, and agree in every encoding', async ({ skip }) => {
  if (!existsSync(assetRoot)) skip('The sample maps are not beside the checkout.')
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const game = await createGame({ assetRoot, modules: [tiled()] })
  onTestFinished(() => (game.destroy(), warn.mockRestore()))
  const maps = new Map<string, Node>()
  const refused: string[] = []
  for (const path of readdirSync(assetRoot, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.tmx'),
  )) {
    await game.tree.assets.load(tiledMap(path)).then(
      (scene) => maps.set(path, game.scene.add(scene.instantiate())),
      (error) => refused.push(error.message),
    )
  }
  game.step()
  expect(refused).toEqual([expect.stringMatching(/tiled_oblique.tmx:2.*orientation.*oblique/)])
  const expected = cellsOf(maps.get('tiled_csv.tmx')!)
  expect(expected.length).toBeGreaterThan(50)
  expect(cellsOf(maps.get('tiled_xml.tmx')!)).toHaveLength(70)
  for (const form of ['base64', 'base64_gzip', 'base64_zlib', 'base64_zstandard', 'base64_external']) {
    expect(cellsOf(maps.get(`tiled_${form}.tmx`)!), form).toEqual(expected)
  }
}, 30_000)
