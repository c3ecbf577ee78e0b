import { Camera2D, createGame, Hitbox, Label, Node, Node2D, Particles2D, Scene, Signal, Timer, v } from 'ironbark'
import { Area2D, CharacterBody2D, CircleShape2D, CollisionShape2D, physics, RigidBody2D } from 'ironbark/physics'
import { describe, expect, test, vi } from 'vitest'
import { Checksum } from '../../../src/services/replay/checksum.ts'
import { seeds } from '../../core/scene/support.ts'
import { countsOf, newGame } from '../../core/time/support.ts'

/** Gives a node work of every kind, and returns a log of what has been done. */
function busy(node: Node) {
  const log: string[] = []
  node.callDeferred(() => log.push('deferred'))
  if (node.isInsideTree) node.callDeferredInGroup(() => log.push('group'))
  else node.callDeferred(() => log.push('group'))
  node.createTween().call(() => log.push('tween'))
  void node.wait(0).then(() => log.push('wait'))
  node.add(new Timer({ waitTime: 0.01, autostart: true, oneShot: true })).timeout.connect(() => log.push('timer'))
  const doomed = node.add(new Node())
  doomed.treeExited.connect(() => doomed.isQueuedForDeletion && doomed.parent === null && log.push('free'))
  doomed.queueFree()
  return log
}
const ALL = ['deferred', 'free', 'group', 'timer', 'tween', 'wait']

describe("a node's work runs when its own game steps, and in no other", () => {
  test.for([0, 1])('if it was made between frames, and added to game %i', async (index) => {
    const games = [await newGame(), await newGame()]
    const [own, other] = [games[index], games[1 - index]]
    const node = new Node()
    const log = busy(node)
    await other.game.stepAsync(2)
    own.scene.add(node)
    await other.game.stepAsync(2)
    expect([log, countsOf(other.tree)]).toEqual([[], [0, 0, 0]])
    other.game.destroy()
    await own.game.stepAsync()
    expect(log.sort()).toEqual(ALL)
  })

  test.for(['made while it was the only one', 'moved out of it'])('if it came from another game: %s', async (how) => {
    for (const first of ['step', 'destroy', 'neither']) {
      const other = await newGame()
      const node = how.startsWith('made') ? new Node() : other.scene.add(new Node())
      const log = busy(node)
      const own = await newGame()
      node.reparent(own.scene)
      if (first === 'step') await other.game.stepAsync(2)
      if (first === 'destroy') other.game.destroy()
      expect(log).toEqual([])
      await own.game.stepAsync()
      expect(log.sort()).toEqual(ALL)
      for (const { game } of [own, other]) game.destroy()
    }
  })

  test('if it stays outside: in its last game, or that of the script that gave it', async () => {
    const [own, other] = [await newGame(), await newGame()]
    const [former, ...strangers] = [own.scene.remove(own.scene.add(new Node())), new Node(), new Node(), new Node()]
    former.queueFree()
    own.scene.run(async () => {
      strangers[0].queueFree()
      await own.scene.wait(Promise.resolve())
      strangers[1].queueFree()
    })
    own.tree.processFrame.once(() => strangers[2].queueFree())
    await other.game.stepAsync()
    expect([former, ...strangers].filter((node) => node.isFreed)).toEqual([])
    own.game.step()
    expect([former, ...strangers].filter((node) => !node.isFreed)).toEqual([])
  })

  test('if it is a deferred listener with no owner: in the game of its signal', async () => {
    const [own, other] = [await newGame(), await newGame()]
    const listener = vi.fn()
    own.scene.renamed.connect(listener, { deferred: true })
    own.scene.name = 'Level'
    other.game.step()
    expect(listener).not.toHaveBeenCalled()
    own.game.step()
    expect(listener).toHaveBeenCalledOnce()
  })
})

const round = <T extends Node>(body: T) => (
  body.add(new CollisionShape2D({ shape: new CircleShape2D({ radius: 8 }) })),
  body
)

class Spark extends Node2D {
  hitbox = new Hitbox(this, { radius: 20 })

  override async ready() {
    const { rng } = this.tree
    this.hitbox.entered.connect(() => (this.rotation += rng.float()))
    await this.createTween().to(this, { position: v(rng.range(0, 60), rng.range(0, 60)) }, rng.range(0.02, 0.1))
    await this.wait(rng.range(0, 0.05))
    this.callDeferred(() => this.queueFree())
  }
}

class Arena extends Scene {
  camera = this.add(new Camera2D({ smoothing: 0.1 }))
  dust = this.add(new Particles2D({ amount: 8 }))
  score = this.add(new Label())
  walker = this.add(new Node2D()).add(round(new CharacterBody2D({ x: -30 })))

  override ready() {
    const { rng } = this.tree
    this.add(new Timer({ waitTime: 0.03, autostart: true })).timeout.connect(() => this.add(new Spark()))
    this.add(round(new RigidBody2D({ x: rng.range(-5, 5) })))
    this.add(round(new Area2D({ y: 20 }))).bodyEntered.connect(() => (this.dust.x += rng.float()))
  }

  override physicsProcess() {
    this.walker.velocity = v(this.tree.rng.range(0, 300), 0)
    this.walker.moveAndSlide()
    this.camera.x = this.walker.x
    this.score.text = `${this.childCount}`
    this.score.x = this.camera.viewCenter.x + this.score.textSize.x
  }
}

/** Ways in which a game goes wrong, for its neighbours to ignore. */
const MISHAPS = [
  (game) => game.destroy(),
  ({ scene }) => scene.callDeferred(() => JSON.parse('{')),
  ({ scene }) => scene.run(() => scene.wait(0).then(() => JSON.parse('{'))),
  ({ scene }) => {
    const echo = new Signal()
    echo.connect(() => echo.emit())
    scene.callDeferred(() => echo.emit())
  },
]

test('200 games that take turns each do as they do alone, while others throw and end', async () => {
  const FRAMES = 8
  const start = (seed) => createGame({ main: Arena, seed, modules: [physics()] })
  const checksum = new Checksum(undefined)
  const play = async (game, seed, frame) => {
    await game.advanceAsync(1 / (30 + ((seed * 7 + frame * 13) % 60)))
    return checksum.of(game.tree)
  }

  const alone = []
  for (const seed of seeds(200)) {
    const [game, sums] = [await start(seed), []]
    for (let frame = 0; frame < FRAMES; frame++) sums.push(await play(game, seed, frame))
    game.destroy()
    alone.push(sums)
  }
  expect(new Set(alone.flat()).size).toBeGreaterThan(200 * (FRAMES - 1))

  const games = await Promise.all(seeds(200).map(start))
  const together = games.map(() => [])
  let errors = 0
  for (let frame = 0; frame < FRAMES; frame++) {
    const unlucky = await start(0)
    await unlucky.stepAsync(3)
    MISHAPS[frame % MISHAPS.length](unlucky)
    await Promise.all([
      unlucky.stepAsync(2).catch(() => errors++),
      ...games.map(async (game, index) => together[index].push(await play(game, index + 1, frame))),
    ])
    unlucky.destroy()
  }
  for (const game of games) game.destroy()
  expect(errors).toBe(FRAMES)
  expect(together).toEqual(alone)
})
