export type LayerTable = object
