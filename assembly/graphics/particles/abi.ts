// The numbers that the kernel and the facade agree on for particles.

// Traits: each particle draws its own value of these from a range, and a curve may scale that over its life.
export const INITIAL_VELOCITY = 0
export const INITIAL_ANGLE = 1
export const ANGULAR_VELOCITY = 2
export const SCALE_AMOUNT = 3
export const DAMPING = 4
export const LINEAR_ACCEL = 5
export const RADIAL_ACCEL = 6
export const TANGENTIAL_ACCEL = 7
export const ORBIT_VELOCITY = 8
export const TRAITS = 9

// An emitter's settings: the least and the most of each trait, then these.
export const AMOUNT = 18
export const LIFETIME = 19
export const LIFETIME_RANDOMNESS = 20
export const ONE_SHOT = 21
export const EXPLOSIVENESS = 22
export const RANDOMNESS = 23
export const PREPROCESS = 24
export const SPEED_SCALE = 25
export const LOCAL_COORDS = 26
export const ALIGN_Y = 27
export const HEADING = 28
export const SPREAD = 29
export const GRAVITY_X = 30
export const GRAVITY_Y = 31
export const SHAPE = 32
/** A rectangle's half size, a ring's inner and outer radius, or the number of points. */
export const SHAPE_A = 33
export const SHAPE_B = 34
/** How far a particle's picture can reach from its position. */
export const REACH = 35
/** A bit for each trait that has a curve. */
export const CURVED = 36
export const COLOR = 37
/** Which of AGE_RAMP and BIRTH_RAMP the emitter has. */
export const RAMPED = 38
export const SETTINGS_WORDS = 39

export const AGE_RAMP = 1
export const BIRTH_RAMP = 2

export const RECTANGLE = 0
export const RING = 1
export const POINTS = 2

// An emitter's progress follows its settings in the same column.
export const EMITTING = 39
/** Seconds into the cycle. */
export const CLOCK = 40
/** How many of the cycle's particles have been born. */
export const BORN = 41
export const ALIVE = 42
export const SEED = 43
/** Whether `finished` is still to come. */
export const ACTIVE = 44
/** Particles to release at the start of the next step. */
export const OWED = 45
export const STATE_WORDS = 46

// A particle's row.
export const X = 0
export const Y = 1
export const VELOCITY_X = 2
export const VELOCITY_Y = 3
export const AGE = 4
export const LIFE = 5
/** What its traits are hashed from, which is cheaper than storing them. */
export const GENES = 6
export const PARTICLE_WORDS = 7

/** What the GPU gets for a particle: its centre, its two axes, and its colour. */
export const SPRITE_WORDS = 7

/** A curve's table has one more entry than this, and a gradient's too. */
export const TABLE_STEPS = 255
export const TABLE_WORDS = 256
/** The most particles in a cycle, and the most that bursts may bring an emitter to. */
export const MAX_PARTICLES = 1000000
