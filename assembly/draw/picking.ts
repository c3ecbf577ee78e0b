// Finds what a layer shows at a point.
import { SHOWN } from '../abi'
import { IntList } from '../collections'
import { layerOf, look, mask, quadCount, quadStart, world } from '../columns'
import { batch } from '../exchange'
import { F32, newF32, overlaps } from '../target'
import { sortInTreeOrder } from '../tree-order'
import { arrange, drawOrder } from './draw-order'
import { layers } from './layer'
import { quadRects } from './quads'

/** The point, in the form that `overlaps` takes. */
const probe: F32 = newF32(4)
const hits = new IntList()

/** Includes the lower edge and not the upper one, so that neighbours share no point. A negative size mirrors. */
function spans(start: f64, size: f64, value: f64): bool {
  return value >= start !== value >= start + size
}

function covers(slot: i32, x: f64, y: f64): bool {
  const at = slot * 6
  const determinant = world[at] * world[at + 3] - world[at + 1] * world[at + 2]
  if (determinant === 0.0) return false
  const offsetX = x - world[at + 4]
  const offsetY = y - world[at + 5]
  const localX = (world[at + 3] * offsetX - world[at + 2] * offsetY) / determinant
  const localY = (world[at] * offsetY - world[at + 1] * offsetX) / determinant
  const end = quadStart[slot] + quadCount[slot]
  for (let quad = quadStart[slot]; quad < end; quad++) {
    const rect = quad * 4
    if (!spans(quadRects[rect], quadRects[rect + 2], localX)) continue
    if (spans(quadRects[rect + 1], quadRects[rect + 3], localY)) return true
  }
  return false
}

/** The first index from `start` whose bounds touch the probe, or `count`. It calls nothing, so it stays in registers. */
function nextTouching(bounds: F32, start: i32, count: i32): i32 {
  const area = probe
  let index = start
  for (; index + 4 <= count; index += 4) {
    if (overlaps(bounds, index, area) || overlaps(bounds, index + 1, area)) break
    if (overlaps(bounds, index + 2, area) || overlaps(bounds, index + 3, area)) break
  }
  while (index < count && !overlaps(bounds, index, area)) index++
  return index
}

/**
 * Fills `batch`, front to back, with the layer's nodes that have a quad at a point of its space. Slots that `batch`
 * holds already take their places among those, if the camera would see them in this layer. Call after `propagate`.
 */
export function pick(layerId: i32, x: f64, y: f64, cameraMask: i32): void {
  hits.length = 0
  for (let i = 0; i < batch.length; i++) {
    const slot = batch.data[i]
    if (shownLayerOf(slot, cameraMask) === layerId) hits.push(slot)
  }

  probe[0] = x
  probe[1] = y
  probe[2] = -x
  probe[3] = -y
  const layer = layers.get(layerId)
  const count = layer.members.length
  for (let i = nextTouching(layer.bounds, 0, count); i < count; i = nextTouching(layer.bounds, i + 1, count)) {
    const slot = layer.members.data[i]
    if ((mask[slot] & cameraMask) !== 0 && covers(slot, x, y)) hits.push(slot)
  }

  sortInTreeOrder(hits)
  arrange(hits)
  batch.length = 0
  for (let i = drawOrder.length - 1; i >= 0; i--) batch.push(drawOrder.data[i])
}

/** The layer in which a camera would see an item, or 0 if it is hidden or masked. Call after `propagate`. */
export function shownLayerOf(slot: i32, cameraMask: i32): i32 {
  return (look[slot] & SHOWN) !== 0 && (mask[slot] & cameraMask) !== 0 ? layerOf[slot] : 0
}
