import { IntList } from '../../core/collections'
import { flags, timeScale, treeOf } from '../../core/columns'
import { batch } from '../../core/exchange'
import { F32, F64, I32, resize } from '../../target'
import { ACTIVE, EMITTING, ALIVE, OWED, SPEED_SCALE, TABLE_WORDS } from './abi'
import { giveBirth } from './births'
import { emitters } from './emitter'
import { locate, stepEmitter } from './step'

export { particleSprites, writeParticleSprites } from './sprites'

/** A spare emitter keeps columns up to this length, so that short-lived ones allocate nothing. */
const KEPT_WORDS = 2048

/** The emitters of every tree, oldest first. One that is destroyed stays until the next step, with no slot. */
const inUse = new IntList()

export function createEmitter(slot: i32): i32 {
  const emitter = emitters.acquire()
  emitter.slot = slot
  inUse.push(emitter.id)
  return emitter.id
}

export function destroyEmitter(id: i32): void {
  const emitter = emitters.get(id)
  emitter.slot = 0
  if (emitter.particles.length > KEPT_WORDS) emitter.particles = resize(emitter.particles, 0)
  if (emitter.points.length > KEPT_WORDS) emitter.points = resize(emitter.points, 0)
}

/** Steps a tree's emitters. Leaves in `batch` those that have just finished, and returns their number. */
export function stepEmitters(tree: i32, dt: f64, runBit: i32): i32 {
  batch.length = 0
  let kept = 0
  for (let i = 0; i < inUse.length; i++) {
    const emitter = emitters.get(inUse.data[i])
    const slot = emitter.slot
    const state = emitter.state
    if (slot === 0) emitters.release(emitter.id)
    else inUse.data[kept++] = emitter.id
    if (treeOf[slot] !== tree || state[EMITTING] + state[ACTIVE] + state[OWED] === 0.0) continue
    stepEmitter(emitter, flags[slot] & runBit ? dt * timeScale[slot] * state[SPEED_SCALE] : 0.0)
    if (state[ACTIVE] === 0.0 || state[EMITTING] + state[ALIVE] > 0.0) continue
    state[ACTIVE] = 0.0
    batch.push(emitter.id)
  }
  inUse.length = kept
  return batch.length
}

export function burst(id: i32, count: i32): void {
  const emitter = emitters.get(id)
  locate(emitter)
  for (let i = 0; i < count; i++) giveBirth(emitter, 0.0)
}

// An emitter's columns, each with room for at least `length` words.

export function emitterState(id: i32): F64 {
  return emitters.get(id).state
}

export function emitterParticles(id: i32, length: i32): F64 {
  const emitter = emitters.get(id)
  if (emitter.particles.length < length) emitter.particles = resize(emitter.particles, length)
  return emitter.particles
}

export function emitterCurves(id: i32, length: i32): F32 {
  const emitter = emitters.get(id)
  if (emitter.curves.length < length) emitter.curves = resize(emitter.curves, length)
  return emitter.curves
}

export function emitterPoints(id: i32, length: i32): F32 {
  const emitter = emitters.get(id)
  if (emitter.points.length < length) emitter.points = resize(emitter.points, length)
  return emitter.points
}

export function emitterRamps(id: i32): I32 {
  const emitter = emitters.get(id)
  if (emitter.ramps.length === 0) emitter.ramps = resize(emitter.ramps, TABLE_WORDS * 2)
  return emitter.ramps
}
