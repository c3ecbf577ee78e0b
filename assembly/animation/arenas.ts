// Two columns that the facade parcels out; see src/kernel/arena.ts.
import { F64, I32, newF64, newI32, resize } from '../target'

export let reals: F64 = newF64(0)
export let ints: I32 = newI32(0)

export function realArena(length: i32): F64 {
  if (length !== reals.length) reals = resize(reals, length)
  return reals
}

export function intArena(length: i32): I32 {
  if (length !== ints.length) ints = resize(ints, length)
  return ints
}
