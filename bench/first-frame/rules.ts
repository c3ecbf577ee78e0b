// Each engine's game draws a red sprite in the middle of this view, and moves it while the right arrow is held.
export const WIDTH = 640
export const HEIGHT = 360
/** Pixels a second. */
export const SPEED = 300
