// Samples keyframe curves into nodes' rows. The facade has turned every kind of interpolation into cubics.
import { BLOCK_SHIFT, MOVED, RESTYLED, TURNED } from '../../abi'
import * as columns from '../../core/columns'
import { argument } from '../../core/exchange'
import { toInt, toReal } from '../../target'
import { ALPHA_CELL, ANGULAR, EASING_STEPS, POSE_CELL, SEGMENT_CUBICS, SEGMENT_RATE, SEGMENT_START } from './abi'
import { SEGMENT_TABLE, SEGMENT_TRANSITION, WIRE_CELL, WIRE_SEGMENT, WIRE_SHAPE, WIRE_SLOT, WIRE_WORDS } from './abi'
import * as arenas from './arenas'

const TURN = 2.0 * Math.PI

/** By squares and square roots, which round alike everywhere. `base` is from 0 to 1. */
function power(base: f64, exponent: f64): f64 {
  for (; exponent >= 2.0; exponent *= 0.5) base *= base
  let result = 1.0
  for (; exponent > 0.0; exponent *= 2.0) {
    if (exponent >= 1.0) {
      result *= base
      exponent -= 1.0
    }
    base = Math.sqrt(base)
  }
  return result
}

function ease(segment: i32, progress: f64): f64 {
  const reals = arenas.reals
  const table = toInt(reals[segment + SEGMENT_TABLE])
  if (table !== 0) {
    const steps = progress * toReal(EASING_STEPS)
    const at = segment + table + toInt(steps)
    return reals[at] + (reals[at + 1] - reals[at]) * (steps - Math.floor(steps))
  }
  const transition = reals[segment + SEGMENT_TRANSITION]
  if (transition > 1.0) return power(progress, transition)
  if (transition > 0.0) return 1.0 - power(1.0 - progress, 1.0 / transition)
  const half = 0.5 * power(1.0 - Math.abs(2.0 * progress - 1.0), -transition)
  return progress < 0.5 ? half : 1.0 - half
}

/** A curve begins and ends with segments that no time lies beyond. */
function findSegment(segment: i32, stride: i32, time: f64): i32 {
  while (time < arenas.reals[segment + SEGMENT_START]) segment -= stride
  while (time >= arenas.reals[segment + stride + SEGMENT_START]) segment += stride
  return segment
}

/**
 * Samples the wires from `start` to `end` at the time in `argument`. With `shares`, the address of a number for each wire, a value
 * moves only that part of the way from what its cell holds.
 */
export function applyCurves(start: i32, end: i32, shares: i32): void {
  const time = argument[0]
  const reals = arenas.reals
  const ints = arenas.ints
  const position = columns.position
  const pose = columns.pose
  const dirty = columns.dirty
  const dirtyBlocks = columns.dirtyBlocks
  for (let wire = start; wire < end; wire += WIRE_WORDS) {
    const shape = ints[wire + WIRE_SHAPE]
    const stride = SEGMENT_CUBICS + 4 * (shape === ANGULAR ? 1 : shape)
    let segment = ints[wire + WIRE_SEGMENT]
    if (time < reals[segment + SEGMENT_START] || time >= reals[segment + stride + SEGMENT_START]) {
      segment = findSegment(segment, stride, time)
      ints[wire + WIRE_SEGMENT] = segment
    }
    let t = (time - reals[segment + SEGMENT_START]) * reals[segment + SEGMENT_RATE]
    if (reals[segment + SEGMENT_TRANSITION] !== 1.0) t = ease(segment, Math.min(t, 1.0))

    const slot = ints[wire + WIRE_SLOT]
    let cell = ints[wire + WIRE_CELL]
    let column = reals
    let marks = 0
    if (cell < POSE_CELL) {
      column = position
      cell += slot * 2
      marks = MOVED
    } else if (cell < ALPHA_CELL) {
      column = pose
      cell += slot * 4 - POSE_CELL
      marks = MOVED | TURNED
    } else if (cell === ALPHA_CELL) {
      column = columns.alpha
      cell = slot
      marks = RESTYLED
    }

    const share = shares === 0 ? 1.0 : reals[shares++]
    let changes = 0
    for (let at = segment + SEGMENT_CUBICS; at < segment + stride; at += 4, cell++) {
      let value = reals[at] + t * (reals[at + 1] + t * (reals[at + 2] + t * reals[at + 3]))
      if (share !== 1.0) {
        let gap = value - column[cell]
        if (shape === ANGULAR) gap -= TURN * Math.floor(gap / TURN + 0.5)
        value = column[cell] + gap * share
      }
      if (value !== column[cell]) changes = marks
      column[cell] = value
    }
    if (changes === 0) continue
    dirty[slot] |= marks
    dirtyBlocks[slot >> BLOCK_SHIFT] = 1
  }
}
