import Phaser from 'phaser'
import type { Setting } from '../workload.ts'
import { DT, paintSprite, VIEW } from './view.ts'

/**
 * A game with no input devices or sound, stepped by hand. Scenes use `Image`, which unlike `Sprite` has no
 * animation state and stays off the update list.
 */
export async function phaserStage({ canvas }: Setting) {
  const scene = await new Promise<Phaser.Scene>((resolve) => {
    new Phaser.Game({
      type: Phaser.WEBGL,
      canvas,
      ...VIEW,
      banner: false,
      audio: { noAudio: true },
      input: { keyboard: false, mouse: false, touch: false, gamepad: false },
      render: { antialiasGL: false },
      scene: {
        create(this: Phaser.Scene) {
          resolve(this)
        },
      },
    })
  })
  const { game } = scene
  game.loop.stop()
  const texture = scene.textures.addCanvas('sprite', paintSprite())!
  let time = 0
  return { scene, texture, step: () => game.step((time += DT * 1000), DT * 1000) }
}

/** The words of a GPU layer's member that hold its place. Each is followed by three that animate it. */
const WORD = { x: 0, y: 4, rotation: 8 }

/** Returns a function that moves a member of a GPU layer through `patchMember`, its cheapest public edit. */
export function memberMover(layer: Phaser.GameObjects.SpriteGPULayer) {
  const floats = new Float32Array(WORD.rotation + 1)
  const words = new Uint32Array(floats.buffer)
  return (index: number, { x, y, rotation }: { x: number; y: number; rotation: number }): void => {
    floats[WORD.x] = x
    floats[WORD.y] = y
    floats[WORD.rotation] = rotation
    layer.patchMember(index, words)
  }
}
