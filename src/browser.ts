// The `ironbark/browser` entry point.
export { type BrowserGameOptions, startGame } from './platform/browser/start-game.ts'
