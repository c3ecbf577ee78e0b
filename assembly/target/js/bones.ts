// Posing bones, one number at a time. `../wasm/bones.ts` documents it.
import { BONE_BOX, BONE_RESULT, BONE_ROW, BONE_SLOT, BONE_UNREST } from '../../skeleton/abi'
import { SPACE_BACK, SPACE_BIND, SPACE_BOX, SPACE_ORIGIN } from '../../skeleton/abi'
import { F64 } from './memory'

export function poseBones(rows: F64, start: i32, end: i32, axes: F64, origin: F64, space: F64): bool {
  let hasChanged = false
  for (let row = start; row < end; row += BONE_ROW) {
    const bone = rows[row + BONE_SLOT] | 0
    const gapX = origin[bone * 2] - space[SPACE_ORIGIN]
    const gapY = origin[bone * 2 + 1] - space[SPACE_ORIGIN + 1]
    const unrest = row + BONE_UNREST
    const holdA = rows[unrest] * space[SPACE_BIND] + rows[unrest + 2] * space[SPACE_BIND + 1]
    const holdB = rows[unrest + 1] * space[SPACE_BIND] + rows[unrest + 3] * space[SPACE_BIND + 1]
    const holdC = rows[unrest] * space[SPACE_BIND + 2] + rows[unrest + 2] * space[SPACE_BIND + 3]
    const holdD = rows[unrest + 1] * space[SPACE_BIND + 2] + rows[unrest + 3] * space[SPACE_BIND + 3]
    const holdX = rows[unrest] * space[SPACE_BIND + 4] + rows[unrest + 2] * space[SPACE_BIND + 5] + rows[unrest + 4]
    const holdY = rows[unrest + 1] * space[SPACE_BIND + 4] + rows[unrest + 3] * space[SPACE_BIND + 5] + rows[unrest + 5]
    const halfWidth = (rows[row + BONE_BOX + 2] - rows[row + BONE_BOX]) * 0.5
    const halfHeight = (rows[row + BONE_BOX + 3] - rows[row + BONE_BOX + 1]) * 0.5
    // Once for the x of each vector, and once for the y.
    for (let lane = 0; lane < 2; lane++) {
      const backX = space[SPACE_BACK + lane]
      const backY = space[SPACE_BACK + 2 + lane]
      const poseX = backX * axes[bone * 4] + backY * axes[bone * 4 + 1]
      const poseY = backX * axes[bone * 4 + 2] + backY * axes[bone * 4 + 3]
      const xAxis = poseX * holdA + poseY * holdB
      const yAxis = poseX * holdC + poseY * holdD
      const shift = poseX * holdX + poseY * holdY + (backX * gapX + backY * gapY)

      const result = row + BONE_RESULT + lane
      hasChanged ||= xAxis !== rows[result] || yAxis !== rows[result + 2] || shift !== rows[result + 4]
      rows[result] = xAxis
      rows[result + 2] = yAxis
      rows[result + 4] = shift

      const center =
        xAxis * (rows[row + BONE_BOX] + halfWidth) + yAxis * (rows[row + BONE_BOX + 1] + halfHeight) + shift
      const reach = Math.abs(xAxis) * halfWidth + Math.abs(yAxis) * halfHeight
      if (center - reach < space[SPACE_BOX + lane]) space[SPACE_BOX + lane] = center - reach
      if (center + reach > space[SPACE_BOX + 2 + lane]) space[SPACE_BOX + 2 + lane] = center + reach
    }
  }
  return hasChanged
}
