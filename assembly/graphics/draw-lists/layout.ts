// How a draw list refers to its instances.

/** Changes are uploaded in pages of 256 instances. */
export const PAGE_SHIFT = 8

// A placement: where a node stands in a draw list. It holds what the busiest loops need, so that they read no other row.
/** The node has instances, and the first is the word shifted right by FIRST_SHIFT. */
export const PLACED = 1 << 0
/** It has exactly one. */
export const SINGLE = 1 << 1
/** That one is a textured quad in no scope, so nothing but the GPU ever reads it. */
export const PLAIN = 1 << 2
export const FIRST_SHIFT = 3
export const KIND_BITS = (1 << FIRST_SHIFT) - 1

/** Outside the window, or no member of the layer. */
export const OUTSIDE = 0
/** Inside the window, and waiting for instances. */
export const ENTERING = 1 << FIRST_SHIFT
