import { ColliderDesc, init, RigidBodyDesc, World } from '@dimforge/rapier2d-compat'
import type { Trial } from '../../workload.ts'
import { countPiled, GRAVITY, pileOf, RADIUS, SETTLING_STEPS } from './scene.ts'
import { sketchPile } from './sketch.ts'

/** A bare step: nothing is read back. */
export async function pile(count: number, isAsleep: boolean): Promise<Trial> {
  await init()
  const world = new World({ x: 0, y: GRAVITY })
  world.lengthUnit = 100
  const scene = pileOf(count)
  for (const { x, y, width, height } of scene.walls) {
    const wall = world.createRigidBody(RigidBodyDesc.fixed().setTranslation(x, y))
    world.createCollider(ColliderDesc.cuboid(width / 2, height / 2).setFriction(1), wall)
  }
  const balls = scene.balls.map(({ x, y }) => {
    const ball = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, y).setCanSleep(isAsleep))
    world.createCollider(ColliderDesc.ball(RADIUS).setMass(1).setFriction(1), ball)
    return ball
  })
  const step = (steps: number): void => {
    for (let i = 0; i < steps; i++) world.step()
  }
  step(SETTLING_STEPS)
  if (isAsleep) for (const ball of balls) ball.sleep()
  const places = () => balls.map((ball) => ball.translation())
  return {
    run: () => step(isAsleep ? 100 : 1),
    state: () => countPiled(scene, places()),
    sketch: (pen) => sketchPile(pen, scene, places()),
  }
}
