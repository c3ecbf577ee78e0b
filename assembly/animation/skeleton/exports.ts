// Turns bones' world rows into what the vertex shader bends a mesh by, and into the bounds that this gives the mesh.
import { QUAD_WORDS, REDRAWN } from '../../abi'
import { CHUNK, SLOT_SHIFT } from '../../core/changes'
import * as columns from '../../core/columns'
import { refreshLayers } from '../../graphics/draw-lists/layer'
import { quadRects } from '../../graphics/draw-lists/quads'
import { F64, I32, newF64, newI32, poseBones, toInt } from '../../target'
import * as arenas from '../keyframes/arenas'
import { BONE_ROW, SKIN_BONE_COUNT, SKIN_MESH, SKIN_ROWS, SKIN_STILL_BOX } from './abi'
import { SPACE_BACK, SPACE_BOX, SPACE_ORIGIN, SPACE_WORDS } from './abi'
import { refreshBind } from './bind'

const space: F64 = newF64(SPACE_WORDS)
const changes: I32 = newI32(CHUNK)

/**
 * Poses the skins whose addresses are in the arena of ints, from `start` to `end`. Call after the propagation for a
 * draw, and before culling. The draw lists hear of new bounds directly: another propagation would take the meshes from
 * where interpolation has put them.
 */
export function poseSkins(start: i32, end: i32): void {
  for (let at = start; at < end;) {
    let count = 0
    for (; at < end && count < CHUNK; at++) {
      const skin = arenas.ints[at]
      const mesh = toInt(arenas.reals[skin + SKIN_MESH])
      if (poseSkin(skin, mesh)) changes[count++] = (mesh << SLOT_SHIFT) | REDRAWN
    }
    refreshLayers(changes, 0, count)
  }
}

/**
 * A bone's result is `inverse(mesh) * bone * hold`. Origins are subtracted first, so distance costs no digits. Returns
 * whether the pose has changed.
 */
function poseSkin(skin: i32, mesh: i32): bool {
  const reals = arenas.reals
  const axes = columns.axes
  const origin = columns.origin
  const area = axes[mesh * 4] * axes[mesh * 4 + 3] - axes[mesh * 4 + 1] * axes[mesh * 4 + 2]
  if (columns.memberIndex[mesh] < 0 || area === 0.0) return false
  const isRebound = refreshBind(skin, mesh)
  const words = space
  const shrink = 1.0 / area
  words[SPACE_BACK] = axes[mesh * 4 + 3] * shrink
  words[SPACE_BACK + 1] = -axes[mesh * 4 + 1] * shrink
  words[SPACE_BACK + 2] = -axes[mesh * 4 + 2] * shrink
  words[SPACE_BACK + 3] = axes[mesh * 4] * shrink
  words[SPACE_ORIGIN] = origin[mesh * 2]
  words[SPACE_ORIGIN + 1] = origin[mesh * 2 + 1]
  for (let i = 0; i < 4; i++) words[SPACE_BOX + i] = reals[skin + SKIN_STILL_BOX + i]

  const start = toInt(reals[skin + SKIN_ROWS])
  const end = start + toInt(reals[skin + SKIN_BONE_COUNT]) * BONE_ROW
  if (!poseBones(arenas.floats, start, end, axes, origin, words) && !isRebound) return false
  const at = columns.quadStart[mesh] * QUAD_WORDS
  quadRects[at] = words[SPACE_BOX]
  quadRects[at + 1] = words[SPACE_BOX + 1]
  quadRects[at + 2] = words[SPACE_BOX + 2] - words[SPACE_BOX]
  quadRects[at + 3] = words[SPACE_BOX + 3] - words[SPACE_BOX + 1]
  columns.extent[mesh * 2] = columns.UNMEASURED
  return true
}
