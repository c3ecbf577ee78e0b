// Where a node stands in a draw list, as one word. It holds what the busiest loops need, so that they read no other row.
import { capacity } from '../columns'
import { I32, newI32, resize } from '../target'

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

/** A word for each slot. A node is in only one layer, so draw lists of different layers can share these. */
export class Placements {
  words: I32 = newI32(0)

  /** Returns `words`, with a row for every slot. */
  fitted(): I32 {
    if (this.words.length < capacity) this.words = resize(this.words, capacity)
    return this.words
  }
}

const shared: Placements[] = []

/** The placements of every layer's first draw list, or second, and so on. */
export function sharedPlacements(index: i32): Placements {
  if (index === shared.length) shared.push(new Placements())
  return shared[index]
}
