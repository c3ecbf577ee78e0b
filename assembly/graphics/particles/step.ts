import { QUAD_WORDS, REDRAWN } from '../../abi'
import { markDirty, quadStart } from '../../core/columns'
import { matrix } from '../../core/exchange'
import { computeGlobal } from '../../core/transform'
import { toInt } from '../../target'
import { quadRects } from '../draw-lists/quads'
import { ALIVE, BORN, CLOCK, EMITTING, LIFETIME, LOCAL_COORDS, ONE_SHOT, OWED, PREPROCESS, REACH } from './abi'
import { emit, giveBirth } from './births'
import { Emitter } from './emitter'
import { move } from './motion'

const PREPROCESS_STEP = 1.0 / 30.0
/** Covers the rounding of bounds to floats. */
const ROUNDING = 1.0e-6

/** Writes to `matrix` the transform from the node's space to the particles'. */
export function locate(emitter: Emitter): void {
  computeGlobal(emitter.state[LOCAL_COORDS] !== 0.0 ? 0 : emitter.slot)
}

/** Runs `dt` seconds. Even none brings the bounds up to date, since the node may have moved. */
export function stepEmitter(emitter: Emitter, dt: f64): void {
  const state = emitter.state
  locate(emitter)
  for (let owed = toInt(state[OWED]); owed > 0; owed--) giveBirth(emitter, 0.0)
  state[OWED] = 0.0
  if (state[EMITTING] !== 0.0 && state[CLOCK] + state[BORN] + state[ALIVE] === 0.0) preprocess(emitter)
  emit(emitter, dt)
  move(emitter, dt)
  writeBounds(emitter)
}

function preprocess(emitter: Emitter): void {
  const state = emitter.state
  let left = state[PREPROCESS]
  // A stream looks the same in every cycle after its first.
  if (state[ONE_SHOT] === 0.0 && left > state[LIFETIME]) left = state[LIFETIME] + (left % state[LIFETIME])
  for (; left > 0.0; left -= PREPROCESS_STEP) {
    emit(emitter, Math.min(left, PREPROCESS_STEP))
    move(emitter, Math.min(left, PREPROCESS_STEP))
  }
}

/** The node's quad becomes a box, in its own space, around every particle's picture. */
function writeBounds(emitter: Emitter): void {
  const span = emitter.span
  const at = quadStart[emitter.slot] * QUAD_WORDS
  const scale = 1.0 / (matrix[0] * matrix[3] - matrix[1] * matrix[2])
  const x = (span[0] + span[2]) * 0.5 - matrix[4]
  const y = (span[1] + span[3]) * 0.5 - matrix[5]
  const reach = emitter.state[REACH] + (Math.abs(x) + Math.abs(y)) * ROUNDING
  const halfX = (span[2] - span[0]) * 0.5 + reach
  const halfY = (span[3] - span[1]) * 0.5 + reach
  for (let axis = 0; axis < 2; axis++) {
    // This axis's row of the inverse transform.
    const perX = axis === 0 ? matrix[3] * scale : -matrix[1] * scale
    const perY = axis === 0 ? -matrix[2] * scale : matrix[0] * scale
    const half = Math.abs(perX) * halfX + Math.abs(perY) * halfY
    const exists = emitter.state[ALIVE] > 0.0 && half < Infinity
    quadRects[at + axis] = exists ? perX * x + perY * y - half : 0.0
    quadRects[at + axis + 2] = exists ? half * 2.0 : 0.0
  }
  markDirty(emitter.slot, REDRAWN)
}
