// The part of a pose that changes only when a mesh moves against its skeleton.
import * as columns from '../../core/columns'
import { F64, newF64, toInt } from '../../target'
import * as arenas from '../keyframes/arenas'
import { BONE_CENTER, BONE_HALF, BONE_HOLD, BONE_ROW, REST_BOX, REST_UNDO, REST_WORDS } from './abi'
import { SKIN_BIND, SKIN_BONE_COUNT, SKIN_RESTS, SKIN_ROWS, SKIN_SKELETON } from './abi'

/** Less than this is rounding, from a character that moves as a whole. */
const LEAST_CHANGE = 1e-7

const bind: F64 = newF64(6)

/** Makes a skin's rows again if `inverse(skeleton) * mesh` has changed. Returns whether it had. */
export function refreshBind(skin: i32, mesh: i32): bool {
  const reals = arenas.reals
  const axes = columns.axes
  const origin = columns.origin
  const skeleton = toInt(reals[skin + SKIN_SKELETON])
  const a = axes[skeleton * 4]
  const b = axes[skeleton * 4 + 1]
  const c = axes[skeleton * 4 + 2]
  const d = axes[skeleton * 4 + 3]
  // A skeleton with no area draws its vertices together.
  const shrink = a * d === b * c ? 0.0 : 1.0 / (a * d - b * c)
  const words = bind
  let change = 0.0
  for (let i = 0; i < 6; i += 2) {
    const x = i < 4 ? axes[mesh * 4 + i] : origin[mesh * 2] - origin[skeleton * 2]
    const y = i < 4 ? axes[mesh * 4 + i + 1] : origin[mesh * 2 + 1] - origin[skeleton * 2 + 1]
    const alongX = (d * x - c * y) * shrink
    const alongY = (a * y - b * x) * shrink
    words[i] = alongX
    words[i + 1] = alongY
    change += Math.abs(alongX - reals[skin + SKIN_BIND + i]) + Math.abs(alongY - reals[skin + SKIN_BIND + i + 1])
  }
  if (change < LEAST_CHANGE) return false
  for (let i = 0; i < 6; i++) reals[skin + SKIN_BIND + i] = words[i]
  for (let bone = 0; bone < toInt(reals[skin + SKIN_BONE_COUNT]); bone++) {
    writeRow(toInt(reals[skin + SKIN_ROWS]) + bone * BONE_ROW, skin + SKIN_RESTS + bone * REST_WORDS)
  }
  return true
}

function writeRow(row: i32, rest: i32): void {
  const reals = arenas.reals
  const rows = arenas.floats
  const hold = row + BONE_HOLD
  const halfWidth = (reals[rest + REST_BOX + 2] - reals[rest + REST_BOX]) * 0.5
  const halfHeight = (reals[rest + REST_BOX + 3] - reals[rest + REST_BOX + 1]) * 0.5
  const centerX = reals[rest + REST_BOX] + halfWidth
  const centerY = reals[rest + REST_BOX + 1] + halfHeight
  rows[row + BONE_HALF] = halfWidth
  rows[row + BONE_HALF + 1] = halfHeight
  // Once for the x of each vector, and once for the y.
  for (let lane = 0; lane < 2; lane++) {
    const undo = rest + REST_UNDO + lane
    const alongX = reals[undo] * bind[0] + reals[undo + 2] * bind[1]
    const alongY = reals[undo] * bind[2] + reals[undo + 2] * bind[3]
    const shift = reals[undo] * bind[4] + reals[undo + 2] * bind[5] + reals[undo + 4]
    rows[hold + lane] = alongX
    rows[hold + lane + 2] = alongY
    rows[hold + lane + 4] = shift
    rows[row + BONE_CENTER + lane] = alongX * centerX + alongY * centerY + shift
  }
}
