import type { Vector2Like } from '../../core/math/index.ts'
import type { ModuleContext } from '../../core/modules/module.ts'

/** One layer of a table. The layers inside it take its settings unless they give their own. */
export interface LayerOptions {
  /** Whether the camera moves the layer, or its coordinates are the screen's. Default `'world'`. */
  readonly space?: 'world' | 'screen'
  /** How far a layer in world space moves with the camera: 0 not at all, below 1 as if far away. Default 1. */
  readonly parallax?: number | Vector2Like
  /** Whether its nodes are drawn by rising y. Default false. */
  readonly ySort?: boolean
  /** Whether its nodes outlive a scene change. Default false. */
  readonly persistent?: boolean
  /** The layers inside it, back to front. They lie behind the nodes added to this layer itself. */
  readonly layers?: LayerOptionsByName
}

/** Layers by name, back to front. `world` is where nodes draw by default; if left out, it lies behind all the rest. */
export interface LayerOptionsByName {
  readonly [name: string]: LayerOptions
}

/** What starts a table's layers. The table brings it along, so that a game with none downloads none of their code. */
export const START: unique symbol = Symbol('start')

/** What `defineLayers` returns, and the game's `layers` option takes. */
export interface LayerTable {
  /** Starts the `servers` level, and returns what starts the `scene` level. */
  readonly [START]: (context: ModuleContext, table: object) => () => void
}

export type NamesIn<Table> = (keyof Table & string) | NamesInside<Table[keyof Table]>
type NamesInside<Options> = Options extends { readonly layers: infer Table } ? NamesIn<Table> : never

/** The names of a table as keys, for `LayerRegistry` to extend. */
export type LayerNames<Table extends LayerTable> = Record<NamesIn<Table> | 'world', true>
