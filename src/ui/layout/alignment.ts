// Where something goes when there is more room than it needs, or less.

export const GROW_DIRECTIONS = ['end', 'both', 'begin'] as const
export const ALIGNMENTS = ['begin', 'center', 'end'] as const
export const CELL_ALIGNMENTS = ['begin', 'center', 'end', 'fill'] as const

/** Which way a control grows when its anchors and offsets leave it too little room. */
export type GrowDirection = (typeof GROW_DIRECTIONS)[number]
/** Where something lies in a larger space. */
export type Alignment = (typeof ALIGNMENTS)[number]
/** How a control lies in the cell that a container gives it. */
export type CellAlignment = (typeof CELL_ALIGNMENTS)[number]

/** The share of the spare room that goes before something. */
export const shareBefore = (alignment: Alignment): number => ALIGNMENTS.indexOf(alignment) / 2
/** The share of a growth that goes left or up. */
export const growthBefore = (direction: GrowDirection): number => GROW_DIRECTIONS.indexOf(direction) / 2
