import { IntList, Pool } from '../collections'
import { layerOf, memberIndex, world } from '../columns'
import { F32, newF32, resize, writeBounds } from '../target'
import { DrawList } from './draw-list'
import { enclosingQuad, quadRects } from './quads'

/** The nodes that have something to show in one layer, in no order, packed so that culling reads them in a row. */
export class Layer {
  readonly id: i32
  readonly members: IntList = new IntList()
  /** Each member's world bounds. */
  bounds: F32 = newF32(0)
  /** One for each view of the layer. */
  readonly drawLists: DrawList[] = []

  constructor(id: i32) {
    this.id = id
  }

  /** The member's bounds are unknown until `refresh`. */
  add(slot: i32): void {
    memberIndex[slot] = this.members.length
    this.members.push(slot)
    if (this.members.length * 4 > this.bounds.length) this.bounds = resize(this.bounds, this.members.data.length * 4)
    for (let i = 0; i < this.drawLists.length; i++) this.drawLists[i].memberAdded()
  }

  /** The last member fills the hole. */
  remove(slot: i32): void {
    const index = memberIndex[slot]
    const lastSlot = this.members.pop()
    const last = this.members.length
    this.members.data[index] = lastSlot
    memberIndex[lastSlot] = index
    memberIndex[slot] = -1
    for (let side = 0; side < 4; side++) this.bounds[index * 4 + side] = this.bounds[last * 4 + side]
    for (let i = 0; i < this.drawLists.length; i++) this.drawLists[i].memberRemoved(index)
  }

  /** Takes in a member's new transform, colour or quads. */
  refresh(slot: i32): void {
    const index = memberIndex[slot]
    writeBounds(this.bounds, index, world, slot, quadRects, enclosingQuad(slot))
    for (let i = 0; i < this.drawLists.length; i++) this.drawLists[i].memberChanged(slot, index)
  }
}

export const layers = new Pool<Layer>((id: i32): Layer => new Layer(id))

export function leaveLayer(slot: i32): void {
  if (memberIndex[slot] >= 0) layers.get(layerOf[slot]).remove(slot)
}

export function createLayer(): i32 {
  return layers.acquire().id
}

/** Ends a layer that has no draw lists left, and that no node in a tree names any more. */
export function destroyLayer(id: i32): void {
  const layer = layers.get(id)
  while (layer.members.length > 0) layer.remove(layer.members.data[0])
  layer.members.dispose()
  layer.bounds = resize(layer.bounds, 0)
  layers.release(id)
}
