import { Vector2, type Vector2Like } from '../../../core/math/index.ts'
import type { MapState } from '../mesh/map-state.ts'
import { distance, squaredDistanceToSegment, turn } from '../mesh/plane.ts'
import type { TriangleMesh } from '../mesh/triangle-mesh.ts'
import { isBend, type Waypoint } from '../mesh/waypoints.ts'
import type { Avoider } from './bodies.ts'

/** What a follower has to tell. */
export type FollowerEvent = 'pathChanged' | 'waypointReached' | 'finished'

/** An agent that is this near to a point or a leg, in pixels, is on it. */
const ON_PATH = 0.5
/** How far inside a bend an agent may be, in pixels, and count as round it. */
const ROUNDING = 1e-3
/** One that is off its leg looks this often whether a wall has come between it and its waypoint. */
const UPDATES_PER_LOOK = 8

const NO_PATH: readonly Waypoint[] = []

/** One agent's progress along its path. It knows nothing of nodes. */
export class PathFollower {
  target: Vector2 | null = null
  layers = 1
  pathDesiredDistance = 20
  targetDesiredDistance = 10
  pathMaxDistance = 100
  path = NO_PATH
  /** The waypoint that it is heading for. */
  index = 0
  isFinished = false
  isTargetReached = false
  /** The mesh that the path was found on. */
  #mesh: TriangleMesh | null = null
  /** Where the agent was then. */
  #origin: Vector2 | null = null
  #mapVersion = -1
  #needsPath = false
  #updates = 0

  /** Whether it is between the two ends of a link. */
  get isOnLink(): boolean {
    return !this.isFinished && this.index > 0 && this.path[this.index - 1].link !== null
  }

  /** Has the next update find a path. An agent on a link goes to the end of that first. */
  restart(): void {
    this.#needsPath = true
    this.isTargetReached = false
    if (!this.isOnLink || !this.target) this.forget()
  }

  forget(): void {
    this.#needsPath = true
    this.path = NO_PATH
    this.#mesh = null
    this.index = 0
    this.isFinished = this.isTargetReached = false
  }

  /** Takes the next step that is due for an agent, and says which. Call it until there is none. */
  update(map: MapState, body: Avoider): FollowerEvent | null {
    const at = body.position
    const { target } = this
    if (!target || this.isTargetReached) return null
    const isOutdated = this.#needsPath || this.#mapVersion !== map.version
    if ((isOutdated && !this.isOnLink) || this.#hasStrayed(at)) return this.#findPath(map, body, target)
    if (this.isFinished || this.path.length === 0) return null
    this.isTargetReached = !this.#needsPath && this.#isAtTarget(at, target)
    if (!this.isTargetReached && this.index < this.path.length - 1) {
      if (!this.#hasPassed(at)) return null
      this.index++
      return 'waypointReached'
    }
    if (!this.isTargetReached && !this.#isAtEnd(at, target)) return null
    // The old path ended with the link that it was on.
    if (isOutdated && !this.isTargetReached) return this.#findPath(map, body, target)
    this.isFinished = true
    return 'finished'
  }

  #findPath(map: MapState, { position, radius }: Avoider, target: Vector2): FollowerEvent | null {
    const finder = map.finderFor(this.layers)
    const hadPath = this.path.length > 0
    this.#origin = new Vector2(position.x, position.y)
    this.path = finder.find(this.#origin, target, radius)
    this.#mesh = finder.mesh
    this.index = 0
    this.#mapVersion = map.version
    this.#needsPath = this.isFinished = false
    return hadPath || this.path.length > 0 ? 'pathChanged' : null
  }

  #hasStrayed(at: Vector2Like): boolean {
    const { path, index } = this
    if (this.isFinished || path.length === 0) return false
    const { position } = path[index]
    const off = Math.sqrt(squaredDistanceToSegment(index > 0 ? path[index - 1].position : this.#origin!, position, at))
    if (off <= ON_PATH) return false
    // From where this path was found, a search would only find it again.
    if (this.#origin!.equals(at)) return false
    if (off > this.pathMaxDistance) return true
    if (this.isOnLink || ++this.#updates % UPDATES_PER_LOOK !== 0) return false
    return !this.#mesh!.isClear(at, position) && this.#mesh!.holds(at)
  }

  /** Near enough by the path as well as in a straight line, so that no target is reached through a wall. */
  #isAtTarget(at: Vector2Like, target: Vector2): boolean {
    const { path, targetDesiredDistance } = this
    if (distance(at, target) > targetDesiredDistance) return false
    if (this.index === path.length - 1) return true
    let left = distance(at, path[this.index].position)
    for (let i = this.index + 1; i < path.length; i++) left += distance(path[i - 1].position, path[i].position)
    return left <= targetDesiredDistance
  }

  /** Whether it has come to the end of a path that stops short of the target. */
  #isAtEnd(at: Vector2Like, target: Vector2): boolean {
    const end = this.path[this.index].position
    const apart = distance(at, end)
    if (!this.#needsPath && distance(end, target) <= this.targetDesiredDistance) return apart === 0
    return apart <= Math.min(this.pathDesiredDistance, this.targetDesiredDistance)
  }

  /** Being near is not enough, since heading for the next waypoint too early would cut through a wall. */
  #hasPassed(at: Vector2Like): boolean {
    const { path, index } = this
    const { position, link, surface } = path[index]
    const apart = distance(at, position)
    const isNear = apart <= this.pathDesiredDistance
    if (link) return isNear
    if (index === 0) return apart <= ON_PATH || this.#mesh!.holds(at)
    const before = path[index - 1].position
    const next = path[index + 1].position
    if (!isBend(path, index)) {
      return apart <= ON_PATH || (isNear && (along(position, before, at) <= 0 || this.#mesh!.isClear(at, next)))
    }
    const inside = Math.sign(turn(before, position, next)) * turn(position, next, at)
    const isRound = inside <= ROUNDING * distance(position, next)
    if (isRound && isNear) return true
    return (isRound || along(position, next, at) > 0) && this.#mesh!.isClear(at, next, surface)
  }
}

/** Positive if `point` is on the same side of `from` as `to` is. */
function along(from: Vector2, to: Vector2, point: Vector2Like): number {
  return (to.x - from.x) * (point.x - from.x) + (to.y - from.y) * (point.y - from.y)
}
