// The `ironbark/tiled` entry point: maps from the Tiled editor, as packed scenes.
export { tiled, tiledMap, type TiledMapOptions, type TiledOptions } from './module.ts'
export { tiledData, type TiledData, type TiledShape, type TiledTileSet } from './tiled-data.ts'
