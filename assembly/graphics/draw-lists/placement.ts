import { capacity } from '../../core/columns'
import { I32, newI32, resize } from '../../target'

/** A placement for each slot. A node is in only one layer, so draw lists of different layers can share these. */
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
