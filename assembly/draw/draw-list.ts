import { MOVED } from '../abi'
import { NEW_AXES, NEW_QUADS, SLOT_SHIFT } from '../changes'
import { IntList, Pool } from '../collections'
import * as columns from '../columns'
import { SortedList } from '../sorted-list'
import { bit, I32, isClearOf, narrowIfWithin, narrowRow, pairOf } from '../target'
import { DetailLevels, switched } from '../visibility/detail'
import { touches } from './bounds'
import { arrange, drawOrder } from './draw-order'
import { Instances } from './instances'
import { Layer, layers, touching } from './layer'
import { PAGE_SHIFT } from './stream'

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

  private layerId: i32 = 0
  /** The members in the window. */
  private readonly near: SortedList = new SortedList()
  /** For each member of the layer: its first instance, OUTSIDE or ENTERING. */
  private readonly placement: IntList = new IntList()
  private readonly detail: DetailLevels = new DetailLevels()
  /** The window's half size. Its centre is the instances' anchor. */
  private reachX: f64 = -1.0
  private reachY: f64 = -1.0
  private cameraMask: i32 = 0
  private membersLeft: bool = false
  private mustReorder: bool = false
  private ySorted: bool = false

  constructor(id: i32) {
    this.id = id
  }

  open(layer: Layer): void {
    this.layerId = layer.id
    this.forgetWindow()
    layer.drawLists.push(this)
    for (let i = 0; i < layer.members.length; i++) this.memberAdded()
  }

  close(): void {
    const lists = layers.get(this.layerId).drawLists
    lists[lists.indexOf(this)] = lists[lists.length - 1]
    lists.pop()
    this.near.dispose()
    this.placement.dispose()
    this.detail.dispose()
    this.instances.dispose()
  }

  memberAdded(): void {
    this.placement.push(OUTSIDE)
  }

  /** The layer's last member has taken `member`. */
  memberRemoved(member: i32): void {
    this.evict(member)
    this.placement.data[member] = this.placement.pop()
  }

  /** Takes in those of a chunk of changes that are members of the layer. Returns whether any is in another layer. */
  refresh(entries: I32, start: i32, end: i32): bool {
    const layer = this.layerId
    const layerOf = columns.layerOf
    const memberIndex = columns.memberIndex
    const quadCount = columns.quadCount
    const origin = columns.origin
    const worldAxes = columns.axes
    const extent = columns.extent
    const placement = this.placement.data
    const origins = this.instances.origins.floats
    const originPages = this.instances.origins.changedPages
    const axes = this.instances.axes.floats
    const axesPages = this.instances.axes.changedPages
    const center = pairOf(this.instances.anchor[0], this.instances.anchor[1])
    const reach = pairOf(this.reachX, this.reachY)
    let hasMoved = false
    let hasOthers = false
    for (let i = start; i < end; i++) {
      const entry = entries[i]
      const slot = entry >> SLOT_SHIFT
      const member = memberIndex[slot]
      if (member < 0) continue
      if (layerOf[slot] !== layer) {
        hasOthers = true
        continue
      }
      const index = placement[member]
      // Most of a busy frame is two cases: a node that stays outside the window, and a sprite that stays inside it.
      if (index < 0) {
        const isMeasured = extent[slot * 2] !== columns.UNMEASURED
        if (index === OUTSIDE && isMeasured && inline.always(isClearOf(origin, extent, slot, center, reach))) continue
      } else if (((entry & NEW_QUADS) | (quadCount[slot] - 1)) === 0) {
        if (inline.always(narrowIfWithin(origins, index, origin, slot, center, reach))) {
          originPages[index >> PAGE_SHIFT] = 1
          hasMoved = true
          if (!(entry & NEW_AXES)) continue
          inline.always(narrowRow(axes, index, worldAxes, slot))
          axesPages[index >> PAGE_SHIFT] = 1
          continue
        }
      }
      this.refreshMember(slot, member, entry)
    }
    if (hasMoved && this.ySorted) this.mustReorder = true
    return hasOthers
  }

  /** Brings the instances up to date for a view, given by its centre and half size in the layer's space. Returns whether they changed. */
  build(x: f64, y: f64, halfWidth: f64, halfHeight: f64, cameraMask: i32): bool {
    const anchor = this.instances.anchor
    const fits =
      Math.abs(x - anchor[0]) + halfWidth <= this.reachX &&
      Math.abs(y - anchor[1]) + halfHeight <= this.reachY &&
      this.reachX <= halfWidth * LOOSEST_FIT + 2.0
    if (this.placement.length > 0 && this.detail.choose()) {
      for (let i = 0; i < switched.length; i++) this.reviewBranch(switched.data[i])
    }
    if (!fits || cameraMask !== this.cameraMask) this.moveWindow(x, y, halfWidth, halfHeight, cameraMask)
    const reordered = this.mustReorder
    if (reordered) this.reorder()
    return this.instances.collectUploads() || reordered
  }

  @inline private sees(slot: i32): bool {
    const anchor = this.instances.anchor
    const isNear = touches(slot, anchor[0], anchor[1], this.reachX, this.reachY)
    return isNear && (columns.mask[slot] & this.cameraMask) !== 0 && this.detail.shows(slot)
  }

  /** Lets in, or turns out, the members below a node whose level of detail has changed. */
  private reviewBranch(top: i32): void {
    for (let slot = columns.firstChild[top]; slot !== 0; slot = columns.nextSibling[slot]) {
      const member = columns.memberIndex[slot]
      if (member >= 0 && columns.layerOf[slot] === this.layerId) this.refreshMember(slot, member, 0)
      this.reviewBranch(slot)
    }
  }

  private refreshMember(slot: i32, member: i32, marks: i32): void {
    const first = this.placement.data[member]
    if (!this.sees(slot)) {
      this.evict(member)
    } else if (first === OUTSIDE) {
      this.enter(slot, member)
      // A list that is not being built, as in a hidden layer, must not collect newcomers for ever.
      if (this.near.newcomers.length > this.placement.length * 2) this.forgetWindow()
    } else if (first >= 0) {
      if (marks & (MOVED | NEW_AXES)) {
        this.instances.writeOrigin(first, slot)
        if (this.ySorted) this.mustReorder = true
      }
      if (marks & NEW_AXES) this.instances.writeAxes(first, slot)
      if (marks & NEW_QUADS) this.instances.writeFaces(first, slot)
    }
  }

  private enter(slot: i32, member: i32): void {
    this.placement.data[member] = ENTERING
    this.near.newcomers.push(slot)
    this.mustReorder = true
  }

  private evict(member: i32): void {
    if (this.placement.data[member] >= 0) {
      this.membersLeft = true
      this.mustReorder = true
    }
    this.placement.data[member] = OUTSIDE
  }

  private forgetWindow(): void {
    this.reachX = -1.0
    this.cameraMask = 0
  }

  private moveWindow(x: f64, y: f64, halfWidth: f64, halfHeight: f64, cameraMask: i32): void {
    // A whole-number anchor keeps whole-number positions exact in floats.
    const anchorX = Math.floor(x)
    const anchorY = Math.floor(y)
    const reachX = halfWidth * (1.0 + 2.0 * MARGIN) + 1.0
    const reachY = halfHeight * (1.0 + 2.0 * MARGIN) + 1.0
    this.instances.anchor[0] = anchorX
    this.instances.anchor[1] = anchorY
    this.reachX = reachX
    this.reachY = reachY
    this.cameraMask = cameraMask

    if (this.membersLeft) this.dropLeavers()
    const near = this.near.slots
    for (let i = 0; i < near.length; i++) this.refreshMember(near.data[i], columns.memberIndex[near.data[i]], MOVED)
    const newcomers = this.near.newcomers
    for (let i = 0; i < newcomers.length; i++) {
      const slot = newcomers.data[i]
      if (this.placementOf(slot) === ENTERING) this.evict(columns.memberIndex[slot])
    }
    newcomers.length = 0
    layers.get(this.layerId).findTouching(anchorX, anchorY, reachX, reachY, cameraMask)
    for (let i = 0; i < touching.length; i++) {
      const slot = touching.data[i]
      if (this.placementOf(slot) === OUTSIDE && this.detail.shows(slot)) this.enter(slot, columns.memberIndex[slot])
    }
    this.mustReorder = true
  }

  /** The placement of a slot that was noted earlier, and may since have left the layer, and even been reused. */
  @inline private placementOf(slot: i32): i32 {
    const member = columns.memberIndex[slot]
    return member >= 0 && columns.layerOf[slot] === this.layerId ? this.placement.data[member] : OUTSIDE
  }

  private dropLeavers(): void {
    const slots = this.near.slots.data
    let kept = 0
    for (let i = 0, count = this.near.slots.length; i < count; i++) {
      const slot = slots[i]
      slots[kept] = slot
      kept += bit(this.placementOf(slot) >= 0)
    }
    this.near.slots.length = kept
  }

  private placeNewcomers(): void {
    const newcomers = this.near.newcomers
    let confirmed = 0
    for (let i = 0; i < newcomers.length; i++) {
      const slot = newcomers.data[i]
      if (this.placementOf(slot) !== ENTERING) continue
      this.placement.data[columns.memberIndex[slot]] = this.instances.append(slot)
      newcomers.data[confirmed++] = slot
    }
    newcomers.length = confirmed
    this.near.admitNewcomers()
  }

  private reorder(): void {
    if (this.membersLeft) this.dropLeavers()
    this.placeNewcomers()
    this.ySorted = arrange(this.near.slots, layers.get(this.layerId).ySorted)
    this.instances.reorder(drawOrder, this.placement.data)
    this.membersLeft = false
    this.mustReorder = false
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
