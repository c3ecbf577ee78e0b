import { IntList, Pool } from '../collections'
import { layerOf, mask, memberIndex } from '../columns'
import { SortedList } from '../sorted-list'
import { F32, newF32, overlaps } from '../target'
import { arrange, drawOrder } from './draw-order'
import { Instances } from './instances'
import { Layer, layers } from './layer'

// A member's placement when it has no instances.
const OUTSIDE = -1
const ENTERING = -2

/** How far the window reaches past each side of the view, as a fraction of the view's size. */
const MARGIN = 0.2
/** A window this many times the view's size, after zooming in, is drawn again tighter. */
const LOOSEST_FIT = 2.0

/**
 * One layer as one camera sees it. It draws the members that touch a window somewhat larger than the view, so a pan
 * costs nothing until the view reaches the window's edge, and a frame costs only the members that changed.
 */
export class DrawList {
  readonly id: i32
  readonly instances: Instances = new Instances()

  private layer: Layer | null = null
  /** The members in the window. */
  private readonly near: SortedList = new SortedList()
  /** For each member of the layer: its first instance, OUTSIDE or ENTERING. */
  private readonly placement: IntList = new IntList()
  /** The window, in the form that `overlaps` takes. */
  private readonly area: F32 = newF32(4)
  private reachX: f64 = -1.0
  private reachY: f64 = -1.0
  private cameraMask: i32 = 0
  private membersLeft: bool = false
  private mustRebuild: bool = false
  private ySorted: bool = false

  constructor(id: i32) {
    this.id = id
  }

  open(layer: Layer): void {
    this.layer = layer
    this.forgetWindow()
    layer.drawLists.push(this)
    for (let i = 0; i < layer.members.length; i++) this.memberAdded()
  }

  close(): void {
    const lists = this.layer!.drawLists
    lists[lists.indexOf(this)] = lists[lists.length - 1]
    lists.pop()
    this.near.dispose()
    this.placement.dispose()
    this.instances.dispose()
  }

  memberAdded(): void {
    this.placement.push(OUTSIDE)
  }

  /** The layer's last member has taken `index`. */
  memberRemoved(index: i32): void {
    this.evict(index)
    this.placement.data[index] = this.placement.pop()
  }

  memberChanged(slot: i32, index: i32): void {
    const placement = this.placement.data[index]
    if (!this.sees(slot, index)) this.evict(index)
    else if (placement === OUTSIDE) this.enter(slot, index)
    else if (this.ySorted) this.mustRebuild = true
    else if (!this.mustRebuild && placement >= 0) this.instances.patch(placement, slot)
  }

  /** Brings the instances up to date for a view, given by its centre and half size in the layer's space. */
  build(x: f64, y: f64, halfWidth: f64, halfHeight: f64, cameraMask: i32): void {
    const anchor = this.instances.anchor
    const fits =
      Math.abs(x - anchor[0]) + halfWidth <= this.reachX &&
      Math.abs(y - anchor[1]) + halfHeight <= this.reachY &&
      this.reachX <= halfWidth * LOOSEST_FIT + 2.0
    if (!fits || cameraMask !== this.cameraMask) this.moveWindow(x, y, halfWidth, halfHeight, cameraMask)
    if (this.mustRebuild) this.rebuild()
    this.instances.collectUploads()
  }

  @inline private sees(slot: i32, index: i32): bool {
    return overlaps(this.layer!.bounds, index, this.area) && (mask[slot] & this.cameraMask) !== 0
  }

  private enter(slot: i32, index: i32): void {
    this.placement.data[index] = ENTERING
    this.near.newcomers.push(slot)
    this.mustRebuild = true
    // A list that is not being built, as in a hidden layer, must not collect newcomers for ever.
    if (this.near.newcomers.length > this.placement.length * 2) this.forgetWindow()
  }

  private evict(index: i32): void {
    if (this.placement.data[index] >= 0) {
      this.membersLeft = true
      this.mustRebuild = true
    }
    this.placement.data[index] = OUTSIDE
  }

  private forgetWindow(): void {
    this.reachX = -1.0
    this.cameraMask = 0
  }

  private moveWindow(x: f64, y: f64, halfWidth: f64, halfHeight: f64, cameraMask: i32): void {
    // A whole-number anchor keeps whole-number positions exact in floats.
    const anchorX = Math.floor(x)
    const anchorY = Math.floor(y)
    this.instances.anchor[0] = anchorX
    this.instances.anchor[1] = anchorY
    this.reachX = halfWidth * (1.0 + 2.0 * MARGIN) + 1.0
    this.reachY = halfHeight * (1.0 + 2.0 * MARGIN) + 1.0
    // Rounding to floats never reorders two numbers, so it can only let a few more members in.
    this.area[0] = anchorX + this.reachX
    this.area[1] = anchorY + this.reachY
    this.area[2] = this.reachX - anchorX
    this.area[3] = this.reachY - anchorY
    this.cameraMask = cameraMask
    this.mustRebuild = true

    const members = this.layer!.members
    for (let index = 0; index < members.length; index++) {
      const slot = members.data[index]
      if (!this.sees(slot, index)) {
        if (this.placement.data[index] !== OUTSIDE) this.evict(index)
      } else if (this.placement.data[index] === OUTSIDE) {
        this.placement.data[index] = ENTERING
        this.near.newcomers.push(slot)
      }
    }
  }

  /** The placement of a slot that was noted earlier, and may since have left the layer or been reused. */
  @inline private placementOf(slot: i32): i32 {
    const index = memberIndex[slot]
    return index >= 0 && layerOf[slot] === this.layer!.id ? this.placement.data[index] : OUTSIDE
  }

  private refreshNear(): void {
    const slots = this.near.slots
    if (this.membersLeft) {
      let kept = 0
      for (let i = 0; i < slots.length; i++) {
        if (this.placementOf(slots.data[i]) >= 0) slots.data[kept++] = slots.data[i]
      }
      slots.length = kept
    }
    const newcomers = this.near.newcomers
    let confirmed = 0
    for (let i = 0; i < newcomers.length; i++) {
      const slot = newcomers.data[i]
      if (this.placementOf(slot) !== ENTERING) continue
      this.placement.data[memberIndex[slot]] = 0
      newcomers.data[confirmed++] = slot
    }
    newcomers.length = confirmed
    this.near.admitNewcomers()
  }

  private rebuild(): void {
    this.refreshNear()
    this.ySorted = arrange(this.near.slots)
    const instances = this.instances
    instances.clear()
    for (let i = 0; i < drawOrder.length; i++) {
      const slot = drawOrder.data[i]
      this.placement.data[memberIndex[slot]] = instances.count
      instances.append(slot)
    }
    instances.endRun()
    this.membersLeft = false
    this.mustRebuild = false
  }
}

export const drawLists = new Pool<DrawList>((id: i32): DrawList => new DrawList(id))

export function createDrawList(layer: i32): i32 {
  const list = drawLists.acquire()
  list.open(layers.get(layer))
  return list.id
}

export function destroyDrawList(id: i32): void {
  drawLists.get(id).close()
  drawLists.release(id)
}
