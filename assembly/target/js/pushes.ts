// `../wasm/pushes.ts` documents these.
import { F64, I32 } from './memory'

export function addPushes(motions: F64, ends: I32, contacts: F64, count: i32): void {
  for (let i = 0; i < count; i++) {
    const a = ends[i * 2] * 4
    const b = ends[i * 2 + 1] * 4
    const normalX = contacts[i * 5]
    const normalY = contacts[i * 5 + 1]
    const parted = (motions[a] - motions[b]) * normalX + (motions[a + 1] - motions[b + 1]) * normalY
    const missing = contacts[i * 5 + 2] - parted
    const x = normalX * (missing + Math.abs(missing))
    const y = normalY * (missing + Math.abs(missing))
    motions[a + 2] += x * contacts[i * 5 + 3]
    motions[a + 3] += y * contacts[i * 5 + 3]
    motions[b + 2] -= x * contacts[i * 5 + 4]
    motions[b + 3] -= y * contacts[i * 5 + 4]
  }
}

export function takePushes(motions: F64, count: i32): void {
  for (let at = 0; at < count * 4; at += 4) {
    motions[at] += motions[at + 2]
    motions[at + 1] += motions[at + 3]
    motions[at + 2] = motions[at + 3] = 0.0
  }
}
