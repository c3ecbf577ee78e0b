import { MOVED, RESTYLED } from '../../abi'
import { NEW_AXES, NEW_QUADS, SLOT_SHIFT } from '../../core/changes'
import { IntList, Pool } from '../../core/collections'
import * as columns from '../../core/columns'
import { bit, I32, isWithin, narrowPair, narrowRow, pairOf } from '../../target'
import { DetailLevels, switched } from '../visibility/detail'
import { staysOutside, touches } from './bounds'
import { Instances } from './instances'
import { Layer, layers, touching } from './layer'
import { FIRST_SHIFT, OUTSIDE, PAGE_SHIFT, PLACED, SINGLE } from './layout'
import { VisibleSet } from './visible-set'

/** How far the window reaches past each side of the view, as a fraction of the view's size. */
const MARGIN = 0.2
/** A window this many times the view's size, after zooming in, is drawn again tighter. */
const LOOSEST_FIT = 2.0

/** The members of a window that has moved, as changes. */
const shifted = new IntList()

/**
 * One layer as one camera sees it. It draws the members that touch a window somewhat larger than the view, so a pan
 * costs nothing until the view reaches the window's edge, and a frame costs only the members that changed.
 */
export class DrawList {
  readonly id: i32
  readonly visibleSet: VisibleSet = new VisibleSet()
  readonly instances: Instances = this.visibleSet.instances

  private readonly detail: DetailLevels = new DetailLevels()
  /** The window's half size. Its centre is the instances' anchor. */
  reachX: f64 = -1.0
  reachY: f64 = -1.0
  private cameraMask: i32 = 0

  constructor(id: i32) {
    this.id = id
  }

  open(layer: Layer): void {
    this.visibleSet.layer = layer
    this.visibleSet.placements = layer.sparePlacements()
    this.visibleSet.placements.fitted()
    this.forgetWindow()
    layer.drawLists.push(this)
  }

  close(): void {
    const layer = this.visibleSet.layer
    const lists = layer.drawLists
    lists[lists.indexOf(this)] = lists[lists.length - 1]
    lists.pop()
    for (let i = 0; i < layer.members.length; i++) this.visibleSet.evict(layer.members.data[i])
    this.visibleSet.dispose()
    this.detail.dispose()
  }

  /** Takes in those of a chunk of changes that are members of the layer. Returns whether any is in another layer. */
  refresh(entries: I32, start: i32, end: i32): bool {
    const placements = this.visibleSet.placements.fitted()
    const layer = this.visibleSet.layer.id
    const layerOf = columns.layerOf
    const origin = columns.origin
    const worldAxes = columns.axes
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
      if (layerOf[slot] !== layer) {
        hasOthers = true
        continue
      }
      const placement = placements[slot]
      // Most of a busy frame is two cases: a sprite that stays inside the window, and a node that stays outside it.
      if (placement & SINGLE && !(entry & NEW_QUADS)) {
        const index = placement >> FIRST_SHIFT
        if (inline.always(isWithin(origin, slot, center, reach))) {
          inline.always(narrowPair(origins, index, origin, slot, center))
          originPages[index >> PAGE_SHIFT] = 1
          hasMoved = true
          if (!(entry & NEW_AXES)) continue
          inline.always(narrowRow(axes, index, worldAxes, slot))
          axesPages[index >> PAGE_SHIFT] = 1
          continue
        }
      } else if (placement === OUTSIDE) {
        if (inline.always(staysOutside(slot, center, reach))) continue
      }
      this.refreshMember(slot, entry)
    }
    if (hasMoved && this.visibleSet.ySorted) this.visibleSet.mustReorder = true
    return hasOthers
  }

  /** Brings the instances up to date for a view, given by its centre and half size in the layer's space. Returns whether they changed. */
  build(x: f64, y: f64, halfWidth: f64, halfHeight: f64, cameraMask: i32): bool {
    const anchor = this.instances.anchor
    const fits =
      Math.abs(x - anchor[0]) + halfWidth <= this.reachX &&
      Math.abs(y - anchor[1]) + halfHeight <= this.reachY &&
      this.reachX <= halfWidth * LOOSEST_FIT + 2.0
    if (this.visibleSet.layer.members.length > 0 && this.detail.choose()) {
      for (let i = 0; i < switched.length; i++) this.reviewBranch(switched.data[i])
    }
    if (!fits || cameraMask !== this.cameraMask) this.moveWindow(x, y, halfWidth, halfHeight, cameraMask)
    const hasChanged = this.visibleSet.settle()
    return this.instances.collectUploads() || hasChanged
  }

  @inline private sees(slot: i32): bool {
    const anchor = this.instances.anchor
    const isNear = touches(slot, anchor[0], anchor[1], this.reachX, this.reachY)
    return isNear && (columns.mask[slot] & this.cameraMask) !== 0 && this.detail.shows(slot)
  }

  /** Lets in, or turns out, the members below a node whose level of detail has changed. */
  private reviewBranch(top: i32): void {
    for (let slot = columns.firstChild[top]; slot !== 0; slot = columns.nextSibling[slot]) {
      if (this.visibleSet.layer.has(slot)) this.refreshMember(slot, 0)
      this.reviewBranch(slot)
    }
  }

  private refreshMember(slot: i32, marks: i32): void {
    const visibleSet = this.visibleSet
    const placement = visibleSet.placements.words[slot]
    if (!this.sees(slot)) {
      visibleSet.evict(slot)
    } else if (placement === OUTSIDE) {
      visibleSet.enter(slot)
      // A list that is not being built, as in a hidden layer, must not collect newcomers for ever.
      if (visibleSet.near.newcomers.length > visibleSet.layer.members.length * 2) this.forgetWindow()
    } else if (placement & PLACED) {
      const first = placement >> FIRST_SHIFT
      if (marks & (MOVED | NEW_AXES)) {
        this.instances.writeOrigin(first, slot)
        if (visibleSet.ySorted) visibleSet.mustReorder = true
      }
      if (marks & NEW_AXES) this.instances.writeAxes(first, slot)
      if (marks & NEW_QUADS) this.instances.writeFaces(first, slot)
    }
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
    const marks = cameraMask === this.cameraMask ? MOVED : MOVED | RESTYLED
    this.cameraMask = cameraMask

    const visibleSet = this.visibleSet
    visibleSet.evictNewcomers()
    visibleSet.takeRoll()
    const near = visibleSet.near.slots
    shifted.reserve(near.length)
    for (let i = 0; i < near.length; i++) shifted.data[i] = (near.data[i] << SLOT_SHIFT) | marks
    this.refresh(shifted.data, 0, near.length)

    visibleSet.layer.findNear(anchorX, anchorY, reachX, reachY)
    this.dropPlaced(touching)
    visibleSet.layer.keepTouching(anchorX, anchorY, reachX, reachY, cameraMask)
    for (let i = 0; i < touching.length; i++) {
      const slot = touching.data[i]
      if (visibleSet.placements.words[slot] === OUTSIDE && this.detail.shows(slot)) visibleSet.enter(slot)
    }
  }

  /** Most of what a search finds is in the window already, and this spares reading its other rows. */
  private dropPlaced(found: IntList): void {
    const placements = this.visibleSet.placements.words
    const slots = found.data
    let count = 0
    for (let i = 0, end = found.length; i < end; i++) {
      const slot = slots[i]
      slots[count] = slot
      count += bit(placements[slot] === OUTSIDE)
    }
    found.length = count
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
