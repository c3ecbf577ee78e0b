// When and where particles are born. `matrix` must hold the transform from the node's space to the particles'.
import { roomFor } from '../../core/collections'
import { matrix } from '../../core/exchange'
import { cos, sin } from '../../core/trig'
import { resize, toInt, toReal, wrappingProduct } from '../../target'
import { ACTIVE, AGE, ALIVE, AMOUNT, BORN, CLOCK, EMITTING, EXPLOSIVENESS, GENES, HEADING } from './abi'
import { INITIAL_VELOCITY, LIFE, LIFETIME, LIFETIME_RANDOMNESS, ONE_SHOT, PARTICLE_WORDS, POINTS } from './abi'
import { RANDOMNESS, RING, SEED, SHAPE, SHAPE_A, SHAPE_B, SPREAD, TRAITS, VELOCITY_X, VELOCITY_Y, X, Y } from './abi'
import { chance, Emitter, traitOf } from './emitter'

/** Adds a particle. One that is born part-way through the coming step has a negative age. */
export function giveBirth(emitter: Emitter, age: f64): void {
  const state = emitter.state
  const alive = toInt(state[ALIVE])
  const at = alive * PARTICLE_WORDS
  if (at >= emitter.particles.length) emitter.particles = resize(emitter.particles, roomFor(alive) * PARTICLE_WORDS)
  const genes = (wrappingProduct(toInt(state[SEED]), 0x2c9277b5) + 0x3c6ef35f) | 0
  state[SEED] = toReal(genes)
  state[ALIVE] += 1.0
  state[ACTIVE] = 1.0

  const first = chance(genes, TRAITS)
  const second = chance(genes, TRAITS + 1)
  const a = state[SHAPE_A]
  const b = state[SHAPE_B]
  const shape = toInt(state[SHAPE])
  let x = (first * 2.0 - 1.0) * a
  let y = (second * 2.0 - 1.0) * b
  if (shape === RING) {
    const radius = Math.sqrt(a * a + (b * b - a * a) * first)
    x = cos(second * 2.0 * Math.PI) * radius
    y = sin(second * 2.0 * Math.PI) * radius
  } else if (shape === POINTS) {
    x = emitter.points[toInt(first * a) * 2]
    y = emitter.points[toInt(first * a) * 2 + 1]
  }
  const heading = state[HEADING] + state[SPREAD] * (chance(genes, TRAITS + 2) * 2.0 - 1.0)
  const speed = traitOf(state, emitter.curves, 0, INITIAL_VELOCITY, genes, 0.0)
  const velocityX = cos(heading) * speed
  const velocityY = sin(heading) * speed

  const particles = emitter.particles
  particles[at + X] = matrix[0] * x + matrix[2] * y + matrix[4]
  particles[at + Y] = matrix[1] * x + matrix[3] * y + matrix[5]
  particles[at + VELOCITY_X] = matrix[0] * velocityX + matrix[2] * velocityY
  particles[at + VELOCITY_Y] = matrix[1] * velocityX + matrix[3] * velocityY
  particles[at + AGE] = age
  particles[at + LIFE] = state[LIFETIME] * (1.0 - state[LIFETIME_RANDOMNESS] * chance(genes, TRAITS + 3))
  particles[at + GENES] = toReal(genes)
}

/** Adds the particles that are due in the next `dt` seconds. A cycle lasts one lifetime, and has `amount` births. */
export function emit(emitter: Emitter, dt: f64): void {
  const state = emitter.state
  const lifetime = state[LIFETIME]
  const interval = (lifetime * (1.0 - state[EXPLOSIVENESS])) / state[AMOUNT]
  let clock = state[CLOCK] + dt
  let born = state[BORN]
  while (state[EMITTING] !== 0.0) {
    if (born < state[AMOUNT]) {
      const due = (born + state[RANDOMNESS] * chance(toInt(state[SEED]), TRAITS + 4)) * interval
      if (due >= clock) break
      giveBirth(emitter, clock - due - dt)
      born += 1.0
    } else {
      if (clock < lifetime) break
      if (state[ONE_SHOT] !== 0.0) state[EMITTING] = 0.0
      // The particles of any cycle before the last two would be dead by the end of the step.
      clock -= lifetime
      if (clock > lifetime * 2.0) clock = lifetime + (clock % lifetime)
      born = 0.0
    }
  }
  state[CLOCK] = clock
  state[BORN] = born
}
