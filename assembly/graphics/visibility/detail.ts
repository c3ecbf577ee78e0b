// Levels of detail. A switch is a node that shows one of its 2D children, which each draw list picks for itself.
import { ITEM } from '../../abi'
import { NEW_AXES, SLOT_SHIFT } from '../../core/changes'
import { IntList, roomFor } from '../../core/collections'
import { axes, drawFlags, parent, previousSibling } from '../../core/columns'
import { matrix } from '../../core/exchange'
import { I32, newI32, resize, toInt, toReal } from '../../target'
import { Rows } from './rows'

// A switch's row.
/** Tells this switch, with these settings, from those that had its slot before. Its low bits are free for a level. */
const STAMP = 0
/** Of the world transform, as one number. */
const SCALE = 1
const HYSTERESIS = 2
/** The scale on the screen below which each level gives way to the next. They fall, and end with 0. */
const THRESHOLDS = 3
const MOST_THRESHOLDS = 6
const LEVEL_MASK = 7
const WIDTH = THRESHOLDS + MOST_THRESHOLDS + 1

/** Turning a node changes its computed scale by rounding alone, which is less than this fraction. */
const SCALE_NOISE = 1.0e-9

const rows = new Rows(WIDTH)
export const switches: IntList = rows.slots
/** The result of `DetailLevels.choose`. */
export const switched = new IntList()
/** Rises whenever a level may have changed for a camera that has not zoomed. */
let revision: f64 = 0.0
let lastStamp: i32 = 0
let viewScale: f64 = 1.0

/** Screen pixels per pixel of the layer, for the next draw list or pick. */
export function setViewScale(scale: f64): void {
  viewScale = scale
}

/** Makes a node a switch, or starts it afresh, with the thresholds that `matrix` holds. */
export function setSwitch(slot: i32, hysteresis: f64): void {
  const at = rows.add(slot)
  const numbers = rows.numbers
  revision += 1.0
  lastStamp = (lastStamp + LEVEL_MASK + 1) | 0
  numbers[at + STAMP] = toReal(lastStamp)
  numbers[at + SCALE] = scaleOf(slot)
  numbers[at + HYSTERESIS] = hysteresis
  for (let i = 0; i <= MOST_THRESHOLDS; i++) numbers[at + THRESHOLDS + i] = i < MOST_THRESHOLDS ? matrix[i] : 0.0
}

export function removeSwitch(slot: i32): void {
  rows.remove(slot)
}

function scaleOf(slot: i32): f64 {
  return Math.sqrt(Math.abs(axes[slot * 4] * axes[slot * 4 + 3] - axes[slot * 4 + 1] * axes[slot * 4 + 2]))
}

/** Takes in the switches among a chunk of changes. */
export function measureSwitches(entries: I32, start: i32, end: i32): void {
  for (let i = start; i < end; i++) {
    const slot = entries[i] >> SLOT_SHIFT
    if (!(entries[i] & NEW_AXES) || rows.rowOf(slot) < 0) continue
    const at = rows.rowOf(slot) * WIDTH + SCALE
    const scale = scaleOf(slot)
    if (Math.abs(scale - rows.numbers[at]) <= scale * SCALE_NOISE) continue
    rows.numbers[at] = scale
    revision += 1.0
  }
}

/** A 2D child's place among those of its parent. */
function levelOf(slot: i32): i32 {
  let level = 0
  for (let older = previousSibling[slot]; older !== 0; older = previousSibling[older])
    if (drawFlags[older] & ITEM) level++
  return level
}

/**
 * Whether a camera at the view scale could be showing a node. It allows both levels within a threshold's hysteresis, so
 * the answer depends on no earlier frame, and is the same headless.
 */
export function mayShow(slot: i32): bool {
  for (; slot !== 0; slot = parent[slot]) {
    const at = rows.rowOf(parent[slot]) * WIDTH
    if (at < 0 || !(drawFlags[slot] & ITEM)) continue
    const level = levelOf(slot)
    const scale = rows.numbers[at + SCALE] * viewScale
    const slack = rows.numbers[at + HYSTERESIS]
    if (level > MOST_THRESHOLDS || scale < rows.numbers[at + THRESHOLDS + level] * (1.0 - slack)) return false
    if (level > 0 && scale >= rows.numbers[at + THRESHOLDS + level - 1] * (1.0 + slack)) return false
  }
  return true
}

/** The level that one camera has picked for each switch. */
export class DetailLevels {
  /** By the switch's slot: the stamp that it had at the last choice, plus the level chosen. */
  private choices: I32 = newI32(0)
  private revision: f64 = 0.0
  private scale: f64 = 0.0

  /** Picks the levels for the current view, and lists in `switched` the switches that changed. Returns whether any did. */
  choose(): bool {
    if (this.revision === revision && this.scale === viewScale) return false
    this.revision = revision
    this.scale = viewScale
    switched.length = 0
    const numbers = rows.numbers
    for (let row = 0; row < switches.length; row++) {
      const slot = switches.data[row]
      if (slot >= this.choices.length) this.choices = resize(this.choices, roomFor(slot))
      const at = row * WIDTH
      const scale = numbers[at + SCALE] * viewScale
      const stamp = toInt(numbers[at + STAMP])
      const old = (this.choices[slot] & ~LEVEL_MASK) === stamp ? this.choices[slot] & LEVEL_MASK : -1
      // Each threshold moves away from the level that is showing.
      const slack = old < 0 ? 0.0 : numbers[at + HYSTERESIS]
      let level = 0
      while (scale < numbers[at + THRESHOLDS + level] * (level < old ? 1.0 + slack : 1.0 - slack)) level++
      if (level === old) continue
      this.choices[slot] = stamp | level
      switched.push(slot)
    }
    return switched.length > 0
  }

  /** Whether every switch above a node has picked the branch that it is in. */
  @inline shows(slot: i32): bool {
    return switches.length === 0 || this.isPicked(slot)
  }

  dispose(): void {
    this.choices = resize(this.choices, 0)
    this.revision = 0.0
  }

  private isPicked(slot: i32): bool {
    for (; slot !== 0; slot = parent[slot]) {
      const above = parent[slot]
      if (rows.rowOf(above) < 0 || !(drawFlags[slot] & ITEM)) continue
      if (above >= this.choices.length || (this.choices[above] & LEVEL_MASK) !== levelOf(slot)) return false
    }
    return true
  }
}
