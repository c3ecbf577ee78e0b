import { BLEND_ADD, BLEND_MASK, BLEND_NORMAL, BLEND_SHIFT, INSTANCE_WORDS, MAX_UNITS, RUN_BLEND } from '../abi'
import { RUN_COUNT, RUN_SOURCES, RUN_START, RUN_UNITS, RUN_WORDS, SOURCE_MASK } from '../abi'
import { IntList, roomFor } from '../collections'
import { quadCount, quadStart, selfModulate, tint, world } from '../columns'
import { asInts, F32, F64, I32, newF32, newF64, newU8, resize, U8, writeShape } from '../target'
import { multiplyColors } from './color'
import { quadRects, quadSkins } from './quads'

/** Changes are uploaded in pages of 256 instances. */
const PAGE_SHIFT = 8
const BATCH_BITS = SOURCE_MASK | (BLEND_MASK << BLEND_SHIFT)

/** The GPU's input for one draw list: an instance for each quad, cut into runs that are one draw call each. */
export class Instances {
  floats: F32 = newF32(0)
  count: i32 = 0
  readonly runs: IntList = new IntList()
  /** Pairs of (first instance, count) that the last `collectUploads` found changed. */
  readonly uploads: IntList = new IntList()
  /** The world point that instance positions are relative to. */
  readonly anchor: F64 = newF64(2)

  private ints: I32 = asInts(this.floats)
  private changedPages: U8 = newU8(0)
  /** The source and blend of the last quad appended, and the unit that it got. */
  private lastBatch: i32 = -1
  private lastUnit: i32 = 0

  clear(): void {
    this.count = 0
    this.runs.length = 0
    this.lastBatch = -1
  }

  append(slot: i32): void {
    const start = quadStart[slot]
    const end = start + quadCount[slot]
    if ((this.count + end - start) * INSTANCE_WORDS > this.floats.length) this.resize(roomFor(this.count + end - start))
    const color = multiplyColors(tint[slot], selfModulate[slot])
    for (let quad = start; quad < end; quad++) {
      const batch = quadSkins[quad * 4 + 3] & BATCH_BITS
      if (batch !== this.lastBatch) this.switchBatch(batch)
      this.write(this.count++, slot, quad, color, this.lastUnit)
    }
  }

  /** Call after the last `append`. */
  endRun(): void {
    const run = this.runs.length - RUN_WORDS
    if (run >= 0) this.runs.data[run + RUN_COUNT] = this.count - this.runs.data[run + RUN_START]
  }

  /** Writes a node's instances again, in place. Its quads must have kept their number, sources and blend modes. */
  patch(first: i32, slot: i32): void {
    const start = quadStart[slot]
    const count = quadCount[slot]
    const color = multiplyColors(tint[slot], selfModulate[slot])
    for (let i = 0; i < count; i++) {
      const unit = this.ints[(first + i) * INSTANCE_WORDS + 9] & SOURCE_MASK
      this.write(first + i, slot, start + i, color, unit)
    }
  }

  collectUploads(): void {
    const uploads = this.uploads
    uploads.length = 0
    let previousChanged = false
    for (let first = 0; first < this.count; first += 1 << PAGE_SHIFT) {
      const changed = this.changedPages[first >> PAGE_SHIFT] !== 0
      this.changedPages[first >> PAGE_SHIFT] = 0
      if (changed && !previousChanged) {
        uploads.push(first)
        uploads.push(0)
      }
      const left = this.count - first
      if (changed) uploads.data[uploads.length - 1] += left < 1 << PAGE_SHIFT ? left : 1 << PAGE_SHIFT
      previousChanged = changed
    }
  }

  dispose(): void {
    this.clear()
    this.resize(0)
  }

  private resize(capacity: i32): void {
    this.floats = resize(this.floats, capacity * INSTANCE_WORDS)
    this.ints = asInts(this.floats)
    this.changedPages = resize(this.changedPages, (capacity >> PAGE_SHIFT) + 1)
  }

  @inline private write(index: i32, slot: i32, quad: i32, color: i32, unit: i32): void {
    const ints = this.ints
    const at = index * INSTANCE_WORDS
    writeShape(this.floats, index, world, slot, quadRects, quad, this.anchor)
    ints[at + 6] = quadSkins[quad * 4]
    ints[at + 7] = quadSkins[quad * 4 + 1]
    ints[at + 8] = multiplyColors(color, quadSkins[quad * 4 + 2])
    ints[at + 9] = (quadSkins[quad * 4 + 3] & ~SOURCE_MASK) | unit
    this.changedPages[index >> PAGE_SHIFT] = 1
  }

  /** Finds the quad's source a texture unit in the open run, or else in a new one. */
  private switchBatch(batch: i32): void {
    const source = batch & SOURCE_MASK
    const blend = batch >> BLEND_SHIFT === BLEND_ADD ? BLEND_NORMAL : batch >> BLEND_SHIFT
    if (this.runs.length === 0 || this.runs.data[this.runs.length - RUN_WORDS + RUN_BLEND] !== blend)
      this.startRun(blend)
    let run = this.runs.length - RUN_WORDS
    const units = this.runs.data[run + RUN_UNITS]
    let unit = 0
    while (unit < units && this.runs.data[run + RUN_SOURCES + unit] !== source) unit++
    if (unit === MAX_UNITS) {
      this.startRun(blend)
      run += RUN_WORDS
      unit = 0
    }
    if (unit === this.runs.data[run + RUN_UNITS]) {
      this.runs.data[run + RUN_SOURCES + unit] = source
      this.runs.data[run + RUN_UNITS] = unit + 1
    }
    this.lastBatch = batch
    this.lastUnit = unit
  }

  private startRun(blend: i32): void {
    this.endRun()
    const run = this.runs.length
    this.runs.reserve(run + RUN_WORDS)
    this.runs.length += RUN_WORDS
    this.runs.data[run + RUN_START] = this.count
    this.runs.data[run + RUN_BLEND] = blend
    this.runs.data[run + RUN_UNITS] = 0
  }
}
