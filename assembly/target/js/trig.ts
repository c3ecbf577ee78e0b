// `../wasm/trig.ts` documents this.
import { cosNearZero, quarterTurns, remainder, sinNearZero } from '../../core/trig'
import { F64 } from './memory'

export function cosAndSin(angles: F64, directions: F64, count: i32): void {
  for (let i = 0; i < count; i++) {
    const turns = quarterTurns(angles[i])
    const x = remainder(angles[i], turns)
    const sine = sinNearZero(x)
    const cosine = cosNearZero(x)
    directions[i * 2 + 1] = (turns & 1 ? cosine : sine) * (1 - (turns & 2))
    directions[i * 2] = (turns & 1 ? sine : cosine) * (1 - ((turns + 1) & 2))
  }
}
