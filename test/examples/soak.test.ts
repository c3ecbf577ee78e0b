// Plays each example with random input and restarts, and checks that nothing piles up. SOAK_FRAMES sets the length.
import { Random, simulateInput, TIME, v } from 'ironbark'
import { expect, test } from 'vitest'
import { Muster } from '../../examples/crowd/src/muster.ts'
import { Sky } from '../../examples/flock/src/sky.ts'
import { Arena } from '../../examples/swarm/src/scenes/arena.ts'
import { STATUS_LIVE_NODES, views } from '../../src/core/kernel/index.ts'
import { startExample } from './support.ts'

const FRAMES = Number(process.env.SOAK_FRAMES ?? 240)
const ROUNDS = Math.max(4, Math.round(FRAMES / 2000))
const KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Space', 'Enter', 'Escape'] as const
/** Compiled code and caches settle during the first rounds, and then wander by less than this. */
const HEAP_SLACK = 4e6

Arena.hordeSize = 600
Muster.crowdSize = 500
Sky.flockSize = 300

async function play(game, random: Random, frames: number) {
  const player = simulateInput(game.tree)
  for (let frame = 0; frame < frames; frame += 10) {
    const key = random.pick(KEYS)
    const { x, y } = game.tree.viewport.size
    if (random.chance(0.3)) player.tap(v(random.range(0, x), random.range(0, y)))
    if (random.chance(0.1)) player.wheel(random.range(-100, 100))
    player.keyDown(key)
    await game.stepAsync(10)
    player.keyUp(key)
  }
}

/** Returns to the first scene, and counts what is alive there. */
async function restart(game, main) {
  const { tree } = game
  tree.paused = false
  tree.timeScale = 1
  await tree.assets.settled()
  await game.stepAsync()
  void tree.changeScene(main)
  await tree.assets.settled()
  await game.stepAsync()
  for (let round = 0; round < 2; round++) {
    globalThis.gc!()
    await new Promise((resolve) => setTimeout(resolve))
  }
  const { timerCount, waitCount } = tree.get(TIME)
  const signals = [tree.processFrame, tree.physicsFrame, tree.sceneChanged, tree.nodeAdded, tree.viewport.resized]
  return {
    nodes: tree.nodeCount,
    slotsOutsideTheTree: views.status[STATUS_LIVE_NODES] - tree.nodeCount,
    listeners: signals.map((signal) => signal.connectionCount),
    timerCount,
    waitCount,
  }
}

test.each(['swarm', 'battle', 'platformer', 'merge', 'godot-scenes', 'crowd', 'flock'])(
  '%s ends as small as it began',
  async (name) => {
    const { game, options } = await startExample(name)
    const random = new Random(7)
    const counts: object[] = []
    const heaps: number[] = []
    for (let round = 0; round < ROUNDS; round++) {
      await play(game, random, FRAMES / ROUNDS)
      counts.push(await restart(game, options.main))
      const { heapUsed, external } = process.memoryUsage()
      // The kernel's memory and other typed arrays lie outside the JS heap.
      heaps.push(heapUsed + external)
    }
    expect(counts.slice(1)).toEqual(counts.slice(1).map(() => counts[1]))
    expect(heaps.at(-1)! - heaps[1]).toBeLessThan(HEAP_SLACK)
  },
  30_000 + FRAMES * 10,
)
