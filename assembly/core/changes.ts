// The nodes that a propagation is working on, parents before children. Each stage takes them a chunk at a time, so
// that one stage's rows are still in the cache for the next.
import { BLOCK_SHIFT, REDRAWN, REORDERED, RESTYLED, TURNED } from '../abi'

export const CHUNK = 256
/** The slots that share a mark in `dirtyBlocks`. */
export const BLOCK = 1 << BLOCK_SHIFT

/** An entry is a slot shifted left by this, with its marks in the low bits. */
export const SLOT_SHIFT = 8

/** The marks after which a node's world axes, and those after which its quads, must be taken in again. */
export const NEW_AXES = TURNED | REORDERED
export const NEW_QUADS = RESTYLED | REDRAWN
