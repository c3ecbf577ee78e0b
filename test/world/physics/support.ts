import { type GameOptions, v } from 'ironbark'
import {
  CharacterBody2D,
  CircleShape2D,
  CollisionShape2D,
  physics,
  type PhysicsOptions,
  RectangleShape2D,
  StaticBody2D,
} from 'ironbark/physics'
import { setUp } from '../../core/scene/support.ts'

export const box = (width: number, height = width) => new RectangleShape2D({ size: v(width, height) })
export const circle = (radius: number) => new CircleShape2D({ radius })

/** Gives a body a shape, and returns the body. */
export function shaped<T>(body: T, shape, options = {}): T {
  body.add(new CollisionShape2D({ shape, ...options }))
  return body
}

export async function setUpWorld(options?: PhysicsOptions, gameOptions?: GameOptions) {
  const world = await setUp({ modules: [physics(options)], ...gameOptions })
  const put = <T>(body: T, shape, shapeOptions?): T => world.scene.add(shaped(body, shape, shapeOptions))
  /** A wide floor whose top is at `y`. */
  const floor = (y = 0, settings = {}) =>
    put(new StaticBody2D({ name: 'floor', y: y + 50, ...settings }), box(8000, 100))
  /** Logs a node's signals as `node+other` and `node-other`. */
  const listen = <T>(node: T): T => {
    for (const kind of ['body', 'area']) {
      node[`${kind}Entered`]?.connect((other) => world.log.push(`${node.name}+${other.name}`))
      node[`${kind}Exited`]?.connect((other) => world.log.push(`${node.name}-${other.name}`))
    }
    return node
  }
  return { ...world, put, floor, listen }
}

/** Falls, and walks at `pace`. */
export class Walker extends CharacterBody2D {
  pace = 0
  override physicsProcess(dt: number) {
    this.velocity = v(this.pace, this.velocity.y + 980 * dt)
    this.moveAndSlide()
  }
  walk(pace: number) {
    this.pace = pace
    return this
  }
}

/** Steps a game, and returns what `read` gave after each step. */
export function trace<T>(game, steps: number, read: () => T): T[] {
  return Array.from({ length: steps }, () => {
    game.step()
    return read()
  })
}

export const spread = (values: number[]) => Math.max(...values) - Math.min(...values)
