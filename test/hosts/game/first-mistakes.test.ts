import { Camera2D, createGame, Node } from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'

test.each([
  [{ modules: { name: 'a' } }, 'modules must be an array'],
  [{ autoloads: Node }, 'autoloads must be an array'],
  [{ modules: [{ name: 'a', start() {} }] }, 'start of module "a" must be an object such as { servers(context) {} }'],
])('the options %o are refused with the remedy', async (options, message) => {
  await expect(createGame(options as never)).rejects.toThrow(message)
})

test.each([
  ['Give the game a layers option', ({ tree }) => tree.layers],
  ['must be its token or class, not "stats"', ({ tree }) => tree.get('stats')],
  ['scale must be a vector', ({ scene }) => (scene.scale = 2)],
  ['"scale" must be a vector, such as v(2, 2)', ({ scene }) => scene.createTween().to(scene, { scale: 2 }, 1)],
  ['target has no "opacity"', ({ scene }) => scene.createTween().to(scene, { opacity: 0 }, 1)],
])('a mistake is answered with: %s', async (message, mistake) => {
  const game = await createGame()
  onTestFinished(() => game.destroy())
  expect(() => mistake(game)).toThrow(message)
})

test("a camera's zoom is tweened to one number, as it is set", async () => {
  const game = await createGame()
  onTestFinished(() => game.destroy())
  const camera = game.scene.add(new Camera2D())
  camera.createTween().to(camera, { zoom: 3 }, 1)
  game.step(30)
  expect(camera.zoom).toMatchObject({ x: expect.closeTo(2), y: expect.closeTo(2) })
})
