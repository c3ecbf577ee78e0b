import { checkInteger } from '../checks.ts'

/** 32 bits, read as unsigned. */
export function checkBits(what: string, bits: number): number {
  return checkInteger(what, bits, -0x80000000, 0xffffffff) >>> 0
}
