// The numbers that characters and the facade agree on.

// What a character has found, as `moveAndSlide` returns it.
export const ON_FLOOR = 1 << 0
export const ON_WALL = 1 << 1
export const ON_CEILING = 1 << 2
export const HAS_HITS = 1 << 3

// Its settings that are on or off.
export const FLOATS = 1 << 0
export const STOPS_ON_SLOPE = 1 << 1
export const KEEPS_SPEED = 1 << 2
export const SLIDES_ON_CEILING = 1 << 3
/** On leaving a platform, it keeps that one's velocity, */
export const KEEPS_PLATFORM_VELOCITY = 1 << 4
/** but for a descent. */
export const DROPS_DESCENT = 1 << 5

// The vectors that `readCharacter` leaves in `argument`.
export const FLOOR_NORMAL = 0
export const WALL_NORMAL = 2
export const REAL_VELOCITY = 4
/** How far its platform takes it in one step. */
export const CARRIED = 6
