import type { Loadable } from '../assets/asset.ts'
import { godotResource, godotScene } from '../godot/index.ts'
import { aseprite } from '../sprites/aseprite.ts'
import { atlas } from '../sprites/texture-packer.ts'
import { bitmapFont } from '../text/bitmap-font.ts'
import { tiledMap } from '../tiled/index.ts'

/**
 * The engine's functions whose first argument is an asset path. Where the file names other files, the entry is the
 * function itself, since only its loader knows which.
 */
export const ASSET_MAKERS: ReadonlyMap<string, ((path: string) => Loadable) | null> = new Map(
  Object.entries({
    tex: null,
    sheet: null,
    json: null,
    sfx: null,
    music: null,
    webFont: null,
    // Its loader needs the game's own classes.
    packedScene: null,
    atlas,
    aseprite,
    bitmapFont,
    godotScene,
    godotResource,
    tiledMap,
  }),
)
