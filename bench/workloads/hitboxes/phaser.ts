import Phaser from 'phaser'
import { bouncing, launched, posesOf, processAll, type Spawn } from '../../stages/movers.ts'
import { phaserStage } from '../../stages/phaser.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { BULLET_SIZE, BULLETS, ENEMIES, ENEMY_SIZE, FIELD } from './scene.ts'

const Bouncer = bouncing(Phaser.GameObjects.Image, FIELD)

/** Scripts move the images, as in the other races, and Arcade's R-tree finds the overlaps of two groups. */
export async function arcade(setting: Setting): Promise<Trial> {
  const { scene, texture, step } = await phaserStage(setting)
  const world = new Phaser.Physics.Arcade.World(scene, { fixedStep: false })
  const crowd = (spawns: Spawn[], size: number) => {
    const images = spawns.map((spawn) => scene.add.existing(launched(new Bouncer(scene, 0, 0, texture), spawn)))
    const group = new Phaser.Physics.Arcade.Group(world, scene, images)
    for (const { body } of images) (body as Phaser.Physics.Arcade.Body).setSize(size, size).moves = false
    return { images, group }
  }
  const enemies = crowd(ENEMIES, ENEMY_SIZE)
  const bullets = crowd(BULLETS, BULLET_SIZE)
  let overlaps = 0
  world.addOverlap(bullets.group, enemies.group, () => overlaps++)
  return {
    run() {
      processAll(enemies.images, DT)
      processAll(bullets.images, DT)
      overlaps = 0
      world.update(0, DT * 1000)
      step()
    },
    state: () => [overlaps, ...posesOf(bullets.images)],
  }
}
