import { Node, Node2D, Sprite2D, Texture, v } from 'ironbark'
import { expect, test } from 'vitest'
import { views } from '../../../src/core/kernel/index.ts'
import { Screen } from '../../graphics/draw-lists/screen.ts'
import { codeOf, liveSlots, setUp } from '../scene/support.ts'

const texture = Texture.fromImage({ width: 2, height: 2 })

test('a node may be 1,000 levels below the root, and everything works at that depth', async () => {
  const { game, tree, scene } = await setUp()
  let leaf: Node2D = scene
  for (let depth = 2; depth <= 1000; depth++) leaf = leaf.add(new Sprite2D({ texture, x: 1, ySort: depth % 9 > 1 }))
  const spare = scene.add(new Node())
  expect([codeOf(() => leaf.add(new Node())), codeOf(() => spare.reparent(leaf))]).toEqual(['TOO_DEEP', 'TOO_DEEP'])
  game.step()
  expect([leaf.globalPosition.x, spare.parent, new Screen(tree).draw().length]).toEqual([999, scene, 999])
  expect(tree.dump().split('\n')).toHaveLength(1002)
  scene.add(scene.remove(scene.getChild(0))).free()
  expect(tree.nodeCount).toBe(3)
})

test('the depth limit holds for a branch built from the bottom up, and lifts when it is cut', async () => {
  const { scene } = await setUp()
  const chain = [new Node()]
  while (chain.length <= 1000) chain.unshift(new Node().add(chain[0]).parent)
  expect([codeOf(() => new Node().add(chain[0])), codeOf(() => scene.add(chain[0]))]).toEqual(['TOO_DEEP', 'TOO_DEEP'])
  chain[999].free()
  expect(scene.add(chain[0]).isInsideTree).toBe(true)
})

/** Has a sprite spawn nodes in its `process` and then move, with another script after it. */
async function spawnMidFrame(isDone: () => boolean) {
  const { game, tree, scene, spy, take } = await setUp()
  const crowd = scene.add(new Node())
  const hero = scene.add(new Sprite2D({ texture, position: v(10, 20) }))
  let code: string
  hero.process = () => {
    const { position } = hero
    code = codeOf(() => {
      while (!isDone()) crowd.add(new Node())
    })
    hero.position = position.add(v(5, 5))
    hero.setProcess(false)
  }
  hero.setProcess(true)
  scene.add(spy('later'))
  const screen = new Screen(tree)
  screen.draw()
  game.step()
  expect([hero.position, take('process')]).toEqual([v(15, 25), 'later:process'])
  expect(screen.draw().map((quad) => quad.corners[0])).toEqual([v(14, 24)])
  return { game, crowd, code }
}

test('memory may grow in the middle of a callback', async () => {
  const rows = views.flags.length
  const { code } = await spawnMidFrame(() => views.flags.length > rows * 8)
  expect(code).toBeUndefined()
})

// The JS build has the same limit, and takes far longer to reach it.
const onWasm = test.runIf(process.env.KERNEL === 'wasm')

onWasm('the 2,000,001st node is refused, and the game goes on', { timeout: 120_000 }, async () => {
  const { game, crowd, code } = await spawnMidFrame(() => false)
  expect([code, liveSlots()]).toEqual(['TOO_MANY_NODES', 2_000_000])
  crowd.queueFree()
  game.step()
  expect(game.scene.add(new Node()).isInsideTree).toBe(true)
})
