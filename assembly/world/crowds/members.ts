// The solid hitboxes that a pass works on. Each starts where the last pass left it in its parent's space, and has a
// step: what scripts have moved it by since. The pass turns that step into the motion that it is allowed.
import { RUNS } from '../../abi'
import { IntList } from '../../core/collections'
import * as columns from '../../core/columns'
import { SOLID_HITBOX_KIND } from '../collision/abi'
import { firstOnNode } from '../collision/colliders'
import { sortBySerial } from '../collision/ordering'
import { spaceAbove } from '../collision/placement'
import { Collider, colliderOf, pieceOf, World } from '../collision/records'
import { boxes, CONTACTS, DEEPEST, HALF_HEIGHT, HALF_WIDTH, HELD, LAYER, LEADER, LIGHTNESS, links, MASK } from './rows'
import { PART, PIECE, reserveRows, SIZE, STEP_X, STEP_Y, traits, TRAITS, X, Y } from './rows'

// A longer step than both of these is a jump, which no wall stops: one in sizes, and one in pixels.
const WALKED_SIZES = 4.0
const WALKED_PIXELS = 16.0

/** A node's solid hitboxes move as one. The oldest leads, and only its numbers count. */
export class Member {
  readonly collider: Collider
  /** The next that the same leader has. */
  next: Member | null = null
  /** Its place among the leaders, and so in the columns. */
  row: i32 = 0
  isRunning: bool = false
  // Its range of `walls`.
  firstWall: i32 = 0
  wallsEnd: i32 = 0
  // Where the step has taken its node.
  x: f64 = 0.0
  y: f64 = 0.0
  stepX: f64 = 0.0
  stepY: f64 = 0.0
  /** The longest that its motion may be. Walls are looked for this far. */
  range: f64 = 0.0

  weight: f64 = 1.0
  // Its node's position after the last pass, and the collider's serial then.
  restX: f64 = 0.0
  restY: f64 = 0.0
  restSerial: f64 = 0.0

  constructor(collider: Collider) {
    this.collider = collider
  }

  get size(): f64 {
    return traits[this.row * TRAITS + SIZE]
  }

  /** Call once its node is where the pass leaves it. */
  @inline rest(): void {
    const collider = this.collider
    this.restX = columns.position[collider.slot * 2]
    this.restY = columns.position[collider.slot * 2 + 1]
    this.restSerial = collider.serial
  }
}

/** A list that keeps its room when it is emptied. */
export class Members {
  readonly items: Member[] = []
  length: i32 = 0

  push(member: Member): void {
    if (this.length === this.items.length) this.items.push(member)
    else this.items[this.length] = member
    this.length++
  }
}

/** The running pass's leaders, oldest first. */
export const leaders = new Members()
export let partCount: i32 = 0
/** By collider. */
const members: (Member | null)[] = []
const ids = new IntList()

/** Call as a hitbox becomes solid, and when a solid one's weight changes. */
export function weighHitbox(id: i32, weight: f64, isNew: bool): void {
  while (members.length <= id) members.push(null)
  if (members[id] === null) members[id] = new Member(colliderOf(id))
  const member = members[id]!
  member.weight = weight
  if (isNew) member.restSerial = 0.0
}

/** Fills `leaders` and the columns. Returns whether any of them runs. */
export function listMembers(world: World, runBit: i32): bool {
  ids.length = leaders.length = partCount = 0
  for (let i = 0; i < world.grids.length; i++) {
    const grid = world.grids[i]
    if (!(grid.kind & SOLID_HITBOX_KIND)) continue
    for (let j = 0; j < grid.members.length; j++) ids.push(pieceOf(grid.members.data[j]).collider.id)
  }
  reserveRows(ids.length)
  sortBySerial(ids)
  let runs = 0
  for (let i = 0; i < ids.length; i++) {
    const member = members[ids.data[i]]!
    const flags = columns.flags[member.collider.slot]
    if (flags & RUNS) enlist(member, (flags & runBit) !== 0)
    runs |= flags
  }
  return (runs & runBit) !== 0
}

function enlist(member: Member, isRunning: bool): void {
  const leader = leaderOf(member.collider)
  const row = leader === member ? leaders.length : leader.row
  const size = addParts(member.collider, row)
  const own = traits
  const at = row * TRAITS
  if (leader !== member) {
    member.next = leader.next
    member.restSerial = 0.0
    leader.next = member
    own[at + SIZE] = Math.min(own[at + SIZE], size)
    if (isRunning) own[at + LIGHTNESS] = 1.0 / (1.0 / own[at + LIGHTNESS] + member.weight)
    return
  }
  leaders.push(member)
  member.next = null
  member.row = row
  member.isRunning = isRunning
  member.x = member.collider.x
  member.y = member.collider.y
  member.firstWall = member.wallsEnd = 0
  findStep(member, size)
  own[at + STEP_X] = member.stepX
  own[at + STEP_Y] = member.stepY
  own[at + SIZE] = size
  own[at + LIGHTNESS] = isRunning ? 1.0 / member.weight : 0.0
  own[at + HELD] = 0.0
  own[at + DEEPEST] = 0.0
  own[at + CONTACTS] = 0.0
}

/** Returns the size of the thinnest. */
function addParts(collider: Collider, leader: i32): f64 {
  let size = Infinity
  for (let piece = collider.firstPiece; piece !== null; piece = piece!.next) {
    if (piece.grid === null) continue
    const part = partCount++ * PART
    boxes[part + X] = collider.x + piece.centerX
    boxes[part + Y] = collider.y + piece.centerY
    boxes[part + HALF_WIDTH] = piece.halfWidth
    boxes[part + HALF_HEIGHT] = piece.halfHeight
    links[part + LEADER] = leader
    links[part + PIECE] = piece.count === 1 ? ~piece.id : piece.id
    links[part + LAYER] = collider.layer
    links[part + MASK] = collider.mask
    size = Math.min(size, Math.min(piece.halfWidth, piece.halfHeight))
  }
  return size
}

function leaderOf(collider: Collider): Member {
  let oldest = collider
  for (let each: Collider | null = colliderOf(firstOnNode[collider.slot]); each !== null; each = each.nextOnNode) {
    if (each.serial >= oldest.serial || !(each.kind & SOLID_HITBOX_KIND)) continue
    for (let piece = each.firstPiece; piece !== null; piece = piece!.next) if (piece.grid !== null) oldest = each
  }
  return members[oldest.id]!
}

function findStep(member: Member, size: f64): void {
  const slot = member.collider.slot
  const localX = columns.position[slot * 2] - member.restX
  const localY = columns.position[slot * 2 + 1] - member.restY
  member.stepX = member.stepY = member.range = 0.0
  if (!member.isRunning || member.restSerial !== member.collider.serial) return
  if (localX === 0.0 && localY === 0.0) return
  const space = inline.always(spaceAbove(slot))
  const x = space.a * localX + space.c * localY
  const y = space.b * localX + space.d * localY
  const length = Math.sqrt(x * x + y * y)
  if (length > WALKED_PIXELS && length > size * WALKED_SIZES) return
  member.stepX = x
  member.stepY = y
  member.range = length
}
