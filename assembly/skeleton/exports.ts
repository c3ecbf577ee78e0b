// Turns bones' world rows into what the vertex shader bends a mesh by, and into the bounds that this gives the mesh.
import { REDRAWN } from '../abi'
import * as arenas from '../animation/arenas'
import { SLOT_SHIFT } from '../changes'
import * as columns from '../columns'
import { refreshLayers } from '../draw/layer'
import { quadRects } from '../draw/quads'
import { F64, I32, newF64, newI32, poseBones, toInt } from '../target'
import { BONE_ROW, SPACE_BACK, SPACE_BIND, SPACE_BOX, SPACE_ORIGIN, SPACE_WORDS } from './abi'
import { SKIN_BONE_COUNT, SKIN_BONES, SKIN_MESH, SKIN_SKELETON, SKIN_STILL_BOX } from './abi'

const space: F64 = newF64(SPACE_WORDS)
const change: I32 = newI32(1)

/**
 * Call after the propagation for a draw, and before culling. A bone's result is
 * `inverse(mesh) * bone * unrest * inverse(skeleton) * mesh`. Origins are subtracted first, so distance costs no digits.
 */
export function poseSkin(skin: i32): void {
  const reals = arenas.reals
  const axes = columns.axes
  const origin = columns.origin
  const mesh = toInt(reals[skin + SKIN_MESH])
  const skeleton = toInt(reals[skin + SKIN_SKELETON])
  const meshX = origin[mesh * 2]
  const meshY = origin[mesh * 2 + 1]
  const meshA = axes[mesh * 4]
  const meshB = axes[mesh * 4 + 1]
  const meshC = axes[mesh * 4 + 2]
  const meshD = axes[mesh * 4 + 3]
  const skeletonA = axes[skeleton * 4]
  const skeletonB = axes[skeleton * 4 + 1]
  const skeletonC = axes[skeleton * 4 + 2]
  const skeletonD = axes[skeleton * 4 + 3]
  const meshArea = meshA * meshD - meshB * meshC
  const skeletonArea = skeletonA * skeletonD - skeletonB * skeletonC
  if (columns.memberIndex[mesh] < 0 || meshArea === 0.0) return

  // A skeleton with no area draws its vertices together.
  const shrink = skeletonArea === 0.0 ? 0.0 : 1.0 / skeletonArea
  const gapX = meshX - origin[skeleton * 2]
  const gapY = meshY - origin[skeleton * 2 + 1]
  const rows = space
  rows[SPACE_BIND] = (skeletonD * meshA - skeletonC * meshB) * shrink
  rows[SPACE_BIND + 1] = (skeletonA * meshB - skeletonB * meshA) * shrink
  rows[SPACE_BIND + 2] = (skeletonD * meshC - skeletonC * meshD) * shrink
  rows[SPACE_BIND + 3] = (skeletonA * meshD - skeletonB * meshC) * shrink
  rows[SPACE_BIND + 4] = (skeletonD * gapX - skeletonC * gapY) * shrink
  rows[SPACE_BIND + 5] = (skeletonA * gapY - skeletonB * gapX) * shrink
  rows[SPACE_BACK] = meshD / meshArea
  rows[SPACE_BACK + 1] = -meshB / meshArea
  rows[SPACE_BACK + 2] = -meshC / meshArea
  rows[SPACE_BACK + 3] = meshA / meshArea
  rows[SPACE_ORIGIN] = meshX
  rows[SPACE_ORIGIN + 1] = meshY
  for (let i = 0; i < 4; i++) rows[SPACE_BOX + i] = reals[skin + SKIN_STILL_BOX + i]

  const end = skin + SKIN_BONES + toInt(reals[skin + SKIN_BONE_COUNT]) * BONE_ROW
  if (!poseBones(reals, skin + SKIN_BONES, end, axes, origin, rows)) return
  const left = rows[SPACE_BOX]
  const top = rows[SPACE_BOX + 1]
  setBounds(mesh, left, top, rows[SPACE_BOX + 2] - left, rows[SPACE_BOX + 3] - top)
}

/** The draw lists hear of it directly. Another propagation would take the mesh from where interpolation has put it. */
function setBounds(mesh: i32, x: f64, y: f64, width: f64, height: f64): void {
  const at = columns.quadStart[mesh] * 4
  quadRects[at] = x
  quadRects[at + 1] = y
  quadRects[at + 2] = width
  quadRects[at + 3] = height
  columns.extent[mesh * 2] = columns.UNMEASURED
  change[0] = (mesh << SLOT_SHIFT) | REDRAWN
  refreshLayers(change, 0, 1)
}
