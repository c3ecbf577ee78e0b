export type { LayerName, LayerRegistry } from '../scene/layer-names.ts'
export type { Layer } from './layer.ts'
export type { Layers } from './layers.ts'
export { defineLayers, type LayerNames, type LayerOptions, type LayerTable } from './table.ts'
