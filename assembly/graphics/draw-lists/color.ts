// Colours as RGBA bytes in one integer, red lowest.
import { toInt, toReal } from '../../target'

export const WHITE = -1

export function alphaOf(color: i32): i32 {
  return (color >> 24) & 255
}

function multiplyChannel(a: i32, b: i32, shift: i32): i32 {
  const product = ((a >> shift) & 255) * ((b >> shift) & 255) + 128
  // Division by 255, rounded.
  return ((product + (product >> 8)) >> 8) << shift
}

function multiplyChannels(a: i32, b: i32): i32 {
  return multiplyChannel(a, b, 0) | multiplyChannel(a, b, 8) | multiplyChannel(a, b, 16) | multiplyChannel(a, b, 24)
}

export function multiplyColors(a: i32, b: i32): i32 {
  return a === WHITE || b === WHITE ? a & b : multiplyChannels(a, b)
}

/** Scales the alpha by `opacity`, which counts as 0 to 1. */
export function fade(color: i32, opacity: f64): i32 {
  if (opacity >= 1.0) return color
  return (color & 0xffffff) | (toInt(toReal(alphaOf(color)) * Math.max(opacity, 0.0) + 0.5) << 24)
}
