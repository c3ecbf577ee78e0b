// What has run into a character. Everyone in a crowd is bumped all the time and few ask by whom, so a slide only flags
// those that it meets, and the culprits are looked for when a script asks.
import { IntList } from '../../core/collections'
import { CHARACTER_KIND } from '../collision/abi'
import { sortBySerial } from '../collision/ordering'
import { Collider, pieceOf, World } from '../collision/records'
import { findInBox, found } from '../collision/search'
import { Character, characterOf } from './character'
import { Hit, Hits } from './hits'

/** How many pushes between two slides a character keeps. */
const MOST_NUDGES = 16
/** How far, in pixels, one that has run into a character may have slid on since. */
const FARTHEST_SLIDE = 16.0

const neighbors = new IntList()

export function hasRoomFor(nudges: Hits, collider: Collider): bool {
  return nudges.count < MOST_NUDGES && nudges.find(collider) === null
}

/** Adds one character's hit on another to a list of the other's. */
function addReversed(hits: Hits, character: Character, hit: Hit): void {
  const felt = hits.add(hit.own!)
  felt.normalX = -hit.normalX
  felt.normalY = -hit.normalY
  felt.pointX = hit.pointX + hit.normalX * character.margin
  felt.pointY = hit.pointY + hit.normalY * character.margin
}

/** Tells what a move has met at once, since a move that is no slide leaves nothing to look up. */
export function nudge(character: Character, hit: Hit): void {
  const collider = character.collider
  if (hit.collider.kind !== CHARACTER_KIND || !(hit.collider.mask & collider.layer)) return
  const other = characterOf(hit.collider.id)
  if (other.isActive(collider.world!) && hasRoomFor(other.nudges, collider)) addReversed(other.nudges, character, hit)
}

/** Adds to a character's hits the neighbours whose last slides ran into it. */
export function addBumps(world: World, character: Character): void {
  const collider = character.collider
  neighbors.length = 0
  for (let own = collider.firstPiece; own !== null; own = own!.next) {
    const x = collider.x + own.centerX
    const y = collider.y + own.centerY
    findInBox(
      world,
      CHARACTER_KIND,
      collider.mask,
      x,
      y,
      own.halfWidth + FARTHEST_SLIDE,
      own.halfHeight + FARTHEST_SLIDE,
    )
    for (let i = 1; i < found.length; i += 2) neighbors.push(pieceOf(found.data[i]).collider.id)
  }
  sortBySerial(neighbors)
  for (let i = 0; i < neighbors.length; i++) {
    const other = characterOf(neighbors.data[i])
    const hit = other.hits.find(collider)
    if (hit === null || hit.own === null || hit.own!.collider !== other.collider || !other.isActive(world)) continue
    if (character.hits.find(other.collider) === null) addReversed(character.hits, other, hit)
  }
}
