// The innermost arithmetic, in SIMD. Each function rounds exactly as its twin in `../js/leaves.ts` does.
import { INSTANCE_WORDS } from '../../abi'
import { F32, F64 } from './memory'

function row<T>(column: T, index: i32, bytes: i32): usize {
  return changetype<usize>(column) + index * bytes
}

/** `xAxis * pair.x + yAxis * pair.y` */
function combine(xAxis: v128, yAxis: v128, pair: v128): v128 {
  const x = f64x2.splat(f64x2.extract_lane(pair, 0))
  const y = f64x2.splat(f64x2.extract_lane(pair, 1))
  return f64x2.add(f64x2.mul(xAxis, x), f64x2.mul(yAxis, y))
}

function toFloats(low: v128, high: v128): v128 {
  return v128.shuffle<f32>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 1, 4, 5)
}

/** `world[slot] = world[parent] * local[slot]` */
export function composeWorld(world: F64, parent: i32, basis: F64, position: F64, slot: i32): void {
  const from = row(world, parent, 48)
  const to = row(world, slot, 48)
  const local = row(basis, slot, 32)
  const xAxis = v128.load(from)
  const yAxis = v128.load(from, 16)
  v128.store(to, combine(xAxis, yAxis, v128.load(local)))
  v128.store(to, combine(xAxis, yAxis, v128.load(local, 16)), 16)
  v128.store(to, f64x2.add(combine(xAxis, yAxis, v128.load(row(position, slot, 16))), v128.load(from, 32)), 32)
}

function quadEdge(matrix: usize, rect: usize, axis: i32): v128 {
  return f64x2.mul(v128.load(matrix + axis * 16), f64x2.splat(load<f32>(rect + axis * 4, 8)))
}

function quadCorner(matrix: usize, rect: usize): v128 {
  const offset = f64x2.promote_low_f32x4(v128.load64_zero(rect))
  return f64x2.add(combine(v128.load(matrix), v128.load(matrix, 16), offset), v128.load(matrix, 32))
}

/** Writes a quad's world bounds as (left, top, -right, -bottom), so that one comparison tests all four. */
export function writeBounds(bounds: F32, index: i32, world: F64, slot: i32, rects: F32, quad: i32): void {
  const matrix = row(world, slot, 48)
  const rect = row(rects, quad, 16)
  const across = quadEdge(matrix, rect, 0)
  const down = quadEdge(matrix, rect, 1)
  const half = f64x2.splat(0.5)
  const center = f64x2.add(quadCorner(matrix, rect), f64x2.mul(f64x2.add(across, down), half))
  const reach = f64x2.mul(f64x2.add(f64x2.abs(across), f64x2.abs(down)), half)
  v128.store(row(bounds, index, 16), toFloats(f64x2.sub(center, reach), f64x2.neg(f64x2.add(center, reach))))
}

/** Whether bounds touch an area, which is given as (right, bottom, -left, -top). */
export function overlaps(bounds: F32, index: i32, area: F32): bool {
  return i32x4.all_true(f32x4.le(v128.load(row(bounds, index, 16)), v128.load(changetype<usize>(area))))
}

/** Writes an instance's six floats: the quad's two edges, and its corner relative to `anchor`. */
export function writeShape(
  instances: F32,
  index: i32,
  world: F64,
  slot: i32,
  rects: F32,
  quad: i32,
  anchor: F64,
): void {
  const matrix = row(world, slot, 48)
  const rect = row(rects, quad, 16)
  const to = row(instances, index, INSTANCE_WORDS * 4)
  const corner = f64x2.sub(quadCorner(matrix, rect), v128.load(changetype<usize>(anchor)))
  v128.store(to, toFloats(quadEdge(matrix, rect, 0), quadEdge(matrix, rect, 1)))
  v128.store64_lane(to, f32x4.demote_f64x2_zero(corner), 0, 16)
}
