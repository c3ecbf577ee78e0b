import { Container, Sprite } from 'pixi.js'
import { bouncing, processAll } from '../../stages/movers.ts'
import { pixiStage } from '../../stages/pixi.ts'
import { DT, VIEW } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { type Cast, Pan, populate, stateOf, WORLD } from './scene.ts'

const Bouncer = bouncing(Sprite, WORLD)

/**
 * The world is a render group, so a pan only changes a uniform. `split` gives the movers a group of their own, which
 * leaves the still sprites' buffer alone, but draws every mover above them.
 */
export async function sprites(setting: Setting, cast: Cast, { split }: { split: boolean }): Promise<Trial> {
  const { stage, texture, render } = await pixiStage(setting)
  const world = stage.addChild(new Container({ isRenderGroup: true, x: VIEW.width / 2, y: VIEW.height / 2 }))
  const moverParent = split ? new Container({ isRenderGroup: true }) : world
  const { all, movers } = populate(
    cast,
    (x, y) => world.addChild(new Sprite({ texture, x, y })),
    () => moverParent.addChild(new Bouncer(texture)),
  )
  if (split) world.addChild(moverParent)
  const pan = new Pan()
  return {
    run() {
      pan.advance(DT)
      world.pivot.set(pan.x, pan.y)
      processAll(movers, DT)
      render()
    },
    state: () => stateOf(world.pivot.x, world.pivot.y, all),
  }
}
