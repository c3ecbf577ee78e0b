// Pushes members apart. A contact is a straight limit on two motions, so a round needs no geometry. Every round works
// from the motions that the last one left, which makes the result smooth in the positions: a crowd settles, where
// pushing the pairs one after another would make it boil.
import { cos, sin } from '../../core/trig'
import { toReal } from '../../target'
import { EPSILON } from '../collision/abi'
import { gap, gapAlong, measure } from '../collision/geometry'
import { Piece } from '../collision/records'
import { Member } from './members'

/** How deep in each other things are left, so that they still count as touching. */
export const SINK = EPSILON / 2.0
/** Members are in contact from this far apart, in sizes of each, since a push may close the gap. */
export const MARGIN = 0.1
/** A member gives up all of a step into one that it already overlaps by this much, in sizes of the smaller. */
const JAM = 1.0 / 6.0
/** Turning by this again and again spreads directions evenly. */
const GOLDEN_ANGLE = 2.399963229728653

class Contact {
  a: Member
  b: Member
  // The unit normal, which points at `a`.
  x: f64 = 0.0
  y: f64 = 0.0
  /** How far the two motions must part along it. */
  depth: f64 = 0.0
  // The share of what is missing that each is pushed by in a round.
  shareOfA: f64 = 0.0
  shareOfB: f64 = 0.0

  constructor(member: Member) {
    this.a = this.b = member
  }
}

const contacts: Contact[] = []
let contactCount: i32 = 0

export function forgetContacts(): void {
  contactCount = 0
}

/** Makes a contact of two pieces, if they are near enough. Returns whether they were. */
export function meet(a: Member, pieceOfA: Piece, b: Member, pieceOfB: Piece): bool {
  const x = a.x - b.x
  const y = a.y - b.y
  if (inline.always(measure(pieceOfA, pieceOfB, x, y)) > (a.size + b.size) * MARGIN) return false
  if (x + pieceOfA.centerX === pieceOfB.centerX && y + pieceOfA.centerY === pieceOfB.centerY) {
    chooseDirection(pieceOfA, pieceOfB, x, y)
  }
  const lightnessOfA = pieceOfA.collider.mask & pieceOfB.collider.layer ? a.lightness : 0.0
  const lightnessOfB = pieceOfB.collider.mask & pieceOfA.collider.layer ? b.lightness : 0.0
  if (lightnessOfA + lightnessOfB === 0.0) return true

  if (contactCount === contacts.length) contacts.push(new Contact(a))
  const contact = contacts[contactCount++]
  const overlap = -gap.distance - SINK
  const advanceOfA = -(a.stepX * gap.x + a.stepY * gap.y)
  const advanceOfB = b.stepX * gap.x + b.stepY * gap.y
  contact.a = a
  contact.b = b
  contact.x = gap.x
  contact.y = gap.y
  contact.depth = overlap - advanceOfA - advanceOfB
  contact.shareOfA = lightnessOfA
  contact.shareOfB = lightnessOfB
  // Without this, the pressure of a crowd would add up from rank to rank, and crush those in front.
  const jam = contact.depth / ((a.size < b.size ? a.size : b.size) * JAM + EPSILON)
  const hold = (jam + Math.abs(jam)) / (lightnessOfA + lightnessOfB)
  if (lightnessOfA > 0.0) inline.always(feel(a, overlap, hold * lightnessOfA * advanceOfA))
  if (lightnessOfB > 0.0) inline.always(feel(b, overlap, hold * lightnessOfB * advanceOfB))
  return true
}

/** Replaces the last gap measured, for pieces on one point, so that a pile bursts every way. */
function chooseDirection(a: Piece, b: Piece, x: f64, y: f64): void {
  gap.x = cos(toReal(contactCount) * GOLDEN_ANGLE)
  gap.y = sin(toReal(contactCount) * GOLDEN_ANGLE)
  gap.distance = gapAlong(a, b, x, y, gap.x, gap.y)
}

function feel(member: Member, overlap: f64, held: f64): void {
  const range = member.stepLength + member.size * MARGIN * 2.0 + (overlap + Math.abs(overlap)) * 0.5
  member.range = range > member.range ? range : member.range
  member.held = held > member.held ? held : member.held
  member.contactCount++
}

/** Call once all have met. A member's contacts all push at once, so each pushes less the more it has. */
export function shareOutPushes(): void {
  for (let i = 0; i < contactCount; i++) {
    const contact = contacts[i]
    const ofA = contact.shareOfA * toReal(contact.a.contactCount + 1)
    const factor = 2.0 / (ofA + contact.shareOfB * toReal(contact.b.contactCount + 1))
    contact.shareOfA *= factor
    contact.shareOfB *= factor
  }
}

/** Adds one round's pushes to the members' `pushX` and `pushY`. */
export function pushApart(): void {
  const list = contacts
  for (let i = 0, count = contactCount; i < count; i++) {
    const contact = list[i]
    const a = contact.a
    const b = contact.b
    const missing = contact.depth - (a.motionX - b.motionX) * contact.x - (a.motionY - b.motionY) * contact.y
    // Its positive part, with no branch.
    const push = (missing + Math.abs(missing)) * 0.5
    const x = contact.x * push
    const y = contact.y * push
    a.pushX += x * contact.shareOfA
    a.pushY += y * contact.shareOfA
    b.pushX -= x * contact.shareOfB
    b.pushY -= y * contact.shareOfB
  }
}
