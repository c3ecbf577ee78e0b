// Tracks what each watching collider overlaps. A step searches only for pairs of which one side has changed, and merges
// them with the pairs that it had. Both lists are in one order, which is also that of the signals.
import { IntList, roomFor } from '../../core/collections'
import { keysFor, sortByKeys } from '../../core/sort'
import { F64, newF64, resize, toInt, toReal } from '../../target'
import { BEGUN, BULLET_KIND, DROPPED, ENDED, EPSILON, OTHER_ID, OTHER_SERIAL, OVERLAP_STATE } from './abi'
import { OVERLAP_WORDS, WATCHER_ID, WATCHER_SERIAL } from './abi'
import { noteChange } from './filing'
import { measure, sweep } from './geometry'
import { Grid } from './grid'
import { obstacles } from './obstacles'
import { catchUp } from './placement'
import { Collider, colliderOf, collisionWords, Piece, pieceOf, World, worldOf } from './records'
import { followLeads, found, openLeads, searchGrid, searchWorld } from './search'

/** Probes are gathered until they have this many leads, which are then followed side by side. */
const LEADS_AT_ONCE = 512

// Which side of a pair the probes of a search are.
const CHANGED_WATCHERS = 0
const STILL_WATCHERS = 1
const CHANGED_OTHERS = 2

// The two sides of each pair that this step has found, and the order of the pairs.
const watchers = new IntList()
const others = new IntList()
const order = new IntList()
let mostPairs: i32 = 0
/** Trades places with a world's list at each merge. */
let merged: F64 = newF64(0)
let changeCount: i32 = 0

/**
 * Brings a tree's overlaps up to date, and lists in `collisionWords` the changes that the facade is to hear of. Returns
 * how many, or -1 with nothing changed if there are more than `most` overlaps.
 */
export function findOverlaps(tree: i32, most: i32): i32 {
  catchUp()
  const world = worldOf(tree)
  if (world.changed.length === 0) return 0
  watchers.length = others.length = found.length = 0
  mostPairs = most
  countChanges(world)
  searchFromChanged(world)
  for (let i = 0; i < world.grids.length; i++) searchForStill(world, world.grids[i])
  if (watchers.length > most) return -1
  sortPairs()
  if (!merge(world)) return -1
  forgetChanges(world)
  return changeCount
}

/** From now on the facade hears of a collider's overlaps. Lists those that it has in `collisionWords`, and counts them. */
export function hearOverlaps(id: i32): i32 {
  const watcher = colliderOf(id)
  const world = watcher.world
  watcher.isHeard = true
  changeCount = 0
  if (world === null) return 0
  const rows = world.overlaps
  let first = 0
  for (let end = toInt(toReal(world.overlapsEnd) / toReal(OVERLAP_WORDS)); first < end;) {
    const middle = (first + end) >> 1
    if (rows[middle * OVERLAP_WORDS + WATCHER_SERIAL] < watcher.serial) first = middle + 1
    else end = middle
  }
  for (let at = first * OVERLAP_WORDS; at < world.overlapsEnd; at += OVERLAP_WORDS) {
    if (rows[at + WATCHER_SERIAL] !== watcher.serial) break
    if (isCurrent(rows, at)) report(rows, at, rows[at + OVERLAP_STATE])
  }
  return changeCount
}

/** Also drops from the list those that have left the world. */
function countChanges(world: World): void {
  const changed = world.changed
  for (let i = 0; i < world.grids.length; i++) world.grids[i].changedCount = 0
  let kept = 0
  for (let i = 0; i < changed.length; i++) {
    const collider = colliderOf(changed.data[i])
    if (collider.world !== world) continue
    changed.data[kept++] = collider.id
    for (let piece = collider.firstPiece; piece !== null; piece = piece!.next) {
      const grid = piece.grid
      if (grid !== null) grid.changedCount++
    }
  }
  changed.length = kept
}

/** Whether any of what a grid's members watch for is in another. */
function watches(grid: Grid, other: Grid): bool {
  return (grid.watchedKinds & other.kind) !== 0 && (grid.watchedLayers & other.layer) !== 0
}

function searchFromChanged(world: World): void {
  for (let i = 0; i < world.changed.length && watchers.length <= mostPairs; i++) {
    const watcher = colliderOf(world.changed.data[i])
    if (watcher.watchedKinds === 0) continue
    for (let piece = watcher.firstPiece; piece !== null; piece = piece!.next) {
      if (piece.grid !== null) searchWorld(world, watcher.watchedKinds, watcher.mask, piece.id)
      if (isSearchFull()) finishSearch(world, CHANGED_WATCHERS)
    }
  }
  finishSearch(world, CHANGED_WATCHERS)
}

/** Pairs a grid's still watchers with what has changed, searching from the side that has fewer. */
function searchForStill(world: World, grid: Grid): void {
  const stillCount = grid.members.length - grid.changedCount
  if (grid.watchedKinds === 0 || grid.members.length === 0) return
  let changedCount = 0
  for (let i = 0; i < world.grids.length; i++) {
    if (watches(grid, world.grids[i])) changedCount += world.grids[i].changedCount
  }
  if (changedCount === 0) return
  if (stillCount <= changedCount) searchFromStill(world, grid)
  else searchFromOthers(world, grid)
}

function searchFromStill(world: World, grid: Grid): void {
  for (let i = 0; i < grid.members.length && watchers.length <= mostPairs; i++) {
    const id = grid.members.data[i]
    if (pieceOf(id).collider.isChanged) continue
    for (let j = 0; j < world.grids.length; j++) {
      const other = world.grids[j]
      if (other.changedCount > 0 && watches(grid, other)) searchGrid(other, id)
    }
    if (isSearchFull()) finishSearch(world, STILL_WATCHERS)
  }
  finishSearch(world, STILL_WATCHERS)
}

function searchFromOthers(world: World, grid: Grid): void {
  for (let i = 0; i < world.changed.length && watchers.length <= mostPairs; i++) {
    for (let piece = colliderOf(world.changed.data[i]).firstPiece; piece !== null; piece = piece!.next) {
      const home = piece.grid
      if (home !== null && watches(grid, home)) searchGrid(grid, piece.id)
      if (isSearchFull()) finishSearch(world, CHANGED_OTHERS)
    }
  }
  finishSearch(world, CHANGED_OTHERS)
}

export function isSearchFull(): bool {
  return openLeads.length + found.length >= LEADS_AT_ONCE
}

function finishSearch(world: World, probes: i32): void {
  const side = probes === CHANGED_OTHERS ? 1 : 0
  do {
    followLeads()
    for (let i = 0; i < found.length; i += 2) {
      const own = pieceOf(found.data[i + side])
      const other = pieceOf(found.data[i + 1 - side])
      if (probes !== CHANGED_WATCHERS && (own.collider.isChanged || !other.collider.isChanged)) continue
      if (own.collider.slot === other.collider.slot || !overlap(world, own, other)) continue
      watchers.push(own.collider.id)
      others.push(other.collider.id)
    }
    found.length = 0
  } while (openLeads.length > 0 && watchers.length <= mostPairs)
  openLeads.length = 0
}

function overlap(world: World, own: Piece, other: Piece): bool {
  const watcher = own.collider
  const body = other.collider
  if (obstacles.isWithin(own, watcher.x, watcher.y, other, -EPSILON)) return true
  // A bullet also counts as having been wherever it passed during the step.
  if (body.kind !== BULLET_KIND || body.travelledAt !== world.steps) return false
  const x = body.fromX - watcher.x
  const y = body.fromY - watcher.y
  return (
    measure(other, own, x, y) > 0.0 && sweep(other, own, x, y, body.x - body.fromX, body.y - body.fromY, 0.0) <= 1.0
  )
}

function sortPairs(): void {
  order.reserve(watchers.length)
  order.length = watchers.length
  for (let i = 0; i < order.length; i++) order.data[i] = i
  sortOrderBy(others)
  sortOrderBy(watchers)
}

function sortOrderBy(ids: IntList): void {
  const keys = keysFor(order.length)
  for (let i = 0; i < order.length; i++) keys[i] = colliderOf(ids.data[order.data[i]]).serial
  sortByKeys(order.data, 0, order.length)
}

function colliderAt(rows: F64, at: i32): Collider {
  return colliderOf(toInt(rows[at]))
}

/** Whether both sides of a row are still in the stay in which they met. */
function isCurrent(rows: F64, at: i32): bool {
  if (colliderAt(rows, at + WATCHER_ID).serial !== rows[at + WATCHER_SERIAL]) return false
  return colliderAt(rows, at + OTHER_ID).serial === rows[at + OTHER_SERIAL]
}

function copyRow(to: F64, at: i32, from: F64, start: i32): void {
  for (let i = 0; i < OVERLAP_WORDS; i++) to[at + i] = from[start + i]
}

function report(rows: F64, at: i32, state: f64): void {
  const start = changeCount++ * OVERLAP_WORDS
  const words = collisionWords(start + OVERLAP_WORDS)
  copyRow(words, start, rows, at)
  words[start + OVERLAP_STATE] = state
}

/** Deals with an old row that this step has not found again. Returns whether it lasts. */
function review(rows: F64, at: i32): bool {
  const watcher = colliderAt(rows, at + WATCHER_ID)
  const isPresent = isCurrent(rows, at)
  if (isPresent && !watcher.isChanged && !colliderAt(rows, at + OTHER_ID).isChanged) return true
  if (watcher.isHeard) report(rows, at, toReal(isPresent ? ENDED : DROPPED))
  return false
}

/** Returns false if there are too many. */
function merge(world: World): bool {
  const old = world.overlaps
  const needed = world.overlapsEnd + order.length * OVERLAP_WORDS
  if (needed > merged.length) merged = resize(merged, roomFor(needed))
  const rows = merged
  let end = 0
  let next = 0
  changeCount = 0
  for (let i = 0; i < order.length || next < world.overlapsEnd;) {
    let lead = -1.0
    if (i < order.length) {
      const watcher = colliderOf(watchers.data[order.data[i]])
      const other = colliderOf(others.data[order.data[i]])
      // Two colliders may overlap in several pieces.
      const last = end - OVERLAP_WORDS
      if (end > 0 && rows[last + WATCHER_SERIAL] === watcher.serial && rows[last + OTHER_SERIAL] === other.serial) {
        i++
        continue
      }
      lead = next === world.overlapsEnd ? 1.0 : old[next + WATCHER_SERIAL] - watcher.serial
      if (lead === 0.0) lead = old[next + OTHER_SERIAL] - other.serial
      if (lead >= 0.0) i++
      if (lead > 0.0) {
        begin(rows, end, watcher, other, world.steps)
        end += OVERLAP_WORDS
        continue
      }
    }
    if (lead === 0.0 || review(old, next)) {
      copyRow(rows, end, old, next)
      end += OVERLAP_WORDS
    }
    next += OVERLAP_WORDS
  }
  if (end > mostPairs * OVERLAP_WORDS) return false
  merged = old
  world.overlaps = rows
  world.overlapsEnd = end
  return true
}

function begin(rows: F64, at: i32, watcher: Collider, other: Collider, step: i32): void {
  rows[at + WATCHER_SERIAL] = watcher.serial
  rows[at + OTHER_SERIAL] = other.serial
  rows[at + WATCHER_ID] = toReal(watcher.id)
  rows[at + OTHER_ID] = toReal(other.id)
  rows[at + OVERLAP_STATE] = toReal(step)
  if (watcher.isHeard) report(rows, at, toReal(BEGUN))
}

function forgetChanges(world: World): void {
  const count = world.changed.length
  world.changed.length = 0
  for (let i = 0; i < count; i++) {
    const collider = colliderOf(world.changed.data[i])
    collider.isChanged = false
    // What a bullet has only passed through must be let go of in the next step, even if it stops.
    if (collider.kind === BULLET_KIND && collider.travelledAt === world.steps) noteChange(world, collider)
  }
}
