import { createGame, Node, Node2D, Signal, Sprite2D, Texture } from 'ironbark'
import { expect, test } from 'vitest'
import { collectGarbage, liveSlots, namesOf, setUp } from './support.ts'

function branch() {
  const top = new Node2D({ name: 'top', x: 1 })
  for (const name of ['a', 'b'])
    top.add(new Node2D({ name, x: 2, groups: ['g'] })).add(new Node2D({ name: 'leaf', x: 4 }))
  return top
}

async function settledGame() {
  const context = await setUp()
  await collectGarbage()
  return { ...context, before: liveSlots() }
}

test('dropped nodes and detached branches give their slots back', async () => {
  const { game, tree, scene, before } = await settledGame()
  const drop = () => {
    branch().add(new Sprite2D({ texture: Texture.fromImage({ width: 1, height: 1 }) }))
    const top = scene.add(branch())
    game.step()
    expect([scene.children.length, tree.getNodesInGroup('g').length]).toEqual([1, 2])
    scene.remove(top)
  }
  for (let i = 0; i < 20; i++) drop()
  expect(liveSlots()).toBeGreaterThan(before)
  await collectGarbage()
  expect(liveSlots()).toBe(before)
})

test('children dropped from a long list give their slots back', async () => {
  const { game, scene, before } = await settledGame()
  const thinOut = () => {
    for (let i = 0; i < 200; i++) scene.add(new Node())
    for (const child of scene.children.slice(100)) scene.remove(child)
  }
  thinOut()
  game.step()
  await collectGarbage()
  expect(liveSlots()).toBe(before + 100)
})

test.for(['.', 'a', 'b/leaf'])('a detached branch held by "%s" survives whole', async (path) => {
  const { tree, scene, before } = await settledGame()
  const held = (() => scene.remove(scene.add(branch())).getNode(path))()
  await collectGarbage()
  expect(liveSlots()).toBe(before + 5)
  for (let i = 0; i < 20; i++) scene.add(new Node2D({ x: 100 }))
  let top = held
  while (top.parent) top = top.parent
  expect(top.getNode('a/leaf', Node2D).globalPosition.x).toBe(7)
  scene.add(top)
  expect(namesOf(tree.getNodesInGroup('g'))).toBe('a b')
  top.free()
  await collectGarbage()
  expect(liveSlots()).toBe(before + 20)
})

test('nodes in a tree, and queued ones, need nobody to hold them', async () => {
  const { game, scene, spy, take, before } = await settledGame()
  scene.add(spy('kept'))
  spy('queued').queueFree()
  await collectGarbage()
  game.step()
  expect([take('process', 'PREDELETE'), liveSlots()]).toEqual(['queued:PREDELETE kept:process', before + 1])
})

test('a signal that is never emitted lets go of freed owners', async () => {
  const { scene, spy } = await setUp()
  const signal = new Signal()
  const spawn = () => new WeakRef(scene.add(spy('a', { ready: (node) => signal.connect(() => node.name) })))
  const first = spawn()
  for (let i = 0; i < 100; i++) {
    scene.getChild(0).free()
    spawn()
  }
  await collectGarbage()
  expect(first.deref()).toBeUndefined()
})

test('a destroyed game gives every slot back at once', async () => {
  const { before } = await settledGame()
  const game = await createGame()
  game.scene.add(branch()).queueFree()
  game.destroy()
  expect(liveSlots()).toBe(before)
})
