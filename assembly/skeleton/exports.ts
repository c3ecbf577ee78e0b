// Turns bones' world rows into what the vertex shader bends a mesh by, and into the bounds that this gives the mesh.
import { REDRAWN } from '../abi'
import * as arenas from '../animation/arenas'
import { SLOT_SHIFT } from '../changes'
import * as columns from '../columns'
import { refreshLayers } from '../draw/layer'
import { quadRects } from '../draw/quads'
import { I32, newI32, toInt } from '../target'
import { BONE_BOX, BONE_RESULT, BONE_ROW, BONE_SLOT, BONE_UNREST } from './abi'
import { SKIN_BONE_COUNT, SKIN_BONES, SKIN_MESH, SKIN_SKELETON, SKIN_STILL_BOX } from './abi'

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

  // From the mesh's space to the skeleton's. A skeleton with no area draws its vertices together.
  const shrink = skeletonArea === 0.0 ? 0.0 : 1.0 / skeletonArea
  const gapX = meshX - origin[skeleton * 2]
  const gapY = meshY - origin[skeleton * 2 + 1]
  const bindA = (skeletonD * meshA - skeletonC * meshB) * shrink
  const bindB = (skeletonA * meshB - skeletonB * meshA) * shrink
  const bindC = (skeletonD * meshC - skeletonC * meshD) * shrink
  const bindD = (skeletonA * meshD - skeletonB * meshC) * shrink
  const bindX = (skeletonD * gapX - skeletonC * gapY) * shrink
  const bindY = (skeletonA * gapY - skeletonB * gapX) * shrink
  // From the world's axes to the mesh's.
  const backA = meshD / meshArea
  const backB = -meshB / meshArea
  const backC = -meshC / meshArea
  const backD = meshA / meshArea

  let left = reals[skin + SKIN_STILL_BOX]
  let top = reals[skin + SKIN_STILL_BOX + 1]
  let right = reals[skin + SKIN_STILL_BOX + 2]
  let bottom = reals[skin + SKIN_STILL_BOX + 3]
  let drift = 0.0
  const end = skin + SKIN_BONES + toInt(reals[skin + SKIN_BONE_COUNT]) * BONE_ROW
  for (let row = skin + SKIN_BONES; row < end; row += BONE_ROW) {
    const bone = toInt(reals[row + BONE_SLOT])
    const boneX = origin[bone * 2] - meshX
    const boneY = origin[bone * 2 + 1] - meshY
    const boneA = axes[bone * 4]
    const boneB = axes[bone * 4 + 1]
    const boneC = axes[bone * 4 + 2]
    const boneD = axes[bone * 4 + 3]
    const poseA = backA * boneA + backC * boneB
    const poseB = backB * boneA + backD * boneB
    const poseC = backA * boneC + backC * boneD
    const poseD = backB * boneC + backD * boneD

    const unrestA = reals[row + BONE_UNREST]
    const unrestB = reals[row + BONE_UNREST + 1]
    const unrestC = reals[row + BONE_UNREST + 2]
    const unrestD = reals[row + BONE_UNREST + 3]
    const holdA = unrestA * bindA + unrestC * bindB
    const holdB = unrestB * bindA + unrestD * bindB
    const holdC = unrestA * bindC + unrestC * bindD
    const holdD = unrestB * bindC + unrestD * bindD
    const holdX = unrestA * bindX + unrestC * bindY + reals[row + BONE_UNREST + 4]
    const holdY = unrestB * bindX + unrestD * bindY + reals[row + BONE_UNREST + 5]

    const a = poseA * holdA + poseC * holdB
    const b = poseB * holdA + poseD * holdB
    const c = poseA * holdC + poseC * holdD
    const d = poseB * holdC + poseD * holdD
    const x = poseA * holdX + poseC * holdY + (backA * boneX + backC * boneY)
    const y = poseB * holdX + poseD * holdY + (backB * boneX + backD * boneY)
    const result = row + BONE_RESULT
    if (drift === 0.0) {
      drift = Math.abs(a - reals[result]) + Math.abs(b - reals[result + 1]) + Math.abs(c - reals[result + 2])
      drift += Math.abs(d - reals[result + 3]) + Math.abs(x - reals[result + 4]) + Math.abs(y - reals[result + 5])
    }
    reals[result] = a
    reals[result + 1] = b
    reals[result + 2] = c
    reals[result + 3] = d
    reals[result + 4] = x
    reals[result + 5] = y

    // A vertex is a weighted mean of points in its bones' boxes, so it lies in the box around them all.
    const halfWidth = (reals[row + BONE_BOX + 2] - reals[row + BONE_BOX]) * 0.5
    const halfHeight = (reals[row + BONE_BOX + 3] - reals[row + BONE_BOX + 1]) * 0.5
    const restX = reals[row + BONE_BOX] + halfWidth
    const restY = reals[row + BONE_BOX + 1] + halfHeight
    const centerX = a * restX + c * restY + x
    const centerY = b * restX + d * restY + y
    const reachX = Math.abs(a) * halfWidth + Math.abs(c) * halfHeight
    const reachY = Math.abs(b) * halfWidth + Math.abs(d) * halfHeight
    if (centerX - reachX < left) left = centerX - reachX
    if (centerX + reachX > right) right = centerX + reachX
    if (centerY - reachY < top) top = centerY - reachY
    if (centerY + reachY > bottom) bottom = centerY + reachY
  }
  if (drift !== 0.0) setBounds(mesh, left, top, right - left, bottom - top)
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
