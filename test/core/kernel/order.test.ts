import { Node, Random } from 'ironbark'
import { expect, test } from 'vitest'
import { setUp } from '../scene/support.ts'

const branchOf = (node: Node): Node[] => [node, ...node.children.flatMap(branchOf)]

async function orderedGame() {
  const { game, tree, scene } = await setUp()
  const ran = []
  class Runner extends Node {
    override process() {
      ran.push(this)
    }
  }
  function expectOrder() {
    ran.length = 0
    game.step()
    const inTreeOrder = branchOf(scene).slice(1)
    const byPriority = [...inTreeOrder].sort((a, b) => a.processPriority - b.processPriority)
    expect([ran.length, byPriority.findIndex((node, i) => node !== ran[i])]).toEqual([byPriority.length, -1])
    expect(tree.getNodesInGroup('all').findIndex((node, i) => node !== inTreeOrder[i])).toBe(-1)
  }
  return { scene, expectOrder, spawn: (parent: Node) => parent.add(new Runner({ groups: ['all'] })) }
}

const SPOTS = {
  'the front': () => 0,
  'right after the first': () => 1,
  'right before the last': () => -2,
  'the middle': (count) => count >> 1,
  'the end of an inner list': () => -1,
}

test.for(Object.keys(SPOTS))('tree order survives thousands of inserts at %s', async (spot) => {
  const { scene, spawn, expectOrder } = await orderedGame()
  const parent = spawn(scene)
  for (const above of [scene, parent, parent]) spawn(above)
  for (let i = 1; i <= 6000; i++) {
    const node = spawn(parent)
    if (i % 9 === 0) spawn(spawn(node))
    parent.moveChild(node, SPOTS[spot](parent.childCount))
    if (i % 1000 < 2) expectOrder()
  }
})

test.for([2, 48, 49, 300, 5000])('%i nodes sort stably by priorities of any size', async (count) => {
  const { scene, spawn, expectOrder } = await orderedGame()
  const random = new Random(count)
  const nodes = Array.from({ length: count }, () => spawn(scene))
  for (const reach of [1, 2047, 2048, 2 ** 21, 2 ** 22, 2 ** 31 - 1]) {
    for (const share of [1, 0.05]) {
      for (const node of nodes) {
        if (random.chance(share)) node.processPriority = random.pick([-reach, reach, random.int(-reach, reach)])
      }
      expectOrder()
    }
  }
})
