import { paintTerrain, rect, type TileMapLayer } from 'ironbark'
import { expect, test } from 'vitest'
import { project, scene } from './support.ts'

const tile = (column: number, ...sides: string[]) =>
  ['0 = 0', '0/terrain_set = 1', '0/terrain = 0', ...sides.map((side) => `0/terrains_peering_bit/${side}_side = 0`)]
    .map((line) => `${column}:0/${line}`)
    .join('\n')

test('terrain sets are read, with their modes, names and probabilities', async () => {
  const { open, warn } = await project({
    'main.tscn': scene(`[ext_resource type="Texture2D" path="res://image.svg" id="1"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("1")
${tile(0, 'right')}
${tile(1, 'left', 'right')}
1:0/0/probability = 0.0
${tile(2, 'left', 'right')}
${tile(3, 'left')}
[sub_resource type="TileSet" id="set"]
terrain_set_0/mode = 0
terrain_set_0/terrain_0/name = "Road"
terrain_set_1/mode = 2
terrain_set_1/terrain_0/name = "Road"
terrain_set_1/terrain_0/color = Color(1, 0, 0, 1)
sources/0 = SubResource("atlas")
[node name="Map" type="TileMapLayer"]
tile_set = SubResource("set")`),
  })
  const layer = (await open()) as TileMapLayer
  expect(layer.tileSet!.terrainSets.map(({ mode }) => mode)).toEqual(['cornersAndSides', 'sides'])
  paintTerrain(layer, rect(0, 0, 5, 1), 'Road 2')
  expect([layer.getUsedCells().map((cell) => layer.getCell(cell)!.id), warn.mock.calls]).toEqual([[0, 2, 2, 2, 3], []])
})
