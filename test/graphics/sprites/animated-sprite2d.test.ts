import fc from 'fast-check'
import { AnimatedSprite2D, Node, type Options, SpriteFrames, Texture } from 'ironbark'
import { expect, test } from 'vitest'
import { gameWith } from '../../resources/assets/support.ts'

const frames = [1, 2, 3, 4].map((width) => Texture.fromImage({ width, height: 1 }))

/** A sprite whose frames last six steps each, and the log of its signals. */
async function stage(options: Options<AnimatedSprite2D> = { autoplay: 'run' }) {
  const game = await gameWith({})
  const spriteFrames = new SpriteFrames({ run: { frames }, hit: { frames: frames.slice(0, 2), loop: false } })
  const sprite = game.scene.add(new AnimatedSprite2D({ ...options, spriteFrames }))
  const log: unknown[] = []
  sprite.frameChanged.connect(() => log.push(sprite.frame))
  for (const name of ['animationChanged', 'animationLooped', 'animationFinished'] as const) {
    sprite[name].connect(() => log.push(name))
  }
  return { game, sprite, spriteFrames, log }
}

test('loops, and shows each frame', async () => {
  const { game, sprite, log } = await stage()
  game.step(5)
  expect([sprite.frame, sprite.getRect().width]).toEqual([0, 1])
  game.step()
  expect([sprite.frame, sprite.getRect().width]).toEqual([1, 2])
  game.step(18)
  expect(log).toEqual([1, 2, 3, 'animationLooped', 0])
})

test('finishes on its last frame, and plays again from the start', async () => {
  const { game, sprite, log } = await stage()
  sprite.play('hit')
  game.step(11)
  expect(sprite.isPlaying).toBe(true)
  game.step(20)
  expect([sprite.isPlaying, sprite.frame]).toEqual([false, 1])
  sprite.play()
  expect(log).toEqual(['animationChanged', 1, 'animationFinished', 0])
})

test('plays backwards, pauses and stops', async () => {
  const { game, sprite } = await stage({})
  sprite.playBackwards()
  game.step(9)
  sprite.pause()
  game.step(9)
  expect([sprite.frame, sprite.playingSpeed]).toEqual([2, 0])
  expect(sprite.frameProgress).toBeCloseTo(0.5)
  sprite.play()
  game.step(3)
  expect(sprite.frame).toBe(3)
  sprite.stop()
  game.step(9)
  expect([sprite.frame, sprite.frameProgress]).toEqual([0, 0])
})

test('calling play in every frame does not hold it back', async () => {
  const { game, sprite } = await stage()
  game.tree.processFrame.connect(() => sprite.play('run'))
  game.step(6 * 9)
  expect(sprite.frame).toBe(1)
})

test('started in a frame, its first picture lasts its whole duration', async () => {
  const { game, sprite } = await stage({})
  game.tree.processFrame.once(() => sprite.play())
  game.step(6)
  expect(sprite.frame).toBe(0)
  game.step()
  expect(sprite.frame).toBe(1)
})

test('obeys pause, process modes and time scales, and rests outside the tree', async () => {
  const { game, sprite, spriteFrames } = await stage()
  const frameAfter = (steps: number) => (game.step(steps), sprite.frame)
  game.tree.paused = true
  expect(frameAfter(6)).toBe(0)
  game.scene.processMode = 'always'
  expect(frameAfter(6)).toBe(1)
  game.tree.timeScale = 2
  game.scene.timeScale = 3
  expect(frameAfter(1)).toBe(2)
  game.scene.remove(sprite)
  expect(frameAfter(1)).toBe(2)
  game.scene.add(new Node()).add(sprite)
  spriteFrames.setAnimationSpeed('run', 5)
  expect([frameAfter(1), frameAfter(1)]).toEqual([2, 3])
})

test('a listener may change the animation, or free this sprite or another', async () => {
  const { game, sprite, spriteFrames } = await stage({ autoplay: 'hit', speedScale: 100 })
  const [second, third] = [0, 1].map(() =>
    game.scene.add(new AnimatedSprite2D({ spriteFrames, autoplay: 'run', speedScale: 100 })),
  )
  sprite.animationFinished.connect(() => sprite.play('run'))
  second.frameChanged.connect(() => [second, third].forEach((node) => node.free()))
  game.step()
  expect([sprite.animation, sprite.frame, sprite.isPlaying, third.isFreed]).toEqual(['run', 0, true, true])
  game.step()
  expect(() => second.play()).toThrow(/freed/)
})

test('an absurd speed does not hang the frame', async () => {
  const { game, log } = await stage({ autoplay: 'run', speedScale: 1e15 })
  game.step()
  expect(log.length).toBeLessThan(12)
})

test('refuses unknown names and frames, and stays as it was', async () => {
  const { sprite } = await stage({ frame: 3, autoplay: 'run' })
  expect(() => sprite.play('rnu')).toThrow(/no animation "rnu". Did you mean "run"/)
  expect(() => (sprite.frame = 4)).toThrow(/from 0 to 3/)
  expect([sprite.animation, sprite.frame]).toEqual(['run', 3])
})

test('the frame depends on the time played, not on how that was cut up', async () => {
  const game = await gameWith({})
  const durations = fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 1, maxLength: 6 })
  const frameLengths = fc.array(fc.integer({ min: 0, max: 33 }), { maxLength: 60 })
  const property = fc.property(durations, frameLengths, fc.boolean(), (durations, lengths, backwards) => {
    const spriteFrames = new SpriteFrames({ a: { frames: durations.map(() => frames[0]), durations, fps: 1000 } })
    const sprite = game.scene.add(new AnimatedSprite2D({ spriteFrames }))
    sprite.play('a', backwards ? -1 : 1, backwards)
    const byMillisecond = durations.flatMap((duration, index) => Array(duration).fill(index))
    if (backwards) byMillisecond.reverse()
    let time = 0
    for (const length of lengths) {
      game.advance(length / 1000)
      time += length
      expect(sprite.frame).toBe(byMillisecond[time % byMillisecond.length])
    }
    sprite.free()
  })
  fc.assert(property, { seed: 1 })
})

test('among many that stop, go on and are freed, each keeps its own time', async () => {
  const { game, spriteFrames } = await stage()
  const all = Array.from({ length: 200 }, () => game.scene.add(new AnimatedSprite2D({ spriteFrames, autoplay: 'run' })))
  const stepsPlayed = all.map(() => 0)
  const { rng } = game.tree
  for (let step = 0; step < 60; step++) {
    all.forEach((sprite, index) => {
      const roll = rng.float()
      if (sprite.isFreed) return
      if (roll < 0.01) return sprite.free()
      if (roll < 0.1) sprite.pause()
      else if (roll < 0.3) sprite.play()
      if (sprite.isPlaying) stepsPlayed[index]++
    })
    game.step()
  }
  const shown = all.map((sprite) => sprite.isFreed || sprite.frame)
  expect(shown).toEqual(all.map((sprite, index) => sprite.isFreed || Math.floor(stepsPlayed[index] / 6) % 4))
})
