// Posing bones, in SIMD. It rounds exactly as its twin in `../js/bones.ts` does.
import { BONE_BOX, BONE_RESULT, BONE_ROW, BONE_SLOT, BONE_UNREST } from '../../skeleton/abi'
import { SPACE_BACK, SPACE_BIND, SPACE_BOX, SPACE_ORIGIN } from '../../skeleton/abi'
import { F64 } from './memory'

function pair(column: F64, index: i32): v128 {
  return v128.load(changetype<usize>(column) + (index << 3))
}

function setPair(column: F64, index: i32, value: v128): void {
  v128.store(changetype<usize>(column) + (index << 3), value)
}

/** A vector through the matrix with these two axes. */
function through(xAxis: v128, yAxis: v128, vector: v128): v128 {
  const alongX = f64x2.mul(xAxis, f64x2.shuffle(vector, vector, 0, 0))
  return f64x2.add(alongX, f64x2.mul(yAxis, f64x2.shuffle(vector, vector, 1, 1)))
}

/**
 * Writes the result of each bone whose row is from `start` to `end`, and returns whether any changed. It stretches the
 * box in `space` around the bones' boxes: a vertex is a weighted mean of points in those, and so lies inside it.
 */
export function poseBones(rows: F64, start: i32, end: i32, axes: F64, origin: F64, space: F64): bool {
  const backX = pair(space, SPACE_BACK)
  const backY = pair(space, SPACE_BACK + 2)
  const bindX = pair(space, SPACE_BIND)
  const bindY = pair(space, SPACE_BIND + 2)
  const bindOrigin = pair(space, SPACE_BIND + 4)
  const meshOrigin = pair(space, SPACE_ORIGIN)
  let least = pair(space, SPACE_BOX)
  let most = pair(space, SPACE_BOX + 2)
  let changes = f64x2.splat(0.0)
  for (let row = start; row < end; row += BONE_ROW) {
    const bone = i32(rows[row + BONE_SLOT])
    const poseX = inline.always(through(backX, backY, pair(axes, bone * 4)))
    const poseY = inline.always(through(backX, backY, pair(axes, bone * 4 + 2)))
    const place = inline.always(through(backX, backY, f64x2.sub(pair(origin, bone * 2), meshOrigin)))
    const unrestX = inline.always(pair(rows, row + BONE_UNREST))
    const unrestY = inline.always(pair(rows, row + BONE_UNREST + 2))
    const hold = inline.always(f64x2.add(through(unrestX, unrestY, bindOrigin), pair(rows, row + BONE_UNREST + 4)))
    const xAxis = inline.always(through(poseX, poseY, through(unrestX, unrestY, bindX)))
    const yAxis = inline.always(through(poseX, poseY, through(unrestX, unrestY, bindY)))
    const shift = inline.always(f64x2.add(through(poseX, poseY, hold), place))

    const result = row + BONE_RESULT
    changes = inline.always(v128.or(changes, f64x2.ne(xAxis, pair(rows, result))))
    changes = inline.always(v128.or(changes, f64x2.ne(yAxis, pair(rows, result + 2))))
    changes = inline.always(v128.or(changes, f64x2.ne(shift, pair(rows, result + 4))))
    inline.always(setPair(rows, result, xAxis))
    inline.always(setPair(rows, result + 2, yAxis))
    inline.always(setPair(rows, result + 4, shift))

    const corner = inline.always(pair(rows, row + BONE_BOX))
    const half = inline.always(f64x2.mul(f64x2.sub(pair(rows, row + BONE_BOX + 2), corner), f64x2.splat(0.5)))
    const center = inline.always(f64x2.add(through(xAxis, yAxis, f64x2.add(corner, half)), shift))
    const reach = inline.always(through(f64x2.abs(xAxis), f64x2.abs(yAxis), half))
    least = f64x2.pmin(least, f64x2.sub(center, reach))
    most = f64x2.pmax(most, f64x2.add(center, reach))
  }
  setPair(space, SPACE_BOX, least)
  setPair(space, SPACE_BOX + 2, most)
  return v128.any_true(changes)
}
