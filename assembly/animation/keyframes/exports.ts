export { floatArena, intArena, realArena } from './arenas'
export { applyCurves } from './curves'
export { advanceSprites, turnFrame } from './sprites'
