// A skin is a range of the arena of reals: these words, and then a row for each bone.
export const SKIN_MESH = 0
export const SKIN_SKELETON = 1
export const SKIN_BONE_COUNT = 2
/** Left, top, right and bottom of the vertices that no bone moves. */
export const SKIN_STILL_BOX = 3
export const SKIN_BONES = 7

export const BONE_SLOT = 0
/** From the skeleton's space to the bone's, at rest: a, b, c, d, tx, ty. */
export const BONE_UNREST = 1
/** Left, top, right and bottom of the vertices that the bone moves, in the mesh's space at rest. */
export const BONE_BOX = 7
/** What the bone did to a vertex when it was last drawn, in the mesh's space: a, b, c, d, tx, ty. */
export const BONE_RESULT = 11
export const BONE_ROW = 17

// What all the bones of one skin are posed against.
/** From the mesh's space to the skeleton's: a, b, c, d, tx, ty. */
export const SPACE_BIND = 0
/** From the world's axes to the mesh's: a, b, c, d. */
export const SPACE_BACK = 6
/** The mesh's world origin. */
export const SPACE_ORIGIN = 10
/** Left, top, right and bottom of the mesh so far. */
export const SPACE_BOX = 12
export const SPACE_WORDS = 16
