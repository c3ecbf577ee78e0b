// A skin is a range of the arena of reals: these words, and then a rest for each bone.
export const SKIN_MESH = 0
export const SKIN_SKELETON = 1
export const SKIN_BONE_COUNT = 2
/** An address in the arena of floats, of a row for each bone and then a result for each. */
export const SKIN_ROWS = 3
/** Left, top, right and bottom of the vertices that no bone moves. */
export const SKIN_STILL_BOX = 4
/** From the mesh's space to the skeleton's, as the rows were made for it: a, b, c, d, tx, ty. NaN has them made again. */
export const SKIN_BIND = 8
export const SKIN_RESTS = 14

// A row is what each frame reads, and is kept small. The kernel works it out from the rest, but for the slot.
export const BONE_SLOT = 0
/** From the mesh's space to the bone's, at rest: a, b, c, d, tx, ty. */
export const BONE_HOLD = 1
/** The centre of the rest's box, in the bone's space. */
export const BONE_CENTER = 7
/** Half that box's width and height, in the mesh's space. */
export const BONE_HALF = 9
export const BONE_ROW = 11

/** From the skeleton's space to the bone's, at rest: a, b, c, d, tx, ty. */
export const REST_UNDO = 0
/** Left, top, right and bottom of the vertices that the bone moves, in the mesh's space at rest. */
export const REST_BOX = 6
export const REST_WORDS = 10

/** A result is what a bone did to a vertex when it was last drawn, in the mesh's space: a, b, c, d, tx, ty. */
export const RESULT_WORDS = 6

// What all the bones of one skin are posed against.
/** From the world's axes to the mesh's: a, b, c, d. */
export const SPACE_BACK = 0
/** The mesh's world origin. */
export const SPACE_ORIGIN = 4
/** Left, top, right and bottom of the mesh so far. */
export const SPACE_BOX = 6
export const SPACE_WORDS = 10
