import { startLayers } from './start.ts'
import { readTable } from './read-table.ts'
import { type LayerOptions, type LayerOptionsByName, type LayerTable, type NamesIn, START } from './table.ts'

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

/** Declares a game's layers, back to front. A doubled name or an unknown option fails to compile, and throws. */
export function defineLayers<const Table extends LayerOptionsByName>(
  table: Table & NoInfer<Checked<Table>>,
): Table & LayerTable {
  readTable(table)
  return { ...table, [START]: startLayers }
}
