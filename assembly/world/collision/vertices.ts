// Every piece's points, in ranges of one column.
import { roomFor } from '../../core/collections'
import { F64, I32, leadingZeros, newF64, newI32, resize, toInt, toReal } from '../../target'

/** A vertex is x and y, and then the outward unit normal of the edge that runs from it to the next. */
export const VERTEX = 4
export const NORMAL = 2

export let vertices: F64 = newF64(0)
/** No range starts at 0, which means none. */
let end: i32 = VERTEX
/** For each power of two, the first free range of that length. Its first word names the next. */
const firstFree: I32 = newI32(32)

function sizeClassOf(length: i32): i32 {
  return 32 - leadingZeros(length - 1)
}

export function takeRange(length: i32): i32 {
  const sizeClass = sizeClassOf(length)
  const reused = firstFree[sizeClass]
  if (reused !== 0) {
    firstFree[sizeClass] = toInt(vertices[reused])
    return reused
  }
  const start = end
  end += 1 << sizeClass
  if (end > vertices.length) vertices = resize(vertices, roomFor(end))
  return start
}

export function releaseRange(start: i32, length: i32): void {
  if (length === 0) return
  vertices[start] = toReal(firstFree[sizeClassOf(length)])
  firstFree[sizeClassOf(length)] = start
}
