// Finds what a layer shows at a point.
import { QUAD_WORDS, SHOWN } from '../../abi'
import { IntList } from '../../core/collections'
import { axes, layerOf, drawFlags, mask, origin, quadCount, quadStart } from '../../core/columns'
import { batch } from '../../core/exchange'
import { sortInTreeOrder } from '../../core/tree-order'
import { mayShow } from '../visibility/detail'
import { arrange } from './draw-order'
import { layers, touching } from './layer'
import { quadRects } from './quads'

const hits = new IntList()

/** Includes the lower edge and not the upper one, so that neighbours share no point. A negative size mirrors. */
function spans(start: f64, size: f64, value: f64): bool {
  return value >= start !== value >= start + size
}

function covers(slot: i32, x: f64, y: f64): bool {
  const at = slot * 4
  const determinant = axes[at] * axes[at + 3] - axes[at + 1] * axes[at + 2]
  if (determinant === 0.0) return false
  const offsetX = x - origin[slot * 2]
  const offsetY = y - origin[slot * 2 + 1]
  const localX = (axes[at + 3] * offsetX - axes[at + 2] * offsetY) / determinant
  const localY = (axes[at] * offsetY - axes[at + 1] * offsetX) / determinant
  const end = quadStart[slot] + quadCount[slot]
  for (let quad = quadStart[slot]; quad < end; quad++) {
    const rect = quad * QUAD_WORDS
    if (!spans(quadRects[rect], quadRects[rect + 2], localX)) continue
    if (spans(quadRects[rect + 1], quadRects[rect + 3], localY)) return true
  }
  return false
}

/**
 * Fills `batch`, front to back, with the layer's nodes that have a quad at a point of its space. Slots that `batch`
 * holds already take their places among those, if the camera would see them in this layer. Call after `propagate`
 * and `setViewScale`.
 */
export function pick(layerId: i32, x: f64, y: f64, cameraMask: i32): void {
  hits.length = 0
  for (let i = 0; i < batch.length; i++) {
    const slot = batch.data[i]
    if (shownLayerOf(slot, cameraMask) === layerId && mayShow(slot)) hits.push(slot)
  }

  const layer = layers.get(layerId)
  layer.findNear(x, y, 0.0, 0.0)
  layer.keepTouching(x, y, 0.0, 0.0, cameraMask)
  for (let i = 0; i < touching.length; i++) {
    const slot = touching.data[i]
    if (covers(slot, x, y) && mayShow(slot)) hits.push(slot)
  }

  sortInTreeOrder(hits)
  // A node may have been found twice.
  let distinct = 0
  for (let i = 0; i < hits.length; i++) {
    if (i === 0 || hits.data[i] !== hits.data[distinct - 1]) hits.data[distinct++] = hits.data[i]
  }
  hits.length = distinct
  const order = arrange(hits, layer.ySorted)
  batch.length = 0
  for (let i = order.length - 1; i >= 0; i--) batch.push(order.data[i])
}

/** The layer in which a camera would see an item, or 0 if it is hidden or masked. Call after `propagate`. */
export function shownLayerOf(slot: i32, cameraMask: i32): i32 {
  return (drawFlags[slot] & SHOWN) !== 0 && (mask[slot] & cameraMask) !== 0 ? layerOf[slot] : 0
}
