import type { Vector2Like } from '../math/index.ts'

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
  readonly layers?: LayerTable
}

/** Layers by name, back to front. `world` is where nodes draw by default; if left out, it lies behind all the rest. */
export interface LayerTable {
  readonly [name: string]: LayerOptions
}

type NamesIn<Table> = (keyof Table & string) | NamesInside<Table[keyof Table]>
type NamesInside<Options> = Options extends { readonly layers: infer Table } ? NamesIn<Table> : never

/** The names of a table as keys, for `LayerRegistry` to extend. */
export type LayerNames<Table extends LayerTable> = Record<NamesIn<Table> | 'world', true>

/** A table's own type, but for a message in the place of each name that is in `Taken` or stands twice. */
type Checked<Table, Taken = never> = {
  [Name in keyof Table]: Name extends Taken
    ? `The name ${Name & string} is given to two layers`
    : {
        [Key in keyof Table[Name]]: Key extends 'layers'
          ? Checked<Table[Name][Key], Taken | Name | NamesIn<Omit<Table, Name>>>
          : Key extends keyof LayerOptions
            ? Table[Name][Key]
            : `A layer has no option ${Key & string}`
      }
}

/** Returns the table as it is, and has the compiler check it for doubled names and unknown options. */
export function defineLayers<const Table extends LayerTable>(table: Table & NoInfer<Checked<Table>>): Table {
  return table
}
