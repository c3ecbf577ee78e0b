// The pass that pushes solid hitboxes out of each other, and out of bodies and tiles.
import { moved } from '../../core/following'
import { catchUp } from '../collision/placement'
import { World, worldOf } from '../collision/records'
import { travel } from '../collision/travel'
import { findContacts, MARGIN, pushApart } from './contacts'
import { leaders, listMembers, Member, Members, partCount } from './members'
import { findNeighbours } from './neighbours'
import { CONTACTS, DEEPEST, HELD, MOTION, MOTION_X, MOTION_Y, motions, SIZE, traits, TRAITS } from './rows'
import { confine, findWalls, forgetWalls, TOLERANCE } from './walls'

const ROUNDS = 4
/** A push of fewer pixels than this is dropped, so that a crowd comes to a dead stop. */
const LEAST_PUSH = 0.005
/** How many solid nodes deep, one under another, the pass allows for what a push above does to those below. */
const MOST_NESTING = 8

/** The leaders that have both contacts and walls. */
const cornered = new Members()

/** Moves the nodes of a tree's solid hitboxes. Those whose nodes lack `runBit` are paused, and only push. */
export function separateHitboxes(tree: i32, runBit: i32): void {
  catchUp()
  const world = worldOf(tree)
  if (listMembers(world, runBit)) {
    findContacts(findNeighbours(partCount))
    forgetWalls()
    cornered.length = 0
    for (let i = 0; i < leaders.length; i++) setOut(leaders.items[i])
    for (let round = 0; round < ROUNDS; round++) {
      for (let i = 0; i < cornered.length; i++) keepFromWalls(cornered.items[i])
      pushApart()
    }
    for (let i = 0; i < leaders.length; i++) arrive(leaders.items[i])
    moveNodes(world)
  }
  for (let i = 0; i < leaders.length; i++) leaders.items[i].rest()
}

/** Finds a leader's walls, and starts its motion with what it keeps of its step. */
function setOut(leader: Member): void {
  const at = leader.row * TRAITS
  const kept = traits[at + HELD] < leader.range ? 1.0 - traits[at + HELD] / leader.range : 0.0
  const isPushed = traits[at + CONTACTS] > 0.0
  if (isPushed) leader.range += traits[at + DEEPEST] + traits[at + SIZE] * MARGIN * 2.0
  if (leader.isRunning) findWalls(leader)
  motions[leader.row * MOTION + MOTION_X] = leader.stepX * kept
  motions[leader.row * MOTION + MOTION_Y] = leader.stepY * kept
  if (isPushed && leader.wallsEnd > leader.firstWall) cornered.push(leader)
}

function keepFromWalls(leader: Member): void {
  confine(leader, motions[leader.row * MOTION + MOTION_X], motions[leader.row * MOTION + MOTION_Y])
}

/** Settles a leader's motion, and leaves in its `x` and `y` where that ends. */
function arrive(leader: Member): void {
  const at = leader.row * MOTION
  if (Math.abs(motions[at + MOTION_X] - leader.stepX) + Math.abs(motions[at + MOTION_Y] - leader.stepY) < LEAST_PUSH) {
    motions[at + MOTION_X] = leader.stepX
    motions[at + MOTION_Y] = leader.stepY
  }
  if (leader.wallsEnd > leader.firstWall) keepFromWalls(leader)
  const x = motions[at + MOTION_X]
  const y = motions[at + MOTION_Y]
  const range = leader.range + TOLERANCE
  const share = x * x + y * y > range * range ? range / Math.sqrt(x * x + y * y) : 1.0
  leader.x += x * share - leader.stepX
  leader.y += y * share - leader.stepY
}

function moveNodes(world: World): void {
  for (let depth = 0; depth < MOST_NESTING; depth++) {
    for (let i = 0; i < leaders.length; i++) {
      const leader = leaders.items[i]
      const x = leader.x - leader.collider.x
      const y = leader.y - leader.collider.y
      if (leader.isRunning && Math.abs(x) + Math.abs(y) > TOLERANCE) travel(world, leader.collider, x, y)
    }
    if (moved.length === 0) return
    catchUp()
  }
}
