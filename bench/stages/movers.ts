import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'
import { VIEW } from './view.ts'

/** What the sprites of all engines have in common. Scripts are written once, as subclasses of any such class. */
export interface Body {
  x: number
  y: number
  rotation: number
}

/** A body that belongs to no engine, for fast paths that have no object of their own. */
export class PlainBody implements Body {
  x = 0
  y = 0
  rotation = 0
}

/** A starting place in pixels, and a velocity in pixels a second. */
export interface Spawn {
  x: number
  y: number
  vx: number
  vy: number
}

export interface Mover extends Body {
  launch(spawn: Spawn): void
  /** Ironbark calls this by itself. The peers call it from a plain loop, their cheapest way. */
  process(dt: number): void
}

// TypeScript accepts only `any[]` as the parameters of a mixin's base.
export type Class<Instance> = new (...parameters: any[]) => Instance

/** Numbers from 0 up to 1, the same for every contender. */
export function seededRandom(seed = 1): () => number {
  const generator = xoroshiro128plus(seed)
  generator.jump()
  return () => uniformFloat64(generator)
}

export function shuffle<Item>(items: Item[], random: () => number, count = items.length): Item[] {
  for (let i = 0; i < count; i++) {
    const other = i + Math.floor(random() * (items.length - i))
    ;[items[i], items[other]] = [items[other], items[i]]
  }
  return items.slice(0, count)
}

export function scatter(count: number, area = VIEW, random = seededRandom()): Spawn[] {
  return Array.from({ length: count }, () => ({
    x: random() * area.width,
    y: random() * area.height,
    vx: random() * 240 - 120,
    vy: random() * 240 - 120,
  }))
}

/** `Base` with a velocity. */
export function launchable<Base extends Class<Body>>(Base: Base) {
  return class Launchable extends Base {
    vx = 0
    vy = 0

    launch({ x, y, vx, vy }: Spawn): void {
      this.x = x
      this.y = y
      this.vx = vx
      this.vy = vy
    }
  }
}

/** `Base` with a script that flies straight and turns back at the edges of `area`. */
export function bouncing<Base extends Class<Body>>(Base: Base, area = VIEW) {
  const { width, height } = area
  return class Bouncer extends launchable(Base) {
    process(dt: number): void {
      const x = this.x + this.vx * dt
      const y = this.y + this.vy * dt
      if (x < 0 || x > width) this.vx = -this.vx
      if (y < 0 || y > height) this.vy = -this.vy
      this.x = x
      this.y = y
    }
  }
}

export function launched<Sprite extends Mover>(sprite: Sprite, spawn: Spawn): Sprite {
  sprite.launch(spawn)
  return sprite
}

export function processAll(movers: Mover[], dt: number): void {
  for (let i = 0; i < movers.length; i++) movers[i].process(dt)
}

/** The state of some bodies. Rotation counts as a point on a circle, since Phaser wraps angles. */
export function posesOf(bodies: Body[]): number[] {
  return bodies.flatMap(({ x, y, rotation }) => [x, y, 10 * Math.cos(rotation), 10 * Math.sin(rotation)])
}
