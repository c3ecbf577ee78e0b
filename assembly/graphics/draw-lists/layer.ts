import { SLOT_SHIFT } from '../../core/changes'
import { IntList, Pool } from '../../core/collections'
import { layerOf, mask, memberIndex } from '../../core/columns'
import { I32 } from '../../target'
import { measureSwitches, switches } from '../visibility/detail'
import { scanByX, touches } from './bounds'
import { DrawList } from './draw-list'
import { Placements, sharedPlacements } from './placement'
import { StillIndex } from './still-index'

/** The result of `findNear` and `keepTouching`. */
export const touching = new IntList()

/** The nodes that have something to show in one layer, in no order. They join and leave in constant time. */
export class Layer {
  readonly id: i32
  readonly members: IntList = new IntList()
  /** One for each view of the layer. */
  readonly drawLists: DrawList[] = []
  /** Whether the draw lists have seen the current chunk of changes. */
  refreshed: bool = false
  ySorted: bool = false
  readonly stillIndex: StillIndex = new StillIndex()

  constructor(id: i32) {
    this.id = id
  }

  add(slot: i32): void {
    memberIndex[slot] = this.members.length
    this.members.push(slot)
  }

  @inline has(slot: i32): bool {
    return memberIndex[slot] >= 0 && layerOf[slot] === this.id
  }

  /** Placements that none of the layer's draw lists uses. */
  sparePlacements(): Placements {
    let index = 0
    while (this.uses(sharedPlacements(index))) index++
    return sharedPlacements(index)
  }

  private uses(placements: Placements): bool {
    for (let i = 0; i < this.drawLists.length; i++)
      if (this.drawLists[i].visibleSet.placements === placements) return true
    return false
  }

  /** Fills `touching` with at least the members that touch a box. Some may be there twice, or be members no more. */
  findNear(x: f64, y: f64, reachX: f64, reachY: f64): void {
    const isIndexed = this.stillIndex.search(this.members, x, y, reachX, reachY, touching)
    if (!isIndexed) scanByX(this.members, x, reachX, touching)
  }

  /** Keeps those of `touching` that are members, that do touch the box, and that a camera with this mask sees. */
  keepTouching(x: f64, y: f64, reachX: f64, reachY: f64, cameraMask: i32): void {
    const found = touching.data
    let count = 0
    for (let i = 0; i < touching.length; i++) {
      const slot = found[i]
      if (this.has(slot) && touches(slot, x, y, reachX, reachY) && mask[slot] & cameraMask) found[count++] = slot
    }
    touching.length = count
  }

  /** The last member fills the hole. */
  remove(slot: i32): void {
    const member = memberIndex[slot]
    const last = this.members.pop()
    this.members.data[member] = last
    memberIndex[last] = member
    memberIndex[slot] = -1
    for (let i = 0; i < this.drawLists.length; i++) this.drawLists[i].visibleSet.evict(slot)
  }
}

export const layers = new Pool<Layer>((id: i32): Layer => new Layer(id))
const refreshedLayers = new IntList()

/** Hands a chunk of changes to the draw lists of each layer that has a member in it. */
export function refreshLayers(entries: I32, start: i32, end: i32): void {
  if (switches.length > 0) measureSwitches(entries, start, end)
  const layerColumn = layerOf
  let lastSeen = 0
  for (let i = start; i < end; i++) {
    const slot = entries[i] >> SLOT_SHIFT
    if (layerColumn[slot] === lastSeen || memberIndex[slot] < 0) continue
    lastSeen = layerColumn[slot]
    const layer = layers.get(lastSeen)
    if (layer.refreshed) continue
    layer.refreshed = true
    refreshedLayers.push(lastSeen)
    layer.stillIndex.note(lastSeen, entries, i, end)
    let hasOthers = true
    for (let list = 0; list < layer.drawLists.length; list++) hasOthers = layer.drawLists[list].refresh(entries, i, end)
    if (!hasOthers) break
  }
  while (refreshedLayers.length > 0) layers.get(refreshedLayers.pop()).refreshed = false
}

export function leaveLayer(slot: i32): void {
  if (memberIndex[slot] >= 0) layers.get(layerOf[slot]).remove(slot)
}

export function createLayer(ySorted: bool): i32 {
  const layer = layers.acquire()
  layer.ySorted = ySorted
  return layer.id
}

/** Ends a layer that has no draw lists left, and that no node in a tree names any more. */
export function destroyLayer(id: i32): void {
  const layer = layers.get(id)
  while (layer.members.length > 0) layer.remove(layer.members.data[0])
  layer.members.dispose()
  layer.stillIndex.dispose()
  layers.release(id)
}
