// The kernel's tables of steps, which `abi.ts` describes.
import {
  DIAGONAL_LENGTH,
  DIRECTION_MASK,
  DIRECTIONS,
  FIELD_MOVES,
  FIRST_CELL,
  HEXAGON_STEPS,
  PATH_MOVES,
  ROW_LENGTH,
  STRAIGHT_STEPS,
} from '../../../generated/world/navigation/abi.ts'

export const DIAGONAL_MODES = ['always', 'never', 'atLeastOneWalkable', 'onlyIfNoObstacles'] as const
export const HEURISTICS = ['euclidean', 'manhattan', 'octile', 'chebyshev'] as const

/** When a path may step diagonally, by the two cells that the step passes between. */
export type DiagonalMode = (typeof DIAGONAL_MODES)[number]
/** How a step is measured. A diagonal one is 2 for `'manhattan'`, 1 for `'chebyshev'`, and otherwise the root of 2. */
export type GridHeuristic = (typeof HEURISTICS)[number]

export interface StepRules {
  readonly mode: DiagonalMode
  readonly heuristic: GridHeuristic
}

/** How many of the two cells beside a diagonal step must be open. */
const OPEN_SIDES = { always: 0, atLeastOneWalkable: 1, onlyIfNoObstacles: 2, never: 3 }

const tables = /* @__PURE__ */ new Map<string, Uint8Array>()

const bitOf = (way: number): number => 1 << (way & DIRECTION_MASK)

/** The length of a diagonal step, or of the two that stand for it. */
export function diagonalLength({ mode, heuristic }: StepRules, isHexagonal: boolean): number {
  if (isHexagonal) return 1
  if (mode === 'never' || heuristic === 'manhattan') return 2
  return heuristic === 'chebyshev' ? 1 : DIAGONAL_LENGTH
}

/** `around` is the directions in which a square cell's neighbours are open. */
function allowedSteps(around: number, mode: DiagonalMode): number {
  let steps = around & STRAIGHT_STEPS
  for (let way = 1; way < DIRECTIONS; way += 2) {
    const sides = Math.sign(around & bitOf(way - 1)) + Math.sign(around & bitOf(way + 1))
    if (sides >= OPEN_SIDES[mode]) steps |= around & bitOf(way)
  }
  return steps
}

/**
 * Further steps to leave out on square cells of one weight, where many ways tie. As in jump point search, only the way
 * that takes its diagonal steps first is tried, or with no diagonals the one that goes across first.
 */
function tiedSteps(back: number, around: number, mode: DiagonalMode): number {
  let steps = 0
  for (const side of [1, -1]) {
    if (!(around & bitOf(back + side)) || (mode === 'never' && back % 4 === 0)) continue
    steps |= bitOf(back + 2 * side)
    if (back % 2 === 0 && around & bitOf(back + 2 * side)) steps |= bitOf(back + 3 * side)
  }
  return steps
}

function fill(table: Uint8Array, rules: StepRules, isHexagonal: boolean, isWeighted: boolean): void {
  const { mode } = rules
  const skipsTies = !isWeighted && !isHexagonal && (mode === 'never' || diagonalLength(rules, false) % 1 !== 0)
  for (let around = 0; around < ROW_LENGTH; around++) {
    const allowed = isHexagonal ? around & HEXAGON_STEPS : allowedSteps(around, mode)
    table[FIRST_CELL * ROW_LENGTH + around] = allowed
    for (let back = 0; back < DIRECTIONS; back++) {
      // The cell before reaches its own neighbours at least as cheaply.
      const behind = bitOf(back - 1) | bitOf(back) | bitOf(back + 1)
      table[back * ROW_LENGTH + around] = allowed & ~behind & ~(skipsTies ? tiedSteps(back, around, mode) : 0)
    }
  }
}

/** Both tables. Followers have a size, so a field never cuts a corner. */
export function movesFor(rules: StepRules, isHexagonal: boolean, isWeighted: boolean): Uint8Array {
  const key = [rules.mode, rules.heuristic, isHexagonal, isWeighted].join()
  if (!tables.has(key)) {
    const moves = new Uint8Array(2 * FIELD_MOVES)
    const mode = rules.mode === 'never' ? 'never' : 'onlyIfNoObstacles'
    fill(moves.subarray(PATH_MOVES), rules, isHexagonal, isWeighted)
    fill(moves.subarray(FIELD_MOVES), { mode, heuristic: 'euclidean' }, isHexagonal, isWeighted)
    tables.set(key, moves)
  }
  return tables.get(key)!
}
