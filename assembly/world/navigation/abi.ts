// What the kernel and the facade agree on for grids.
//
// Cells of every shape lie on one lattice, row after row, inside a solid border. A step has one of eight directions,
// clockwise from +x, so the odd ones are diagonal. Hexagons use the six that are not along x = y.

export const DIRECTIONS = 8
/** Sets of directions, a bit for each. */
export const STRAIGHT_STEPS = 0x55
export const HEXAGON_STEPS = 0xdd

/** The root of 2 to 26 bits. Sums of it are exact, so ways of one length tie exactly, which searches rely on. */
export const DIAGONAL_LENGTH = 94906266.0 / 67108864.0

// A grid has two tables of the steps that are worth trying from a cell. Each has a row for each direction that may lead
// back, then one for a search's first cell, which has every step that is allowed. A cell's open neighbours pick the column.
export const ROW_LENGTH = 256
export const FIRST_CELL = 8
export const PATH_MOVES = 0
export const FIELD_MOVES = 2304

// What a search or a flood knows of a cell. Its low bits are its row of those tables.
export const DIRECTION_MASK = 7
export const ROW_MASK = 15
export const SETTLED = 16

/** The x and y of a cell's heading, and then for how many steps that holds. */
export const HEADING_WORDS = 3

export function stepX(direction: i32): i32 {
  return ((0x901a >> (direction << 1)) & 3) - 1
}

export function stepY(direction: i32): i32 {
  return ((0x01a9 >> (direction << 1)) & 3) - 1
}

export function opposite(direction: i32): i32 {
  return direction ^ 4
}
