import { createGame, type Node, Node2D, v } from 'ironbark'
import {
  CapsuleShape2D,
  CharacterBody2D,
  CircleShape2D,
  CollisionPolygon2D,
  CollisionShape2D,
  physics,
  RectangleShape2D,
  RigidBody2D,
  StaticBody2D,
} from 'ironbark/physics'
import type { Setting, Trial } from '../../workload.ts'
import { countPiled, GRAVITY, pileOf, RADIUS, SETTLING_STEPS } from './scene.ts'
import { sketch, sketchPile } from './sketch.ts'

/** The games are headless, as their rivals draw nothing either. A frame still propagates every transform. */
export async function pile({ kernel }: Setting, count: number, isAsleep: boolean): Promise<Trial> {
  const game = await createGame({ kernel, modules: [physics()] })
  const scene = pileOf(count)
  for (const { x, y, width, height } of scene.walls) {
    const shape = new RectangleShape2D({ size: v(width, height) })
    game.scene.add(new StaticBody2D({ x, y })).add(new CollisionShape2D({ shape }))
  }
  const shape = new CircleShape2D({ radius: RADIUS })
  const balls = scene.balls.map((position) => {
    const ball = game.scene.add(new RigidBody2D({ position, canSleep: isAsleep }))
    ball.add(new CollisionShape2D({ shape }))
    return ball
  })
  game.step(SETTLING_STEPS)
  if (isAsleep) for (const ball of balls) ball.sleeping = true
  return {
    run: () => game.step(isAsleep ? 100 : 1),
    state() {
      if (balls.some((ball) => ball.sleeping !== isAsleep)) throw new Error('Some balls have changed their state.')
      return countPiled(scene, balls)
    },
    sketch: (pen) => sketchPile(pen, scene, balls),
  }
}

const HILL = 200

class Walker extends CharacterBody2D {
  pace = 120

  override physicsProcess(dt: number): void {
    if (this.isOnWall) this.pace = -this.pace
    this.velocity = v(this.pace, this.velocity.y + GRAVITY * dt)
    this.moveAndSlide()
  }
}

/** Each walks to and fro over hills, between two walls. With `isWrapped`, each has a parent of its own to be watched. */
export async function walkers({ kernel }: Setting, count: number, isWrapped: boolean): Promise<Trial> {
  const game = await createGame({ kernel, modules: [physics()] })
  const ground = game.scene.add(new StaticBody2D())
  const hills = count / 5
  const polygons = Array.from({ length: hills }, (_, i) => {
    const x = i * HILL
    return [v(x, 0), v(x + 60, -30), v(x + 140, -30), v(x + HILL, 0), v(x + HILL, 50), v(x, 50)]
  })
  for (const polygon of polygons) ground.add(new CollisionPolygon2D({ polygon }))
  for (const x of [0, hills * HILL])
    ground.add(new CollisionShape2D({ x, shape: new RectangleShape2D({ size: v(10, 400) }) }))
  const shape = new CapsuleShape2D({ radius: 8, height: 32 })
  const all = Array.from({ length: count }, (_, i) => {
    const parent: Node = isWrapped ? game.scene.add(new Node2D()) : game.scene
    const walker = parent.add(new Walker({ x: 20 + i * 40, y: -50, collisionLayer: 2 }))
    walker.add(new CollisionShape2D({ shape }))
    return walker
  })
  game.step(SETTLING_STEPS)
  return {
    run: () => game.step(),
    state() {
      if (!all.every((walker) => walker.isOnFloor)) throw new Error('Some walkers have left the ground.')
      // Revisions differ by a hair at each corner, so they need only agree on the middle of the crowd.
      return [all.reduce((sum, walker) => sum + walker.x, 0) / count]
    },
    sketch: (pen) => sketch(pen, polygons, all, shape.height),
  }
}
