export const BUGS = 1 << 0
export const HERO = 1 << 1
export const PICKUPS = 1 << 2
export const WEAPONS = 1 << 3
