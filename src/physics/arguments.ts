import { checkInteger, checkNumber, invalid } from '../checks.ts'
import { Vector2, type Vector2Like } from '../math/index.ts'

export function checkVector(what: string, vector: Vector2Like): Vector2 {
  if (typeof vector !== 'object' || vector === null) throw invalid(what, 'a vector', vector)
  checkNumber(what, vector.x)
  checkNumber(what, vector.y)
  return Vector2.from(vector)
}

/** 32 bits, read as unsigned. */
export function checkBits(what: string, bits: number): number {
  return checkInteger(what, bits, -0x80000000, 0xffffffff) >>> 0
}
