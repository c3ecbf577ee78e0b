// The rounds in which a crowd is pushed apart, in SIMD. `world/crowds/contacts.ts` describes the rows.
import { addressOf, F64, I32 } from './memory'

/** Adds to each member's push what its contacts are missing. */
export function addPushes(motions: F64, ends: I32, contacts: F64, count: i32): void {
  for (let i = 0; i < count; i++) {
    const a = addressOf(motions, ends[i * 2], 32)
    const b = addressOf(motions, ends[i * 2 + 1], 32)
    const contact = addressOf(contacts, i, 40)
    const normal = v128.load(contact)
    const parted = f64x2.mul(f64x2.sub(v128.load(a), v128.load(b)), normal)
    const missing = f64x2.sub(v128.load64_splat(contact, 16), f64x2.add(parted, f64x2.shuffle(parted, parted, 1, 0)))
    const push = f64x2.mul(normal, f64x2.add(missing, f64x2.abs(missing)))
    v128.store(a, f64x2.add(v128.load(a, 16), f64x2.mul(push, v128.load64_splat(contact, 24))), 16)
    v128.store(b, f64x2.sub(v128.load(b, 16), f64x2.mul(push, v128.load64_splat(contact, 32))), 16)
  }
}

/** Moves each member's push into its motion. */
export function takePushes(motions: F64, count: i32): void {
  for (let i = 0; i < count; i++) {
    const row = addressOf(motions, i, 32)
    v128.store(row, f64x2.add(v128.load(row), v128.load(row, 16)))
    v128.store(row, f64x2.splat(0), 16)
  }
}
