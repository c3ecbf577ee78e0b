export type { ModuleLevel } from './levels.ts'
export type { Module, ModuleContext, PlatformName } from './module.ts'
export { Autoloads, NodeClasses, Registry } from './registry.ts'
