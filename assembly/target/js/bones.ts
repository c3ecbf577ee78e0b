// Posing bones, one number at a time. `../wasm/bones.ts` documents it.
import { BONE_CENTER, BONE_HALF, BONE_HOLD, BONE_ROW, BONE_SLOT, RESULT_WORDS } from '../../animation/skeleton/abi'
import { SPACE_BACK, SPACE_BOX, SPACE_ORIGIN } from '../../animation/skeleton/abi'
import { F32, F64 } from './memory'

export function poseBones(rows: F32, start: i32, end: i32, axes: F64, origin: F64, space: F64): bool {
  let hasChanged = false
  for (let row = start, at = end; row < end; row += BONE_ROW, at += RESULT_WORDS) {
    const bone = rows[row + BONE_SLOT] | 0
    const gapX = origin[bone * 2] - space[SPACE_ORIGIN]
    const gapY = origin[bone * 2 + 1] - space[SPACE_ORIGIN + 1]
    const hold = row + BONE_HOLD
    // Once for the x of each vector, and once for the y.
    for (let lane = 0; lane < 2; lane++) {
      const backX = space[SPACE_BACK + lane]
      const backY = space[SPACE_BACK + 2 + lane]
      const poseX = backX * axes[bone * 4] + backY * axes[bone * 4 + 1]
      const poseY = backX * axes[bone * 4 + 2] + backY * axes[bone * 4 + 3]
      const place = backX * gapX + backY * gapY
      const xAxis = poseX * rows[hold] + poseY * rows[hold + 1]
      const yAxis = poseX * rows[hold + 2] + poseY * rows[hold + 3]
      const shift = Math.fround(poseX * rows[hold + 4] + poseY * rows[hold + 5] + place)

      const result = at + lane
      hasChanged ||= Math.fround(xAxis) !== rows[result] || Math.fround(yAxis) !== rows[result + 2]
      hasChanged ||= shift !== rows[result + 4]
      rows[result] = xAxis
      rows[result + 2] = yAxis
      rows[result + 4] = shift

      const center = poseX * rows[row + BONE_CENTER] + poseY * rows[row + BONE_CENTER + 1] + place
      const reach = Math.abs(xAxis) * rows[row + BONE_HALF] + Math.abs(yAxis) * rows[row + BONE_HALF + 1]
      if (center - reach < space[SPACE_BOX + lane]) space[SPACE_BOX + lane] = center - reach
      if (center + reach > space[SPACE_BOX + 2 + lane]) space[SPACE_BOX + 2 + lane] = center + reach
    }
  }
  return hasChanged
}
