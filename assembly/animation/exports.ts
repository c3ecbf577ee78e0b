export { floatArena, intArena, realArena } from './arenas'
export { applyCurves } from './curves'
export { advanceReels, turnFrame } from './reels'
