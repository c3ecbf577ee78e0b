// Finds the members that are near each other, by sorting them along horizontal strips. Asking the index about each
// would find every pair twice, and in an order that differs from run to run.
import { IntList } from '../../core/collections'
import { keysFor, sortByKeys } from '../../core/sort'
import { toReal } from '../../target'
import { Collider, Piece } from '../collision/records'
import { MARGIN, meet } from './contacts'
import { leaders, Member } from './members'

/** A strip's height, in heights of the average piece. */
const STRIP_HEIGHTS = 2.0
const COLUMNS_PER_HEIGHT = 8.0
/** Strips and columns are counted this far each way from the first member. All beyond share the last. */
const FARTHEST = 16777216.0
/** A piece stops looking once it has met this many of its own width, so that a pile costs no more than a crowd. */
const MOST_MET = 12.0

/** The members that have one layer and one mask. A sweep passes over a whole group that it has no business with. */
class Group {
  layer: i32 = 0
  mask: i32 = 0
  /** The first of its spans that come after the one being swept. */
  first: Span | null = null
}

/** A piece's stretch of one strip. */
class Span {
  // Its first and last columns, and then its keys, which count on from strip to strip.
  from: f64 = 0.0
  to: f64 = 0.0
  y: f64 = 0.0
  reachY: f64 = 0.0
  strip: f64 = 0.0
  /** Two pieces meet only in a strip where one of them starts. */
  isFirst: bool = false
  nextInGroup: Span | null = null
  leader: Member
  piece: Piece
  group: Group

  constructor(leader: Member, piece: Piece, group: Group) {
    this.leader = leader
    this.piece = piece
    this.group = group
  }
}

const groups: Group[] = []
let groupCount: i32 = 0
const spans: Span[] = []
const order = new IntList()

/** Lets each pair of pieces whose bounds are near, and of which one's mask names the other, `meet`. */
export function meetNeighbours(): void {
  const height = averageHeight() * STRIP_HEIGHTS
  if (!(height > 0.0)) return
  groupCount = order.length = 0
  for (let i = 0; i < leaders.length; i++) {
    const leader = leaders.items[i]
    for (let member: Member | null = leader; member !== null; member = member!.next) {
      addSpans(leader, member.collider, 1.0 / height)
    }
  }
  sortSpans()
  for (let i = order.length - 1; i >= 0; i--) {
    const span = spans[order.data[i]]
    const own = span.group
    for (let j = 0; j < groupCount; j++) {
      const group = groups[j]
      if ((own.mask & group.layer) | (group.mask & own.layer)) sweep(span, group)
    }
    span.nextInGroup = own.first
    own.first = span
  }
}

function averageHeight(): f64 {
  let sum = 0.0
  let count = 0
  for (let i = 0; i < leaders.length; i++) {
    for (let member: Member | null = leaders.items[i]; member !== null; member = member!.next) {
      for (let piece = member.collider.firstPiece; piece !== null; piece = piece!.next) {
        if (piece.grid === null) continue
        sum += piece.halfHeight * 2.0
        count++
      }
    }
  }
  return sum / toReal(count)
}

function groupOf(collider: Collider): Group {
  for (let i = 0; i < groupCount; i++) {
    if (groups[i].layer === collider.layer && groups[i].mask === collider.mask) return groups[i]
  }
  if (groupCount === groups.length) groups.push(new Group())
  const group = groups[groupCount++]
  group.layer = collider.layer
  group.mask = collider.mask
  group.first = null
  return group
}

function wholeOf(value: f64): f64 {
  return Math.abs(value) < FARTHEST ? Math.floor(value) : value < 0.0 ? -FARTHEST : FARTHEST
}

function addSpans(leader: Member, collider: Collider, stripsPerPixel: f64): void {
  const group = groupOf(collider)
  const origin = leaders.items[0]
  const margin = leader.size * MARGIN
  const columnsPerPixel = stripsPerPixel * COLUMNS_PER_HEIGHT
  for (let piece = collider.firstPiece; piece !== null; piece = piece!.next) {
    if (piece.grid === null) continue
    const x = leader.x - origin.x + piece.centerX
    const y = leader.y - origin.y + piece.centerY
    const reachX = piece.halfWidth + margin
    const reachY = piece.halfHeight + margin
    const first = inline.always(wholeOf((y - reachY) * stripsPerPixel))
    const last = inline.always(wholeOf((y + reachY) * stripsPerPixel))
    const from = inline.always(wholeOf((x - reachX) * columnsPerPixel))
    const to = inline.always(wholeOf((x + reachX) * columnsPerPixel))
    for (let strip = first; strip <= last; strip += 1.0) {
      if (order.length === spans.length) spans.push(new Span(leader, piece, group))
      const span = spans[order.length]
      order.push(order.length)
      span.from = from
      span.to = to
      span.y = y
      span.reachY = reachY
      span.strip = strip
      span.isFirst = strip === first
      span.leader = leader
      span.piece = piece
      span.group = group
    }
  }
}

function sortSpans(): void {
  const count = order.length
  let left = 0.0
  let right = 0.0
  for (let i = 0; i < count; i++) {
    if (spans[i].from < left) left = spans[i].from
    if (spans[i].to > right) right = spans[i].to
  }
  const keys = keysFor(count)
  for (let i = 0; i < count; i++) {
    const span = spans[i]
    const start = span.strip * (right - left + 1.0)
    span.from += start
    span.to += start
    keys[i] = span.from
  }
  sortByKeys(order.data, 0, count)
}

function sweep(span: Span, group: Group): void {
  let room = span.piece.halfWidth * MOST_MET
  for (let other = group.first; other !== null && other.from <= span.to; other = other!.nextInGroup) {
    if (Math.abs(span.y - other.y) > span.reachY + other.reachY || span.leader === other.leader) continue
    if ((span.isFirst || other.isFirst) && !meet(span.leader, span.piece, other.leader, other.piece)) continue
    room -= other.piece.halfWidth < span.piece.halfWidth ? other.piece.halfWidth : span.piece.halfWidth
    if (room <= 0.0) break
  }
}
