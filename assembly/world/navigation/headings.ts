// Frees a flood's ways from the lattice's eight directions. Where two adjacent steps are equally good, so is any mixture
// of them, and a cell takes the mixture that leads straight to the goal, or to the next corner on the way there.
import { F32 } from '../../target'
import { HEADING_WORDS } from './abi'
import { Grid } from './grid'

export function setHeading(headings: F32, cell: i32, x: f64, y: f64, reach: f64): void {
  headings[cell * HEADING_WORDS] = x
  headings[cell * HEADING_WORDS + 1] = y
  headings[cell * HEADING_WORDS + 2] = reach
}

/** For a cell with one best step. */
export function headAlong(grid: Grid, headings: F32, cell: i32, way: i32): void {
  const x = grid.stepsX[way]
  const y = grid.stepsY[way]
  const at = (cell + grid.offsets[way]) * HEADING_WORDS
  const goesOn = headings[at] === x && headings[at + 1] === y
  setHeading(headings, cell, x, y, goesOn ? headings[at + 2] + 1.0 : 1.0)
}

/** For a cell with two best steps, of which `second` is clockwise of `first`. It averages what those two cells aim at. */
export function headBetween(grid: Grid, headings: F32, cell: i32, first: i32, second: i32): void {
  const x1 = grid.stepsX[first]
  const y1 = grid.stepsY[first]
  const x2 = grid.stepsX[second]
  const y2 = grid.stepsY[second]

  // A way is counted in steps: its reach is all of them, and its turn those of the second kind. A neighbour whose own
  // heading is not between the two stands at a corner, and so is itself the aim.
  let at = (cell + grid.offsets[first]) * HEADING_WORDS
  let share = x1 * headings[at + 1] - y1 * headings[at]
  let beyond = share >= 0.0 && headings[at] * y2 >= headings[at + 1] * x2 ? headings[at + 2] : 0.0
  const reach1 = beyond + 1.0
  const turn1 = beyond * share

  at = (cell + grid.offsets[second]) * HEADING_WORDS
  share = x1 * headings[at + 1] - y1 * headings[at]
  beyond = share >= 0.0 && headings[at] * y2 >= headings[at + 1] * x2 ? headings[at + 2] : 0.0
  const reach2 = beyond + 1.0
  const turn2 = beyond * share + 1.0

  const lean = (turn1 + turn2) / (reach1 + reach2)
  const reach = reach1 + (reach2 - reach1) * lean
  const mix = (turn1 + (turn2 - turn1) * lean) / reach
  setHeading(headings, cell, x1 + (x2 - x1) * mix, y1 + (y2 - y1) * mix, reach)
}
