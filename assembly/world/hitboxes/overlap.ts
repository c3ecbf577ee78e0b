// Exact tests between the shapes in two rows, each named by its offset. Shapes that touch overlap.
import { bounds, RADIUS, shapes, UX, UY, VX, VY, X, Y } from './rows'

// What a box has for a radius.
export const TURNED_BOX = -1.0
/** It fills its bounds. */
export const UPRIGHT_BOX = -2.0

/** For shapes whose bounds overlap. */
export function overlap(a: i32, b: i32): bool {
  if (bounds[a + RADIUS] === UPRIGHT_BOX && bounds[b + RADIUS] === UPRIGHT_BOX) return true
  const x = bounds[a + X] - bounds[b + X]
  const y = bounds[a + Y] - bounds[b + Y]
  if (bounds[a + RADIUS] >= 0.0) return distanceTo(b, x, y) <= bounds[a + RADIUS]
  if (bounds[b + RADIUS] >= 0.0) return distanceTo(a, x, y) <= bounds[b + RADIUS]
  return !(
    separates(a + UX, a, b, x, y) ||
    separates(a + VX, a, b, x, y) ||
    separates(b + UX, a, b, x, y) ||
    separates(b + VX, a, b, x, y)
  )
}

/** From a point, relative to the shape's centre, to the shape: 0 inside it. */
export function distanceTo(shape: i32, x: f64, y: f64): f64 {
  if (bounds[shape + RADIUS] >= 0.0) return Math.max(0.0, Math.sqrt(x * x + y * y) - bounds[shape + RADIUS])
  const ux = shapes[shape + UX]
  const uy = shapes[shape + UY]
  const vx = shapes[shape + VX]
  const vy = shapes[shape + VY]
  const area = across(shape + UX, vx, vy)
  if (across(shape + UX, x, y) < area && across(shape + VX, x, y) < area) return 0.0
  const toUSides = Math.min(squareToSide(x - vx, y - vy, ux, uy), squareToSide(x + vx, y + vy, ux, uy))
  const toVSides = Math.min(squareToSide(x - ux, y - uy, vx, vy), squareToSide(x + ux, y + uy, vx, vy))
  return Math.sqrt(Math.min(toUSides, toVSides))
}

/** How far a vector reaches across a side, times the side's length. */
function across(side: i32, x: f64, y: f64): f64 {
  return Math.abs(shapes[side] * y - shapes[side + 1] * x)
}

function halfWidthAcross(side: i32, box: i32): f64 {
  return across(side, shapes[box + UX], shapes[box + UY]) + across(side, shapes[box + VX], shapes[box + VY])
}

function separates(side: i32, a: i32, b: i32, x: f64, y: f64): bool {
  return across(side, x, y) > halfWidthAcross(side, a) + halfWidthAcross(side, b)
}

/** The squared distance from a point, relative to the middle of a side, to that side. */
function squareToSide(x: f64, y: f64, halfX: f64, halfY: f64): f64 {
  const square = halfX * halfX + halfY * halfY
  const along = square === 0.0 ? 0.0 : Math.max(-1.0, Math.min(1.0, (x * halfX + y * halfY) / square))
  x -= along * halfX
  y -= along * halfY
  return x * x + y * y
}
