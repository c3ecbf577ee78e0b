import { type Node, Sprite2D, v, type Vector2 } from 'ironbark'
import { Area2D, CollisionShape2D, physics } from 'ironbark/physics'
import { ironbarkStage, nestsIn, overviewOf } from '../../stages/ironbark.ts'
import type { Spawn } from '../../stages/movers.ts'
import { shapesFor } from '../../stages/shapes.ts'
import type { Setting, Trial } from '../../workload.ts'
import { RADIUS, Range, type Variant } from './scene.ts'

const TARGETS = 1
const SHOTS = 2
/** The radius of the largest of mixed areas: a blast. */
const LARGEST = 80

export async function range(setting: Setting, count: number, variant: Variant): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting, { modules: [physics()] })
  const rules = new Range(count)
  const { width, height } = rules.field
  scene.add(overviewOf(rules.field))
  const shapes = shapesFor(RADIUS, variant === 'mixed' ? LARGEST : undefined)
  let made = 0
  let hits = 0

  class Flier extends Area2D {
    velocity: Vector2

    constructor({ vx, vy }: Spawn, collisionLayer: number, collisionMask: number) {
      super({ collisionLayer, collisionMask })
      this.velocity = v(vx, vy)
      this.add(new Sprite2D({ texture }))
      this.add(new CollisionShape2D({ shape: shapes[made++ % shapes.length] }))
    }

    override physicsProcess(dt: number): void {
      const next = this.globalPosition.add(this.velocity.mul(dt))
      if (next.x < 0 || next.x > width) this.velocity = this.velocity.withX(-this.velocity.x)
      if (next.y < 0 || next.y > height) this.velocity = this.velocity.withY(-this.velocity.y)
      this.globalPosition = next
    }
  }

  function launch(parent: Node, spawn: Spawn, layer: number, mask: number): Flier {
    const flier = parent.add(new Flier(spawn, layer, mask))
    flier.globalPosition = spawn
    return flier
  }

  function fire(parent: Node, spawn: Spawn): Flier {
    const shot = launch(parent, spawn, SHOTS, TARGETS)
    shot.areaEntered.connect(() => hits++)
    return shot
  }

  function replace(old: Flier, spawn: Spawn): Flier {
    old.queueFree()
    return fire(old.parent!, spawn)
  }

  const nextParent = variant === 'nested' ? nestsIn(scene) : () => scene
  for (const spawn of rules.targets) launch(nextParent(), spawn, TARGETS, 0)
  const shots = rules.shots.map((spawn) => fire(nextParent(), spawn))
  return {
    run() {
      rules.turnOver(shots, replace)
      step()
    },
    state() {
      const overlaps = shots.reduce((sum, shot) => sum + shot.getOverlappingAreas().length, 0)
      if (hits < overlaps) throw new Error(`${overlaps} overlaps were signalled only ${hits} times.`)
      return [overlaps, ...shots.flatMap(({ globalPosition: { x, y } }) => [x, y])]
    },
  }
}
