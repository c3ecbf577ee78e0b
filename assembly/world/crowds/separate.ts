// The pass that pushes solid hitboxes out of each other, and out of bodies and tiles.
import { moved } from '../../core/following'
import { catchUp } from '../collision/placement'
import { World, worldOf } from '../collision/records'
import { travel } from '../collision/travel'
import { forgetContacts, pushApart, shareOutPushes } from './contacts'
import { leaders, listMembers, Member, Members } from './members'
import { meetNeighbours } from './neighbours'
import { confine, findWalls, forgetWalls, TOLERANCE } from './walls'

const ROUNDS = 4
/** A push of fewer pixels than this is dropped, so that a crowd comes to a dead stop. */
const LEAST_PUSH = 0.005
/** How many solid nodes deep, one under another, the pass allows for what a push above does to those below. */
const MOST_NESTING = 8

/** The leaders that have contacts. */
const pushed = new Members()

/** Moves the nodes of a tree's solid hitboxes. Those whose nodes lack `runBit` are paused, and only push. */
export function separateHitboxes(tree: i32, runBit: i32): void {
  catchUp()
  const world = worldOf(tree)
  if (listMembers(world, runBit)) {
    forgetContacts()
    meetNeighbours()
    shareOutPushes()
    setOut()
    for (let round = 0; round < ROUNDS; round++) {
      pushApart()
      takePushes()
    }
    for (let i = 0; i < leaders.length; i++) arrive(leaders.items[i])
    moveNodes(world)
  }
  for (let i = 0; i < leaders.length; i++) leaders.items[i].rest()
}

function setOut(): void {
  forgetWalls()
  pushed.length = 0
  for (let i = 0; i < leaders.length; i++) {
    const leader = leaders.items[i]
    if (leader.lightness > 0.0) findWalls(leader)
    const kept = leader.held < leader.stepLength ? 1.0 - leader.held / leader.stepLength : 0.0
    leader.motionX = leader.stepX * kept
    leader.motionY = leader.stepY * kept
    if (leader.contactCount === 0) continue
    leader.pushX = leader.pushY = 0.0
    if (leader.wallsEnd > leader.firstWall) confine(leader)
    pushed.push(leader)
  }
}

function takePushes(): void {
  for (let i = 0; i < pushed.length; i++) {
    const leader = pushed.items[i]
    leader.motionX += leader.pushX
    leader.motionY += leader.pushY
    leader.pushX = leader.pushY = 0.0
    if (leader.wallsEnd > leader.firstWall) confine(leader)
  }
}

/** Settles a leader's motion, and leaves in its `x` and `y` where that ends. */
function arrive(leader: Member): void {
  if (Math.abs(leader.motionX - leader.stepX) + Math.abs(leader.motionY - leader.stepY) < LEAST_PUSH) {
    leader.motionX = leader.stepX
    leader.motionY = leader.stepY
  }
  if (leader.wallsEnd > leader.firstWall) confine(leader)
  const square = leader.motionX * leader.motionX + leader.motionY * leader.motionY
  const range = leader.range + TOLERANCE
  const share = square > range * range ? range / Math.sqrt(square) : 1.0
  leader.x += leader.motionX * share - leader.stepX
  leader.y += leader.motionY * share - leader.stepY
}

function moveNodes(world: World): void {
  for (let depth = 0; depth < MOST_NESTING; depth++) {
    for (let i = 0; i < leaders.length; i++) {
      const leader = leaders.items[i]
      const x = leader.x - leader.collider.x
      const y = leader.y - leader.collider.y
      if (leader.lightness > 0.0 && Math.abs(x) + Math.abs(y) > TOLERANCE) travel(world, leader.collider, x, y)
    }
    if (moved.length === 0) return
    catchUp()
  }
}
