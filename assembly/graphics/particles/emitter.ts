import { Pool } from '../../core/collections'
import { F32, F64, I32, newF32, newF64, newI32, toInt, toReal, wrappingProduct } from '../../target'
import { STATE_WORDS, TABLE_STEPS, TABLE_WORDS } from './abi'

/** One `Particles2D` while it is inside a tree. `abi.ts` gives the layouts. */
export class Emitter {
  readonly id: i32
  /** The node, or 0 while the record is spare. */
  slot: i32 = 0
  readonly state: F64 = newF64(STATE_WORDS)
  /** The living, oldest first. */
  particles: F64 = newF64(0)
  /** A table for each trait, up to the last that has a curve. */
  curves: F32 = newF32(0)
  /** Empty, or a table of colours by age and then one of colours to be born with. */
  ramps: I32 = newI32(0)
  /** The x and y of each place to be born at. */
  points: F32 = newF32(0)
  /** The least x and y, then the most, of the particles' positions. */
  readonly span: F64 = newF64(4)

  constructor(id: i32) {
    this.id = id
  }
}

export const emitters = new Pool<Emitter>((id: i32): Emitter => new Emitter(id))

/** A number from 0 up to 1 that depends only on its arguments. */
export function chance(genes: i32, salt: i32): f64 {
  const mixed = wrappingProduct(genes ^ (salt * 0x3779b9), 0x21f0aaad)
  return toReal(wrappingProduct(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 8) * (1.0 / 16777216.0)
}

/** A particle's value of a trait, at a fraction of its life. */
export function traitOf(state: F64, curves: F32, curved: i32, trait: i32, genes: i32, phase: f64): f64 {
  let value = state[trait * 2]
  const range = state[trait * 2 + 1] - value
  if (range !== 0.0) value += range * chance(genes, trait)
  if (!(curved & (1 << trait))) return value
  const place = phase * toReal(TABLE_STEPS)
  const step = toInt(place)
  const at = trait * TABLE_WORDS + step
  return value * (curves[at] + (curves[at + 1] - curves[at]) * (place - toReal(step)))
}
