// Watchers are nodes that want to know when a rectangle of theirs comes on a viewport's screen, or leaves it.
import { Pool } from '../../core/collections'
import { axes, origin } from '../../core/columns'
import { batch } from '../../core/exchange'
import { sortInTreeOrder } from '../../core/tree-order'
import { F64, newF64, resize } from '../../target'
import { shownLayerOf } from '../draw-lists/picking'
import { Rows } from './rows'

// A watcher's row: the rectangle's centre and half size, then whether it is on the screen.
const ON_SCREEN = 4
const WIDTH = 5
/** A layer's view: a, b, c, d, tx, ty from its space to the screen's, measured from the middle of the screen. */
const VIEW_WIDTH = 6

/** The watchers of one viewport. */
class WatcherSet {
  readonly id: i32
  readonly rows: Rows = new Rows(WIDTH)

  constructor(id: i32) {
    this.id = id
  }
}

const sets = new Pool<WatcherSet>((id: i32): WatcherSet => new WatcherSet(id))
let views: F64 = newF64(0)

export function addWatcher(set: i32, slot: i32, x: f64, y: f64, halfWidth: f64, halfHeight: f64): void {
  const rows = sets.get(set).rows
  const isNew = rows.rowOf(slot) < 0
  const at = rows.add(slot)
  rows.numbers[at] = x
  rows.numbers[at + 1] = y
  rows.numbers[at + 2] = halfWidth
  rows.numbers[at + 3] = halfHeight
  if (isNew) rows.numbers[at + ON_SCREEN] = 0.0
}

export function removeWatcher(set: i32, slot: i32): void {
  sets.get(set).rows.remove(slot)
}

export function createWatchers(): i32 {
  return sets.acquire().id
}

/** Ends a set that is empty. */
export function destroyWatchers(set: i32): void {
  sets.release(set)
}

/** The views for the next scan, by layer, with room up to `lastLayer`. NaN stands for a layer that is not shown. */
export function layerViews(lastLayer: i32): F64 {
  if ((lastLayer + 1) * VIEW_WIDTH > views.length) views = resize(views, (lastLayer + 1) * VIEW_WIDTH)
  return views
}

/** Fills `batch`, in tree order, with the watchers that have come on or gone off a screen. Call after `propagate`. */
export function scanWatchers(set: i32, halfWidth: f64, halfHeight: f64, cameraMask: i32): void {
  const rows = sets.get(set).rows
  const numbers = rows.numbers
  batch.length = 0
  for (let row = 0; row < rows.slots.length; row++) {
    const slot = rows.slots.data[row]
    const at = row * WIDTH
    const view = shownLayerOf(slot, cameraMask) * VIEW_WIDTH
    const isSeen =
      view < views.length &&
      overlaps(slot, numbers, at, view, halfWidth) &&
      overlaps(slot, numbers, at, view + 1, halfHeight)
    const state = isSeen ? 1.0 : 0.0
    if (state === numbers[at + ON_SCREEN]) continue
    numbers[at + ON_SCREEN] = state
    batch.push(slot)
  }
  sortInTreeOrder(batch)
}

/** Whether a watcher overlaps the screen along one axis, whose three numbers of a view start at `view`. */
function overlaps(slot: i32, numbers: F64, at: i32, view: i32, reach: f64): bool {
  const perX = views[view] * axes[slot * 4] + views[view + 2] * axes[slot * 4 + 1]
  const perY = views[view] * axes[slot * 4 + 2] + views[view + 2] * axes[slot * 4 + 3]
  const start = views[view] * origin[slot * 2] + views[view + 2] * origin[slot * 2 + 1] + views[view + 4]
  const middle = start + perX * numbers[at] + perY * numbers[at + 1]
  return Math.abs(middle) <= reach + Math.abs(perX) * numbers[at + 2] + Math.abs(perY) * numbers[at + 3]
}
