import fc from 'fast-check'
import { AnimatedSprite2D, type Node, Sprite2D, SpriteFrames, Texture } from 'ironbark'
import { expect, test } from 'vitest'
import { ints, reals } from '../../../src/core/kernel/arena.ts'
import { views } from '../../../src/core/kernel/index.ts'
import { SLOT } from '../../../src/core/scene/nodes/symbols.ts'
import { gameWith } from '../../resources/assets/support.ts'

const frames = [1, 2, 3, 4].map((width) => Texture.fromImage({ width, height: 5 - width }))

function quadOf(node: Node) {
  const at = views.quadStart[node[SLOT]] * 4
  return [...views.quadRects.subarray(at, at + 4), ...views.quadStyles.subarray(at, at + 4)]
}

test('heard or not, and however it is placed or edited, a sprite draws what a Sprite2D of its frame does', async () => {
  const game = await gameWith({})
  const point = fc.record({ x: fc.integer({ min: 0, max: 2 }), y: fc.integer({ min: 0, max: 2 }) })
  const blendMode = fc.constantFrom('normal', 'screen')
  const placing = fc.record(
    { flipH: fc.boolean(), flipV: fc.boolean(), offset: point, pivot: point, blendMode },
    { requiredKeys: [] },
  )
  const step = fc.record({
    placing,
    speedScale: fc.integer({ min: -20, max: 20 }),
    edit: fc.integer({ min: 0, max: 9 }),
  })
  const property = fc.property(fc.array(step, { minLength: 10 }), (steps) => {
    const spriteFrames = new SpriteFrames({ run: { frames } })
    const [quiet, heard] = [0, 1].map(() => game.scene.add(new AnimatedSprite2D({ spriteFrames, autoplay: 'run' })))
    heard.frameChanged.connect(() => {})
    const model = new Sprite2D()
    for (const { placing, speedScale, edit } of steps) {
      if (edit === 0) spriteFrames.addFrame('run', frames[1], 2)
      if (edit === 1) spriteFrames.setAnimationLoop('run', !spriteFrames.getAnimationLoop('run'))
      for (const sprite of [quiet, heard]) Object.assign(sprite, placing, { speedScale })
      game.step(2)
      Object.assign(model, placing, { texture: quiet.frameTexture })
      expect([quiet.frame, quiet.frameProgress, quiet.isPlaying]).toEqual([
        heard.frame,
        heard.frameProgress,
        heard.isPlaying,
      ])
      expect([quadOf(quiet), quadOf(heard)]).toEqual([quadOf(model), quadOf(model)])
    }
    for (const node of [quiet, heard, model]) node.free()
    expect([reals.used, ints.used]).toEqual([0, 0])
  })
  fc.assert(property, { seed: 1, numRuns: 50 })
})

test('sprites share their frames, and an empty animation starts once it has some', async () => {
  const game = await gameWith({})
  const spriteFrames = new SpriteFrames({ run: { frames: [] } })
  const spawn = () => game.scene.add(new AnimatedSprite2D({ spriteFrames, autoplay: 'run' }))
  const first = spawn()
  game.step(3)
  for (const frame of frames) spriteFrames.addFrame('run', frame)
  game.step(6)
  const forOne = reals.used
  for (let i = 0; i < 50; i++) spawn()
  expect([first.frame, reals.used]).toEqual([1, forOne])
})
