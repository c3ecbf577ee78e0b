// The layouts that the facade writes into the arenas.

// A segment, in `reals`: the stretch of a curve from one key to the next. A curve's segments lie in order.
export const SEGMENT_START = 0
/** 1 / its duration, or 0 if it holds one value. */
export const SEGMENT_RATE = 1
/** Godot's transition: 1 is linear, more eases in, less eases out, and a negative one does both. */
export const SEGMENT_TRANSITION = 2
/** How many words ahead its easing table lies, or 0 if it has none. */
export const SEGMENT_TABLE = 3
/** For each component, the four coefficients of a cubic in the eased progress, lowest first. */
export const SEGMENT_CUBICS = 4
/** An easing table has an entry for each end of this many equal steps. */
export const EASING_STEPS = 256

// A wire, in `ints`: one curve bound to one target.
/** The segment that was sampled last. */
export const WIRE_SEGMENT = 0
/** The number of components, or ANGULAR for a single one that blends by the short way. */
export const WIRE_SHAPE = 1
export const WIRE_SLOT = 2
/** Where the first component goes: one of the cells below, or else that address in `reals`. */
export const WIRE_CELL = 3
export const WIRE_WORDS = 4
export const ANGULAR = 0

export const POSITION_CELL = 0
export const POSE_CELL = 2
export const ALPHA_CELL = 6
/** The arenas hand out no lower address. */
export const FIRST_ADDRESS = 8

// A clip, in `reals`: a sprite animation as ready quads. Times are in ticks of its `fps`.
export const CLIP_LAST = 0
export const CLIP_LENGTH = 1
export const CLIP_LOOPS = 2
/** For each frame: its duration, then pairs of a word of `quadRects` and a word of `quadStyles`. */
export const CLIP_FRAMES = 3
export const FRAME_WORDS = 9

// A playing sprite's clock, in `reals`.
/** How far into its frame it is. */
export const CLOCK_ELAPSED = 0
export const CLOCK_DURATION = 1
/** Ticks a second. Negative plays backwards. */
export const CLOCK_SPEED = 2
export const CLOCK_WORDS = 3

// A playing sprite's playhead, in `ints`.
/** 0 to pass the sprite over. */
export const PLAYHEAD_SLOT = 0
export const PLAYHEAD_CLIP = 1
export const PLAYHEAD_INDEX = 2
/** Not 0 if the facade turns its frames, one at a time, to tell listeners of each. */
export const PLAYHEAD_HEARD = 3
export const PLAYHEAD_WORDS = 4

// `turnFrame` results.
export const NOT_DUE = 0
export const REACHED_END = 1
export const WENT_ON = 2
export const WENT_ROUND = 3
