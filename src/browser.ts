// The `ironbark/browser` entry point.
export { type BrowserGameOptions, startGame } from './platform/browser/start-game.ts'
export { reloadImage } from './platform/browser/reload-image.ts'
export { FilterGroup } from './render/filter-group.ts'
export { PixiHost } from './render/pixi-host.ts'
