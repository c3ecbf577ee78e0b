import { AnimatedSprite2D, AnimationGraph, AnimationTree, compass, type CompassOptions, Node, sheet, v } from 'ironbark'
import { expect, test } from 'vitest'
import { gameWith, png } from '../../resources/assets/support.ts'

const names = ['idle_', 'run_', 'attack_'].flatMap((prefix) => compass(prefix).map(({ clip }) => clip))
const spriteFrames = sheet('hero.png', {
  columns: 4,
  animations: Object.fromEntries(names.map((name) => [name, { frames: [0, 1, 2, 3], fps: 10 }])),
})

const eightWay = (options?: CompassOptions) =>
  new AnimationGraph({
    parameters: { velocity: v(0, 0) },
    states: {
      idle: { by: 'velocity', directions: compass('idle_', options) },
      run: { by: 'velocity', directions: compass('run_', options) },
    },
    transitions: [
      { from: 'idle', to: 'run', when: { velocity: { above: 0 } } },
      { from: 'run', to: 'idle', when: { velocity: 0 } },
    ],
    oneShots: { attack: { by: 'velocity', directions: compass('attack_', options) } },
    fade: 0.2,
  })

async function stage(options?: CompassOptions) {
  const game = await gameWith({ 'hero.png': png(32, 8) })
  await game.tree.assets.load(spriteFrames)
  const sprite = game.scene.add(new AnimatedSprite2D({ spriteFrames, autoplay: 'run_n' }))
  const tree = sprite.add(new AnimationTree({ graph: eightWay(options) }))
  const after = (steps: number, velocity = tree.parameters.velocity) => {
    tree.parameters.velocity = velocity
    game.step(steps)
    return `${sprite.animation} ${sprite.frame}${sprite.flipH ? ' flipped' : ''}`
  }
  return { game, sprite, tree, after }
}

test('turning keeps the stride, stopping keeps the direction, and an attack plays once', async () => {
  const { tree, after } = await stage()
  expect([after(1), after(11, v(0, 90)), after(1, v(-5, -4)), after(12)]).toEqual([
    'idle_e 0',
    'run_s 1',
    'run_nw 2',
    'run_nw 0',
  ])
  expect(after(1, v(0, 0))).toBe('idle_nw 0')
  tree.fire('attack')
  expect([after(1), after(22), after(1), tree.currentOneShot]).toEqual([
    'attack_nw 0',
    'attack_nw 3',
    'idle_nw 0',
    null,
  ])
})

test('with four mirrored ways, a diagonal keeps the way that it faced', async () => {
  const { after } = await stage({ ways: 4, mirror: true })
  const moves = [v(-1, 0), v(-1, 1), v(0, 0), v(0, 1), v(-1, 1), v(0, 0)]
  expect(moves.map((move) => after(1, move))).toEqual([
    'run_e 0 flipped',
    'run_e 0 flipped',
    'idle_e 0 flipped',
    'run_s 0',
    'run_s 0',
    'idle_s 0',
  ])
})

test('no frame of an attack is missed at any speed, and a listener may free the sprite', async () => {
  const { game, sprite, tree, after } = await stage()
  after(7)
  const seen: string[] = []
  sprite.frameChanged.connect(() => seen.push(`${sprite.animation} ${sprite.frame}`))
  tree.speedScale = 1000
  tree.fire('attack')
  after(1)
  expect(seen.slice(0, 4)).toEqual(['attack_e 0', 'attack_e 1', 'attack_e 2', 'attack_e 3'])
  sprite.frameChanged.connect(() => sprite.free())
  game.step(2)
  expect(tree.isFreed).toBe(true)
})

test('a sprite that is spawned in a frame is drawn in its state, and trees share nothing but the graph', async () => {
  const { game, tree, sprite } = await stage()
  const late = new AnimatedSprite2D({ spriteFrames })
  late.add(new AnimationTree({ graph: tree.graph, parameters: { velocity: v(0, -1) } }))
  class Spawner extends Node {
    override process() {
      this.add(late)
    }
  }
  game.scene.add(new Spawner())
  game.step()
  expect([late.animation, sprite.animation]).toEqual(['run_n', 'idle_e'])
})
