import Phaser from 'phaser'
import { DT } from '../../stages/view.ts'
import type { Trial } from '../../workload.ts'
import { countPiled, GRAVITY, pileOf, RADIUS, SETTLING_STEPS } from './scene.ts'
import { sketchPile } from './sketch.ts'

/** Phaser's own copy of Matter, with its default settings, stepped with no game objects to update or draw. */
export function pile(count: number): Trial {
  const { Bodies, Composite, Engine } = (Phaser.Physics.Matter as unknown as { Matter: typeof MatterJS }).Matter
  // Matter's gravity is in thousands of pixels per second squared.
  const engine = Engine.create({ gravity: { x: 0, y: GRAVITY / 1000, scale: 0.001 } } as MatterJS.IEngineDefinition)
  const scene = pileOf(count)
  const walls = scene.walls.map(({ x, y, width, height }) => Bodies.rectangle(x, y, width, height, { isStatic: true }))
  const balls = scene.balls.map(({ x, y }) => Bodies.circle(x, y, RADIUS))
  for (const body of [...walls, ...balls]) Composite.add(engine.world as unknown as MatterJS.CompositeType, body)
  const run = (): void => void Engine.update(engine, DT * 1000)
  for (let i = 0; i < SETTLING_STEPS; i++) run()
  const places = () => balls.map((ball) => ball.position)
  return {
    run,
    state: () => countPiled(scene, places()),
    sketch: (pen) => sketchPile(pen, scene, places()),
  }
}
