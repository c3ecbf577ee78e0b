// Posing bones, in SIMD. It rounds exactly as its twin in `../js/bones.ts` does.
import { BONE_CENTER, BONE_HALF, BONE_HOLD, BONE_ROW, BONE_SLOT, RESULT_WORDS } from '../../animation/skeleton/abi'
import { SPACE_BACK, SPACE_BOX, SPACE_ORIGIN } from '../../animation/skeleton/abi'
import { lowBits } from './integers'
import { through } from './leaves'
import { addressOf, F32, F64 } from './memory'

function pairAt(row: usize, word: i32): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(row + word * 4))
}

/**
 * Writes the results of the bones whose rows are from `start` to `end`, after those rows, and returns
 * whether any changed. It stretches the box in `space` around the bones' boxes: a vertex is a weighted mean of points
 * in those, and so lies inside it.
 */
export function poseBones(rows: F32, start: i32, end: i32, axes: F64, origin: F64, space: F64): bool {
  const backX = v128.load(addressOf(space, SPACE_BACK, 8))
  const backY = v128.load(addressOf(space, SPACE_BACK + 2, 8))
  const meshOrigin = v128.load(addressOf(space, SPACE_ORIGIN, 8))
  let least = v128.load(addressOf(space, SPACE_BOX, 8))
  let most = v128.load(addressOf(space, SPACE_BOX + 2, 8))
  let same = i32x4.splat(-1)
  let result = addressOf(rows, end, 4)
  for (let row = addressOf(rows, start, 4), last = result; row < last; row += BONE_ROW * 4) {
    const bone = lowBits(load<f32>(row, BONE_SLOT * 4))
    const poseX = inline.always(through(backX, backY, v128.load(addressOf(axes, bone, 32))))
    const poseY = inline.always(through(backX, backY, v128.load(addressOf(axes, bone, 32), 16)))
    const gap = f64x2.sub(v128.load(addressOf(origin, bone, 16)), meshOrigin)
    const place = inline.always(through(backX, backY, gap))
    const xAxis = inline.always(through(poseX, poseY, pairAt(row, BONE_HOLD)))
    const yAxis = inline.always(through(poseX, poseY, pairAt(row, BONE_HOLD + 2)))
    const shift = inline.always(f64x2.add(through(poseX, poseY, pairAt(row, BONE_HOLD + 4)), place))

    const basis = f64x2.shuffle(f32x4.demote_f64x2_zero(xAxis), f32x4.demote_f64x2_zero(yAxis), 0, 2)
    const offset = f32x4.demote_f64x2_zero(shift)
    same = v128.and(same, f32x4.eq(basis, v128.load(result)))
    same = v128.and(same, f32x4.eq(offset, v128.load64_zero(result, 16)))
    v128.store(result, basis)
    v128.store64_lane(result, offset, 0, 16)
    result += RESULT_WORDS * 4

    const center = inline.always(f64x2.add(through(poseX, poseY, pairAt(row, BONE_CENTER)), place))
    const reach = inline.always(through(f64x2.abs(xAxis), f64x2.abs(yAxis), pairAt(row, BONE_HALF)))
    least = f64x2.pmin(least, f64x2.sub(center, reach))
    most = f64x2.pmax(most, f64x2.add(center, reach))
  }
  v128.store(addressOf(space, SPACE_BOX, 8), least)
  v128.store(addressOf(space, SPACE_BOX + 2, 8), most)
  return !i32x4.all_true(same)
}
