// The innermost arithmetic, one number at a time. `../wasm/leaves.ts` documents each function.
import { F32, F64, I32 } from './memory'

export function composeOrigin(origin: F64, axes: F64, parent: i32, position: F64, slot: i32): void {
  const x = position[slot * 2]
  const y = position[slot * 2 + 1]
  origin[slot * 2] = axes[parent * 4] * x + axes[parent * 4 + 2] * y + origin[parent * 2]
  origin[slot * 2 + 1] = axes[parent * 4 + 1] * x + axes[parent * 4 + 3] * y + origin[parent * 2 + 1]
}

export function composeAxes(axes: F64, parent: i32, pose: F64, slot: i32, directions: F64, x: i32, y: i32): void {
  const xCos = directions[x * 2]
  const xSin = directions[x * 2 + 1]
  const yCos = directions[y * 2]
  const ySin = directions[y * 2 + 1]
  const a = axes[parent * 4]
  const b = axes[parent * 4 + 1]
  const c = axes[parent * 4 + 2]
  const d = axes[parent * 4 + 3]
  const at = slot * 4
  const scaleX = pose[at + 2]
  const scaleY = pose[at + 3]
  axes[at] = (a * xCos + c * xSin) * scaleX
  axes[at + 1] = (b * xCos + d * xSin) * scaleX
  axes[at + 2] = (c * yCos - a * ySin) * scaleY
  axes[at + 3] = (d * yCos - b * ySin) * scaleY
}

export interface Pair {
  readonly x: f64
  readonly y: f64
}

export const pairOf = (x: f64, y: f64): Pair => ({ x, y })

export function isWithin(points: F64, row: i32, center: Pair, reach: Pair): bool {
  return !(Math.abs(points[row * 2] - center.x) > reach.x || Math.abs(points[row * 2 + 1] - center.y) > reach.y)
}

export function narrowPair(to: F32, toRow: i32, from: F64, fromRow: i32, center: Pair): void {
  to[toRow * 2] = from[fromRow * 2] - center.x
  to[toRow * 2 + 1] = from[fromRow * 2 + 1] - center.y
}

export function isClearOf(points: F64, extents: F32, row: i32, center: Pair, reach: Pair): bool {
  const gapX = Math.abs(points[row * 2] - center.x) - reach.x
  const gapY = Math.abs(points[row * 2 + 1] - center.y) - reach.y
  return (+(gapX > extents[row * 2]) | +(gapY > extents[row * 2 + 1])) !== 0
}

export function narrowRow(to: F32, toRow: i32, from: F64, fromRow: i32): void {
  to[toRow * 4] = from[fromRow * 4]
  to[toRow * 4 + 1] = from[fromRow * 4 + 1]
  to[toRow * 4 + 2] = from[fromRow * 4 + 2]
  to[toRow * 4 + 3] = from[fromRow * 4 + 3]
}

export function copyPair(to: I32, toRow: i32, from: I32, fromRow: i32): void {
  to[toRow * 2] = from[fromRow * 2]
  to[toRow * 2 + 1] = from[fromRow * 2 + 1]
}

export function copyRow(to: I32, toRow: i32, from: I32, fromRow: i32): void {
  to[toRow * 4] = from[fromRow * 4]
  to[toRow * 4 + 1] = from[fromRow * 4 + 1]
  to[toRow * 4 + 2] = from[fromRow * 4 + 2]
  to[toRow * 4 + 3] = from[fromRow * 4 + 3]
}

export function rowsAreEqual(first: F64, firstRow: i32, second: F64, secondRow: i32): bool {
  const i = firstRow * 4
  const j = secondRow * 4
  return (
    first[i] === second[j] &&
    first[i + 1] === second[j + 1] &&
    first[i + 2] === second[j + 2] &&
    first[i + 3] === second[j + 3]
  )
}
