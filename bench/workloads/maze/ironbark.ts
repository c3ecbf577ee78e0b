import { Hitbox, type Node, Sprite2D, type Texture, TileMapLayer, TileSet, v } from 'ironbark'
import { CharacterBody2D, CollisionPolygon2D, CollisionShape2D, physics, StaticBody2D } from 'ironbark/physics'
import { ironbarkStage, nestsIn, overviewOf, paintedTile } from '../../stages/ironbark.ts'
import { shapesFor } from '../../stages/shapes.ts'
import type { Setting, Trial } from '../../workload.ts'
import { type Crowd, type Maze, type Point, RADIUS, SPEED, TILE, type Variant } from './scene.ts'

const WALLS = 1
const RUNNERS = 2
/** The radius of the largest of mixed runners, which still fits between any two walls. */
const LARGEST = 14

function buildWalls(scene: Node, maze: Maze, texture: Texture, variant: Variant): void {
  const [near, far] = [TILE / 8, TILE - TILE / 8]
  const octagon = [
    v(near, 0),
    v(far, 0),
    v(TILE, near),
    v(TILE, far),
    v(far, TILE),
    v(near, TILE),
    v(0, far),
    v(0, near),
  ]
  const tileSet = new TileSet({ tileSize: TILE })
  const wall = tileSet.addTile(texture, { collision: variant === 'bevels' ? [{ points: octagon }] : true })
  const layer = scene.add(new TileMapLayer({ tileSet, collisionEnabled: variant !== 'polygons' }))
  maze.isWall.forEach((isWall, cell) => {
    if (isWall) layer.setCell(v(cell % maze.columns, Math.floor(cell / maze.columns)), wall)
  })
  if (variant !== 'polygons') return
  for (const polygon of maze.outlines) scene.add(new StaticBody2D()).add(new CollisionPolygon2D({ polygon }))
}

export async function runners(setting: Setting, maze: Maze, crowd: Crowd, variant: Variant): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting, { modules: [physics()] })
  scene.add(overviewOf(maze.size))
  buildWalls(scene, maze, paintedTile(setting, TILE), variant)
  const mask = crowd === 'walls' ? WALLS : WALLS | RUNNERS
  const shapes = shapesFor(RADIUS, variant === 'mixed' ? LARGEST : undefined)

  class Character extends CharacterBody2D {
    readonly home: Point

    constructor(home: Point, index: number) {
      super({ motionMode: 'floating', collisionLayer: RUNNERS, collisionMask: mask })
      this.home = home
      this.add(new Sprite2D({ texture }))
      this.add(new CollisionShape2D({ shape: shapes[index % shapes.length] }))
    }

    override physicsProcess(): void {
      const here = this.globalPosition
      const waypoint = maze.waypointAt(here.x, here.y)
      if (waypoint) {
        this.velocity = here.directionTo(waypoint).mul(SPEED)
        this.moveAndSlide()
      } else {
        this.globalPosition = this.home
      }
    }
  }

  class Solid extends Sprite2D {
    readonly home: Point

    constructor(home: Point, index: number) {
      super({ texture })
      this.home = home
      new Hitbox(this, { shape: shapes[index % shapes.length], layer: RUNNERS, mask, solid: true })
    }

    override physicsProcess(dt: number): void {
      const here = this.globalPosition
      const waypoint = maze.waypointAt(here.x, here.y)
      this.globalPosition = waypoint ? here.add(here.directionTo(waypoint).mul(SPEED * dt)) : this.home
    }
  }

  const Runner = crowd === 'solid' ? Solid : Character
  const nextParent = variant === 'nested' ? nestsIn(scene) : () => scene
  const all = maze.homes.map((home, index) => {
    const runner = nextParent().add(new Runner(home, index))
    runner.globalPosition = home
    return runner
  })
  const places = () => all.map((runner) => runner.globalPosition)
  return { run: step, state: () => maze.check(places(), crowd) }
}
