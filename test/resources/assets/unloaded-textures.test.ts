import { Node2D, Particles2D, Rect2, simulateInput, Sprite2D, tex, TouchButton, TouchStick } from 'ironbark'
import { expect, test } from 'vitest'
import { gameWith, png } from './support.ts'

const art = tex('a.png')

test("a sprite's region can change after its texture has been unloaded", async () => {
  const { tree } = await gameWith({ 'a.png': png(16, 8) })
  await tree.assets.load(art)
  const sprite = new Sprite2D({ texture: art })
  tree.assets.unload(art)
  sprite.region = new Rect2(2, 2, 4, 6)
  expect(sprite.getRect()).toEqual(new Rect2(-2, -3, 4, 6))
  sprite.region = null
  expect(sprite.getRect()).toEqual(new Rect2(-8, -4, 16, 8))
})

test('an emitter can be edited and moved after its texture has been unloaded', async () => {
  const game = await gameWith({ 'a.png': png(16, 8) })
  await game.tree.assets.load(art)
  const particles = game.scene.add(new Particles2D({ texture: art, emitting: false }))
  game.tree.assets.unload(art)
  particles.color = 0xff0000
  particles.burst(3)
  particles.reparent(game.scene.add(new Node2D()))
  game.step()
  expect(particles.particleCount).toBe(3)
})

test.for([
  { name: 'button', make: () => new TouchButton({ texture: art }) },
  { name: 'stick', make: () => new TouchStick({ texture: art }) },
  { name: "stick's knob", make: () => new TouchStick({ knobTexture: art }) },
])('a touch $name needs a loaded texture, and can be held after that has been unloaded', async ({ make }) => {
  const game = await gameWith({ 'a.png': png(16, 8) })
  await game.tree.assets.load(art)
  const control = game.scene.add(make())
  game.tree.assets.unload(art)
  simulateInput(game.tree).touchDown({ x: 1, y: 1 })
  game.step()
  expect(control.isHeld).toBe(true)
  expect(make).toThrow(expect.objectContaining({ code: 'ASSET_NOT_LOADED' }))
})
