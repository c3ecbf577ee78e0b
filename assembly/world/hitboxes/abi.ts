// A pair, in `hitboxPairs`: a hitbox with a listener, and one that it overlaps.
export const WATCHER_SERIAL = 0
export const OTHER_SERIAL = 1
export const WATCHER_NODE = 2
export const WATCHER_ID = 3
export const OTHER_NODE = 4
export const OTHER_ID = 5
export const PAIR_WORDS = 6
