// The `ironbark/browser` entry point.
export { type BrowserGameOptions, startGame } from './hosts/platform/browser/start-game.ts'
export { reloadImage } from './hosts/platform/browser/reload-image.ts'
export { FilterGroup } from './hosts/render/filter-group.ts'
export { PixiHost } from './hosts/render/pixi-host.ts'
