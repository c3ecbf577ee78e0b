import { Camera2D, type Texture, TileMapLayer, TileSet, v } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import type { Setting, Trial } from '../../workload.ts'

const TILE = 32
/** A run is one lap, so it includes every chunk that comes into view and leaves it. */
const FRAMES_PER_LAP = 60

function makeLayer(texture: Texture): TileMapLayer {
  const tileSet = new TileSet({ tileSize: TILE })
  for (const modulate of [0x448844, 0x66aa44, 0xccbb77, 0x4477cc]) tileSet.addTile(texture, { modulate })
  return new TileMapLayer({ tileSet })
}

/** Lays the same pattern around the origin at any size. */
function lay(layer: TileMapLayer, side: number): void {
  const { tiles } = layer.tileSet!
  for (let y = -side / 2; y < side / 2; y++) {
    for (let x = -side / 2; x < side / 2; x++) layer.setCell({ x, y }, tiles[(x ^ (y >> 1)) & 3])
  }
}

/** The view circles within the 64 x 64 cells that every map has. */
export async function pan(setting: Setting, side: number): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const layer = scene.add(makeLayer(texture))
  const camera = scene.add(new Camera2D())
  lay(layer, side)
  return {
    run() {
      for (let frame = 0; frame < FRAMES_PER_LAP; frame++) {
        camera.position = v(360, 0).rotated((frame / FRAMES_PER_LAP) * 2 * Math.PI)
        step()
      }
    },
    state: () => [camera.x, camera.y, layer.getCell(layer.localToMap(camera.position))!.id],
  }
}

export async function fill(setting: Setting, side: number): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const layer = scene.add(makeLayer(texture))
  return {
    prepare: () => layer.clearCells(),
    run() {
      lay(layer, side)
      step()
    },
    state: () => [layer.getUsedRect().width, layer.getCell(v(7, 9))!.id],
  }
}
