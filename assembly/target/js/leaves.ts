// The innermost arithmetic, one number at a time. `../wasm/leaves.ts` documents each function.
import { INSTANCE_WORDS } from '../../abi'
import { F32, F64 } from './memory'

export function composeWorld(world: F64, parent: i32, basis: F64, position: F64, slot: i32): void {
  const from = parent * 6
  const to = slot * 6
  const local = slot * 4
  const a = world[from]
  const b = world[from + 1]
  const c = world[from + 2]
  const d = world[from + 3]
  const localA = basis[local]
  const localB = basis[local + 1]
  const localC = basis[local + 2]
  const localD = basis[local + 3]
  const x = position[slot * 2]
  const y = position[slot * 2 + 1]
  world[to] = a * localA + c * localB
  world[to + 1] = b * localA + d * localB
  world[to + 2] = a * localC + c * localD
  world[to + 3] = b * localC + d * localD
  world[to + 4] = a * x + c * y + world[from + 4]
  world[to + 5] = b * x + d * y + world[from + 5]
}

export function writeBounds(bounds: F32, index: i32, world: F64, slot: i32, rects: F32, quad: i32): void {
  const x = rects[quad * 4]
  const y = rects[quad * 4 + 1]
  const width = rects[quad * 4 + 2]
  const height = rects[quad * 4 + 3]
  for (let axis = 0; axis < 2; axis++) {
    const at = slot * 6 + axis
    const fromX = world[at]
    const fromY = world[at + 2]
    const across = fromX * width
    const down = fromY * height
    const center = fromX * x + fromY * y + world[at + 4] + (across + down) * 0.5
    const reach = (Math.abs(across) + Math.abs(down)) * 0.5
    bounds[index * 4 + axis] = center - reach
    bounds[index * 4 + axis + 2] = -(center + reach)
  }
}

export function overlaps(bounds: F32, index: i32, area: F32): bool {
  const at = index * 4
  return bounds[at] <= area[0] && bounds[at + 1] <= area[1] && bounds[at + 2] <= area[2] && bounds[at + 3] <= area[3]
}

export function writeShape(
  instances: F32,
  index: i32,
  world: F64,
  slot: i32,
  rects: F32,
  quad: i32,
  anchor: F64,
): void {
  const matrix = slot * 6
  const to = index * INSTANCE_WORDS
  const a = world[matrix]
  const b = world[matrix + 1]
  const c = world[matrix + 2]
  const d = world[matrix + 3]
  const x = rects[quad * 4]
  const y = rects[quad * 4 + 1]
  const width = rects[quad * 4 + 2]
  const height = rects[quad * 4 + 3]
  instances[to] = a * width
  instances[to + 1] = b * width
  instances[to + 2] = c * height
  instances[to + 3] = d * height
  instances[to + 4] = a * x + c * y + world[matrix + 4] - anchor[0]
  instances[to + 5] = b * x + d * y + world[matrix + 5] - anchor[1]
}
