import { Hitbox, type HitboxOptions, type Node, Node2D, Texture, TileMapLayer, TileSet, v } from 'ironbark'
import { CapsuleShape2D, PolygonShape2D, type Random, type Shape2D, type Vector2, type Vector2Like } from 'ironbark'
import { CollisionShape2D, StaticBody2D } from 'ironbark/physics'

/** A solid circle of radius 6, unless told otherwise, that walks to its `goal` at `speed` pixels a step. */
export class Walker extends Node2D {
  readonly hitbox: Hitbox
  goal: Vector2 | null = null
  speed = 1

  constructor(options: Partial<HitboxOptions> = {}) {
    super()
    const form = options.size || options.shape ? {} : { radius: 6 }
    this.hitbox = new Hitbox(this, { ...form, solid: true, ...options } as HitboxOptions)
  }

  override physicsProcess() {
    if (this.goal) this.globalPosition = this.globalPosition.moveToward(this.goal, this.speed)
  }
}

export function addWalker(parent: Node, place: Vector2Like, options?: Partial<HitboxOptions>): Walker {
  const walker = parent.add(new Walker(options))
  walker.globalPosition = place
  return walker
}

/** Any shape that reaches 4 to 7 px from its middle, of any weight. */
export function anyHitbox(random: Random) {
  const radius = random.range(5, 7)
  const points = [0, 1, 2, 3, 4].map((corner) => v(radius, 0).rotated(corner * 0.4 * Math.PI))
  const form = random.pick([
    { radius },
    { size: v(8, radius * 1.6) },
    { shape: new CapsuleShape2D({ radius: 4, height: radius * 2 }) },
    { shape: new PolygonShape2D({ points }) },
  ])
  return { ...form, weight: 10 ** random.range(-1, 1) }
}

export function addWall(parent: Node, shape: Shape2D, position = v(0, 0), body: Node2D = new StaticBody2D()): Node2D {
  body.position = position
  body.add(new CollisionShape2D({ shape }))
  return parent.add(body)
}

/** A map of 32 px tiles, with one for each `#`. */
export function addTiles(parent: Node, rows: string[]): TileMapLayer {
  const tileSet = new TileSet({ tileSize: 32 })
  const tile = tileSet.addTile(Texture.fromImage({ width: 32, height: 32 }), { collision: true })
  const map = parent.add(new TileMapLayer({ tileSet }))
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < row.length; x++) if (row[x] === '#') map.setCell(v(x, y), tile)
  }
  return map
}

/** Evenly spread points, about `gap` apart, from the origin outwards. */
export const sunflower = (count: number, gap: number): Vector2[] =>
  Array.from({ length: count }, (_, i) => v(gap * 0.6 * Math.sqrt(i + 0.5), 0).rotated(i * 2.39996))

export const placesOf = (nodes: Node2D[]): Vector2[] => nodes.map((node) => node.globalPosition)

export function leastDistance(places: Vector2[]): number {
  const sorted = [...places].sort((a, b) => a.x - b.x)
  let least = Infinity
  for (const [i, place] of sorted.entries()) {
    for (let j = i + 1; j < sorted.length && sorted[j].x - place.x < least; j++) {
      least = Math.min(least, place.distanceTo(sorted[j]))
    }
  }
  return least
}
