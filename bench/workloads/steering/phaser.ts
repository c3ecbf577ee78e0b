import Phaser from 'phaser'
import { bouncing, launched, posesOf } from '../../stages/movers.ts'
import { phaserStage, showAll } from '../../stages/phaser.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { twelveScripts } from './phaser-scripts.ts'
import { AGILITY, FIELD, LEVEL, populate, roaming, SPEED, squadsOf } from './scene.ts'

const { Container, Image } = Phaser.GameObjects
const { TransformMatrix } = Phaser.GameObjects.Components
const { Vector2 } = Phaser.Math

async function chase(setting: Setting) {
  const stage = await phaserStage(setting)
  showAll(stage.scene, FIELD)
  const hero = stage.scene.add.image(0, 0, stage.texture)
  return { ...stage, hero, roam: roaming(hero) }
}

const siblings =
  (classes: number) =>
  async (setting: Setting, count: number): Promise<Trial> => {
    const { scene, texture, step, hero, roam } = await chase(setting)
    const scripts = twelveScripts(hero).slice(0, classes)
    const chasers = populate(count, scripts, (Script, { x, y }) => scene.add.existing(new Script(scene, x, y, texture)))
    return {
      run() {
        roam()
        for (let i = 0; i < chasers.length; i++) chasers[i].process(DT)
        step()
      },
      state: () => posesOf(chasers),
    }
  }

export const alike = siblings(1)
export const varied = siblings(12)

/** Each squad's matrix and angle are found once a frame, and its members share them. */
export async function nested(setting: Setting, count: number): Promise<Trial> {
  const { scene, texture, step, hero, roam } = await chase(setting)
  const [space, spare] = [new TransformMatrix(), new TransformMatrix()]
  const [place, wanted] = [new Vector2(), new Vector2()]

  class Chaser extends Image {
    velocity = new Vector2()
    process(dt: number, squadAngle: number): void {
      const { velocity } = this
      space.transformPoint(this.x, this.y, place)
      velocity.lerp(wanted.set(hero.x - place.x, hero.y - place.y).setLength(SPEED), AGILITY * dt)
      space.applyInverse(place.x + velocity.x * dt, place.y + velocity.y * dt, place)
      this.x = place.x
      this.y = place.y
      this.rotation = Math.atan2(velocity.y, velocity.x) - squadAngle
    }
  }

  class Squad extends bouncing(Container, FIELD) {
    override process(dt: number): void {
      super.process(dt)
      this.rotation += (this.vx / 200) * dt
      this.getWorldTransformMatrix(space, spare)
      const angle = LEVEL.rotation + this.rotation
      const members = this.list as Chaser[]
      for (let i = 0; i < members.length; i++) members[i].process(dt, angle)
    }
  }

  const squads = squadsOf(count).map(({ spawn, members }) =>
    launched(new Squad(scene), spawn).add(members.map(({ x, y }) => new Chaser(scene, x, y, texture))),
  )
  scene.add.container(LEVEL.x, LEVEL.y, squads).setRotation(LEVEL.rotation).setScale(LEVEL.scale)
  return {
    run() {
      roam()
      for (const squad of squads) squad.process(DT)
      step()
    },
    state: () => posesOf(squads.flatMap((squad) => squad.list as Chaser[])),
  }
}
