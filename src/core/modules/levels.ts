export const LEVELS = ['core', 'servers', 'scene'] as const

/** Modules start in three levels: types and formats, then services that do work, then node types and autoloads. */
export type ModuleLevel = (typeof LEVELS)[number]
