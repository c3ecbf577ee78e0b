export type { PropertyDeclaration, PropertyKind, PropertyTable } from './declaration.ts'
export { type DeclareOptions, declareProperties } from './declare.ts'
export { declareResource, type ResourceDeclaration } from './resources.ts'
export { checkProperty, type UniformVector } from './values.ts'
