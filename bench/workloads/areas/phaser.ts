import Phaser from 'phaser'
import { bouncing, launched, processAll, type Spawn } from '../../stages/movers.ts'
import { addRound, arcadeStage, showAll } from '../../stages/phaser.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { RADIUS, Range } from './scene.ts'

/** Scripts move the images, which costs less than having Arcade do it. */
export async function range(setting: Setting, count: number, { pooled }: { pooled: boolean }): Promise<Trial> {
  const { scene, texture, world, newGroup, step } = await arcadeStage(setting)
  const rules = new Range(count)
  showAll(scene, rules.field)
  const Flier = bouncing(Phaser.GameObjects.Image, rules.field)
  const [targetGroup, shotGroup] = [newGroup(), newGroup()]

  function launch(group: Phaser.Physics.Arcade.Group, spawn: Spawn) {
    const flier = launched(new Flier(scene, 0, 0, texture), spawn)
    addRound(group, flier, RADIUS).moves = false
    return flier
  }

  function replace(old: Phaser.GameObjects.Image, spawn: Spawn) {
    old.destroy()
    return launch(shotGroup, spawn)
  }

  const targets = rules.targets.map((spawn) => launch(targetGroup, spawn))
  const shots = rules.shots.map((spawn) => launch(shotGroup, spawn))
  let overlaps = 0
  world.addOverlap(shotGroup, targetGroup, () => overlaps++)
  return {
    run() {
      rules.turnOver(shots, pooled ? launched : replace)
      processAll(targets, DT)
      processAll(shots, DT)
      overlaps = 0
      step()
    },
    state: () => [overlaps, ...shots.flatMap(({ x, y }) => [x, y])],
  }
}
