// What avoidance knows of agents and obstacles.
import type { Vector2Like } from '../../../core/math/index.ts'
import { movingPoint } from '../mesh/plane.ts'
import type { TriangleMesh } from '../mesh/triangle-mesh.ts'

/** An agent, in global pixels and seconds. The circle of an obstacle is one that never steers. */
export class Avoider {
  readonly position = movingPoint()
  velocityX = 0
  velocityY = 0
  radius = 10
  layers = 1
  wantedX = 0
  wantedY = 0
  safeX = 0
  safeY = 0
  maxSpeed = 100
  mask = 1
  priority = 1
  neighborDistance = 500
  maxNeighbors = 10
  timeHorizonAgents = 1
  timeHorizonObstacles = 0
  /** False while it is paused, so that the others go round it. */
  isSteering = false
  /** The way that it turns when it is held up: 1 for right and -1 for left. */
  bearing = 1
  /** Whether it has got nowhere of late. Agents that stand idle must then do all of the giving way. */
  isStuck = false
  /** Where it was when it last reviewed its progress, and the seconds since. */
  readonly lastReview = movingPoint()
  sinceReview = 0
  /** Its place among this step's agents. */
  order = 0
  /** The mesh that it must stay on. */
  mesh: TriangleMesh | null = null
}

/** An edge that stops what is on its right. */
export interface Edge {
  readonly from: Vector2Like
  readonly to: Vector2Like
}

/** An edge of an obstacle. */
export interface Fence extends Edge {
  readonly layers: number
}

/** Whether one agent walks on as if another were not there, and leaves it to step aside. */
export function shoves(agent: Avoider, other: Avoider): boolean {
  return agent.isStuck && !isIdle(agent) && isIdle(other)
}

function isIdle({ wantedX, wantedY }: Avoider): boolean {
  return wantedX === 0 && wantedY === 0
}

/** Whether one agent makes way for another. */
export function heeds(agent: Avoider, other: Avoider): boolean {
  return (agent.mask & other.layers) !== 0 && other.priority >= agent.priority
}
