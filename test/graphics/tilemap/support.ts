import { type GameOptions, Texture, TileMapLayer, TileSet, type TileSetOptions } from 'ironbark'
import { setUp } from '../../core/scene/support.ts'
import { Screen } from '../draw-lists/screen.ts'

/** `Screen` tells pictures apart by their width. */
export const picture = (width: number, height = width) => Texture.fromImage({ width, height })

export const ORIENTATIONS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => ({
  flipH: (bits & 1) > 0,
  flipV: (bits & 2) > 0,
  transpose: (bits & 4) > 0,
}))

export async function setUpMap(options: Partial<TileSetOptions> = {}, gameOptions?: GameOptions) {
  const world = await setUp({ viewport: { width: 320, height: 200 }, ...gameOptions })
  const tileSet = new TileSet({ tileSize: 16, ...options })
  const layer = world.scene.add(new TileMapLayer({ tileSet }))
  const screen = new Screen(world.game.tree)
  /** Steps a frame, and returns its quads, back to front, with their centres on the screen. */
  const draw = () => {
    world.game.step()
    return screen.draw().map((quad) => ({ ...quad, center: quad.corners[0].lerp(quad.corners[3], 0.5) }))
  }
  return { ...world, tileSet, layer, screen, draw }
}
