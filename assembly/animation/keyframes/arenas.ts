// Three columns that the facade parcels out; see src/core/kernel/arena.ts.
import { F32, F64, I32, newF32, newF64, newI32, resize } from '../../target'

export let reals: F64 = newF64(0)
export let floats: F32 = newF32(0)
export let ints: I32 = newI32(0)

export function realArena(length: i32): F64 {
  if (length !== reals.length) reals = resize(reals, length)
  return reals
}

export function floatArena(length: i32): F32 {
  if (length !== floats.length) floats = resize(floats, length)
  return floats
}

export function intArena(length: i32): I32 {
  if (length !== ints.length) ints = resize(ints, length)
  return ints
}
