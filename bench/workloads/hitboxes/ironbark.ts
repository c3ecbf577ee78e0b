import { Hitbox, Sprite2D, v } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { bouncing, launched, posesOf } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'
import { BULLET_SIZE, BULLETS, ENEMIES, ENEMY_SIZE, FIELD } from './scene.ts'

const ENEMY_LAYER = 1
const BULLET_LAYER = 2

/** Moves in physics steps, so that each frame's hits are those of its own positions. */
class Stepper extends bouncing(Sprite2D, FIELD) {
  override ready(): void {
    this.setProcess(false)
  }

  override physicsProcess(dt: number): void {
    this.process(dt)
  }
}

export async function hitboxes(setting: Setting): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  let overlaps = 0
  const enemies = ENEMIES.map((spawn) => scene.add(launched(new Stepper({ texture }), spawn)))
  const bullets = BULLETS.map((spawn) => scene.add(launched(new Stepper({ texture }), spawn)))
  for (const enemy of enemies) new Hitbox(enemy, { size: v(ENEMY_SIZE, ENEMY_SIZE), layer: ENEMY_LAYER })
  for (const bullet of bullets) {
    const hitbox = new Hitbox(bullet, { size: v(BULLET_SIZE, BULLET_SIZE), layer: BULLET_LAYER, mask: ENEMY_LAYER })
    hitbox.entered.connect(() => overlaps++)
    hitbox.exited.connect(() => overlaps--)
  }
  return { run: step, state: () => [overlaps, ...posesOf(bullets)] }
}
