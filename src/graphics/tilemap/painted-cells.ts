// The terrains that a layer's cells have been painted with, as packed scenes store them. See terrain-mender.ts.
import { invalid } from '../../core/checks.ts'
import { Cells } from './cells.ts'

/** A layer's marks, by cell and not by place, or null until it is painted. */
export const PAINTED: unique symbol = Symbol('painted')

interface MarkHolder {
  [PAINTED]: Cells | null
}

/** x, y and the mark of each cell that has one, by y and then by x. */
export function getPainted(layer: MarkHolder): Int32Array | undefined {
  const marks: number[][] = []
  layer[PAINTED]?.forEach((x, y, mark) => marks.push([x, y, mark]))
  return marks.length > 0 ? Int32Array.from(marks.sort((a, b) => a[1] - b[1] || a[0] - b[0]).flat()) : undefined
}

export function setPainted(layer: MarkHolder, marks: unknown = new Int32Array()): void {
  if (!(marks instanceof Int32Array)) throw invalid('The terrains', 'an Int32Array', marks)
  const cells = (layer[PAINTED] = new Cells())
  for (let i = 0; i < marks.length; i += 3) cells.set(marks[i], marks[i + 1], marks[i + 2])
}
