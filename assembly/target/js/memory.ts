// Columns as typed arrays. `../wasm/memory.ts` documents each function.
import { STATUS_EPOCH, STATUS_WORDS } from '../../abi'

export type F64 = Float64Array
export type F32 = Float32Array
export type I32 = Int32Array
export type U8 = Uint8Array

export const newF64 = (length: i32): F64 => new Float64Array(length)
export const newF32 = (length: i32): F32 => new Float32Array(length)
export const newI32 = (length: i32): I32 => new Int32Array(length)
export const newU8 = (length: i32): U8 => new Uint8Array(length)

export const status: I32 = newI32(STATUS_WORDS)

export function resize<T extends F64 | F32 | I32 | U8>(column: T, length: i32): T {
  const moved = new (column.constructor as new (length: i32) => T)(length)
  moved.set(column.subarray(0, length))
  status[STATUS_EPOCH] += 1
  return moved
}

export const asInts = (column: F32): I32 => new Int32Array(column.buffer)

export function moveInts(column: I32, to: i32, from: i32, count: i32): void {
  column.copyWithin(to, from, from + count)
}

export function copyInts(to: I32, at: i32, from: I32, start: i32, count: i32): void {
  to.set(from.subarray(start, start + count), at)
}

export function clearInts(column: I32, count: i32): void {
  column.fill(0, 0, count)
}

export const toInt = (value: f64): i32 => value | 0
export const bit = (condition: bool): i32 => +condition
export const toReal = (value: i32): f64 => value
export const leadingZeros = (value: i32): i32 => Math.clz32(value)
