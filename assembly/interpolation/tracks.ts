// A track is a node's local transform before and after the last physics step. Only nodes that moved in it have one.
import { IntList, roomFor } from '../collections'
import { capacity, firstChild, markDirty, nextSibling, parent } from '../columns'
import { F64, I32, newF64, newI32, resize } from '../target'

// A row of `tracks` holds two of these: a `position` row, then a `pose` row.
export const POSE = 2
export const SKEW = 3
export const SCALE = 4
/** Where the transform after the step starts. */
export const AFTER = 6
export const TRACK = 12

export let tracks: F64 = newF64(0)
/** Each track's node. */
export const tracked = new IntList()
/** For each track, the marks that take a blend out of its node's world rows again. */
export const undoMarks = new IntList()

// A row of `states`, by slot.
/** The node's track plus 1, or 0. */
const TRACK_NUMBER = 0
/** The step in which the node was last reset. */
const RESET_IN = 1
const OPTED_OUT = 2
const STATE = 3

let states: I32 = newI32(0)
/** The tree that is in a physics step, or 0. */
export let steppingTree: i32 = 0
let step: i32 = 0

function coverAllSlots(): void {
  if (states.length < capacity * STATE) states = resize(states, capacity * STATE)
}

export function setSteppingTree(tree: i32): void {
  steppingTree = tree
  step = (step + 1) | 0
}

/** The index of a node's track, or -1. */
export function trackOf(slot: i32): i32 {
  return slot * STATE < states.length ? states[slot * STATE + TRACK_NUMBER] - 1 : -1
}

/** Returns the offset of a new row for the caller to fill, or -1 if the node is to be drawn where it is. */
export function startTrack(slot: i32): i32 {
  coverAllSlots()
  if (states[slot * STATE + RESET_IN] === step) return -1
  for (let above = slot; above !== 0; above = parent[above]) if (states[above * STATE + OPTED_OUT] !== 0) return -1
  const at = tracked.length * TRACK
  if (at === tracks.length) tracks = resize(tracks, roomFor(tracked.length) * TRACK)
  tracked.push(slot)
  undoMarks.push(0)
  states[slot * STATE + TRACK_NUMBER] = tracked.length
  return at
}

/** Ends a node's track, if it has one. The last track fills the hole. */
export function dropTrack(slot: i32): void {
  const track = trackOf(slot)
  if (track < 0) return
  if (undoMarks.data[track] !== 0) markDirty(slot, undoMarks.data[track])
  const last = tracked.pop()
  tracked.data[track] = last
  undoMarks.data[track] = undoMarks.pop()
  for (let i = 0; i < TRACK; i++) tracks[track * TRACK + i] = tracks[tracked.length * TRACK + i]
  states[last * STATE + TRACK_NUMBER] = track + 1
  states[slot * STATE + TRACK_NUMBER] = 0
}

/** Has a branch drawn where it is, wherever it goes in the rest of a running step. */
export function resetInterpolation(slot: i32): void {
  if (steppingTree === 0 && tracked.length === 0) return
  coverAllSlots()
  dropTrack(slot)
  states[slot * STATE + RESET_IN] = step
  for (let child = firstChild[slot]; child !== 0; child = nextSibling[child]) resetInterpolation(child)
}

export function isInterpolated(slot: i32): bool {
  return slot * STATE >= states.length || states[slot * STATE + OPTED_OUT] === 0
}

export function setInterpolated(slot: i32, on: bool): void {
  if (on) {
    if (!isInterpolated(slot)) states[slot * STATE + OPTED_OUT] = 0
    return
  }
  coverAllSlots()
  states[slot * STATE + OPTED_OUT] = 1
  resetInterpolation(slot)
}
