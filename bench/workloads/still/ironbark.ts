import { Camera2D, Sprite2D } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { bouncing } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'
import { type Cast, Pan, populate, stateOf, WORLD } from './scene.ts'

const Bouncer = bouncing(Sprite2D, WORLD)

class PanningCamera extends Camera2D {
  readonly pan = new Pan()

  override process(dt: number): void {
    this.pan.advance(dt)
    this.x = this.pan.x
    this.y = this.pan.y
  }
}

export async function sprites(setting: Setting, cast: Cast): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const camera = scene.add(new PanningCamera())
  const { all } = populate(
    cast,
    (x, y) => new Sprite2D({ texture, x, y }),
    () => new Bouncer({ texture }),
  )
  for (const sprite of all) scene.add(sprite)
  return { run: step, state: () => stateOf(camera.x, camera.y, all) }
}
