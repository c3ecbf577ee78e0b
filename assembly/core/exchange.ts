// Where a call leaves a result that is more than one number, and takes such an argument.
import { F64, I32, newF64 } from '../target'
import { IntList } from './collections'

export const batch = new IntList()

/** a, b, c, d, tx, ty */
export const matrix: F64 = newF64(6)

/** For a few numbers either way. As a parameter, a fraction would be put on the heap. */
export const argument: F64 = newF64(12)

export function batchSlots(): I32 {
  return batch.data
}

export function batchLength(): i32 {
  return batch.length
}

/** Makes room for the facade to write this many slots. */
export function resizeBatch(length: i32): void {
  batch.reserve(length)
  batch.length = length
}
