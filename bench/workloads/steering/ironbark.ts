import { Node2D, Sprite2D, v, Vector2 } from 'ironbark'
import { ironbarkStage, overviewOf } from '../../stages/ironbark.ts'
import { bouncing, launched, posesOf } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'
import { twelveScripts } from './ironbark-scripts.ts'
import { AGILITY, FIELD, LEVEL, populate, roaming, SPEED, squadsOf } from './scene.ts'

async function chase(setting: Setting) {
  const { scene, texture, step } = await ironbarkStage(setting)
  scene.add(overviewOf(FIELD))
  const hero = scene.add(new Sprite2D({ texture }))
  const roam = roaming(hero)
  function run(): void {
    roam()
    step()
  }
  return { scene, texture, hero, run }
}

const siblings =
  (classes: number) =>
  async (setting: Setting, count: number): Promise<Trial> => {
    const { scene, texture, hero, run } = await chase(setting)
    const scripts = twelveScripts(hero).slice(0, classes)
    const chasers = populate(count, scripts, (Script, { x, y }) => scene.add(new Script({ texture, x, y })))
    return { run, state: () => posesOf(chasers) }
  }

export const alike = siblings(1)
export const varied = siblings(12)

class Squad extends bouncing(Node2D, FIELD) {
  override process(dt: number): void {
    super.process(dt)
    this.rotation += (this.vx / 200) * dt
  }
}

export async function nested(setting: Setting, count: number): Promise<Trial> {
  const { scene, texture, hero, run } = await chase(setting)

  class Chaser extends Sprite2D {
    velocity = Vector2.ZERO
    override process(dt: number): void {
      const wanted = this.globalPosition.directionTo(hero.globalPosition).mul(SPEED)
      this.velocity = this.velocity.lerp(wanted, AGILITY * dt)
      this.globalPosition = this.globalPosition.add(this.velocity.mul(dt))
      this.globalRotation = this.velocity.angle()
    }
  }

  const level = scene.add(new Node2D({ ...LEVEL, scale: v(LEVEL.scale, LEVEL.scale) }))
  const chasers = squadsOf(count).flatMap(({ spawn, members }) => {
    const squad = level.add(launched(new Squad(), spawn))
    return members.map(({ x, y }) => squad.add(new Chaser({ texture, x, y })))
  })
  return { run, state: () => posesOf(chasers) }
}
