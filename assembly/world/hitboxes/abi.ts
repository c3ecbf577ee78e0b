// A pair, in `collisionWords`: a hitbox with a listener, and a hitbox, body or tile map that it overlaps.
export const WATCHER_SERIAL = 0
export const OTHER_SERIAL = 1
export const WATCHER_NODE = 2
export const WATCHER_ID = 3
export const OTHER_NODE = 4
/** 0 for a body or a tile map. */
export const OTHER_ID = 5
export const PAIR_WORDS = 6
