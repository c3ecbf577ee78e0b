export type { Module, ModuleContext, ModuleLevel, PlatformName } from './module.ts'
export { Autoloads, NodeClasses, Registry } from './registry.ts'
