export { Game } from './game.ts'
export type { GameOptions } from './options.ts'
