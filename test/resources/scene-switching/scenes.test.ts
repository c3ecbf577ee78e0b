import fc from 'fast-check'
import { BetweenScenes, loadingScreen, type Module, Node, Scene, Signal, Sprite2D, tex } from 'ironbark'
import { expect, test } from 'vitest'
import { views } from '../../../src/core/kernel/index.ts'
import { gameWith, heldAsset, loggedAssets, png, turn } from '../assets/support.ts'

class Menu extends Scene {}

test('a change waits for the end of process, and needs no await', async () => {
  const log: string[] = []
  class Level extends Scene {
    constructor(readonly level: number) {
      super()
    }
    override ready() {
      log.push(`level ${this.level} ready`)
    }
  }
  class Title extends Scene {
    override physicsProcess() {
      void this.tree.changeScene(Level, 3)
    }
    override process() {
      log.push('title process')
    }
    override exitTree() {
      log.push('title exit')
    }
  }
  const hook: Module = {
    name: 'hook',
    start: { scene: (context) => context.register(BetweenScenes, 'log', () => log.push(`between ${title.isFreed}`)) },
  }
  const game = await gameWith({}, { main: Title, modules: [hook] })
  const title: Scene = game.scene
  game.tree.sceneChanged.connect((scene) => log.push(`changed to ${scene.path}`))
  game.step()
  expect(log).toEqual(['title process', 'title exit', 'between true', 'level 3 ready', 'changed to /root/Level'])

  const first = game.scene
  const reload = game.tree.reloadCurrentScene()
  game.step()
  expect([await reload, first.isFreed, log.at(-2)]).toEqual([true, true, 'level 3 ready'])
})

test('only what the old scene alone used is unloaded', async () => {
  const { log, logged } = loggedAssets()
  class Hud extends Node {
    static assets = { font: logged('font') }
  }
  class Enemy extends Node {
    static assets = { skin: logged('skin') }
  }
  class Base extends Scene {
    static override assets: Record<string, unknown> = { base: logged('base') }
  }
  class One extends Base {
    static override assets = { Enemy, more: [{ one: logged('one') }, logged('font'), logged('kept')] }
  }
  class Two extends Base {
    static override assets = { two: logged('two') }
  }
  const game = await gameWith({}, { main: One, autoloads: [Hud] })
  expect(log.splice(0).sort()).toEqual(['+base', '+font', '+kept', '+one', '+skin'])
  await game.tree.assets.load(logged('kept'))
  game.tree.assets.unload(logged('base'))
  void game.tree.changeScene(Two)
  await game.tree.assets.settled()
  game.step()
  expect(log.splice(0).sort()).toEqual(['+two', '-one', '-skin'])
  game.destroy()
  expect(log.sort()).toEqual(['-base', '-font', '-kept', '-two'])
})

test.for(['arrives', 'fails'])('a replaced scene never starts when its download %s', async (ending) => {
  const { asset, finish, fail, unloaded } = heldAsset('slow.bin')
  class Slow extends Scene {
    static override assets = { asset }
  }
  const game = await gameWith({})
  const slow = game.tree.changeScene(Slow)
  game.step()
  const menu = game.tree.changeScene(Menu)
  game.step()
  if (ending === 'arrives') finish('bytes')
  else fail(new Error('Offline.'))
  await turn()
  game.step(2)
  expect([await slow, await menu]).toEqual([false, true])
  expect(game.tree.root.children.map(({ name }) => name)).toEqual(['Menu'])
  expect(unloaded).toEqual(ending === 'arrives' ? ['bytes'] : [])
})

test('a failed change leaves the scene running, and is heard of once', async () => {
  class Missing extends Scene {
    static override assets = { hero: tex('hero.png') }
  }
  class Throwing extends Scene {
    field = JSON.parse('{')
  }
  const game = await gameWith({}, { main: Menu })
  const menu = game.scene
  await expect(game.tree.changeScene(Missing)).rejects.toThrow(/hero.png/)
  game.step()
  for (const [type, error] of [
    [Missing, /hero.png/],
    [Throwing, /JSON/],
  ] as const) {
    void game.tree.changeScene<[]>(type)
    await game.tree.assets.settled()
    expect(() => game.step(2)).toThrow(error)
    game.step(2)
  }
  expect(game.scene).toBe(menu)
  expect(() => game.tree.changeScene(Node as never)).toThrow(/a class that extends Scene/)
})

test('a scene may change again as it starts, and destroying the game calls a change off', async () => {
  class Boot extends Scene {
    override ready() {
      void this.tree.changeScene(Menu)
    }
  }
  const game = await gameWith({}, { main: Boot })
  game.step()
  expect(game.scene).toBeInstanceOf(Menu)
  const change = game.tree.changeScene(Boot)
  game.destroy()
  expect(await change).toBe(false)
})

test('autoloads outlast scenes, and find each other in any order', async () => {
  class Music extends Node {
    score?: Score
    override ready() {
      this.score = this.tree.autoload(Score)
    }
  }
  class Score extends Node {}
  const game = await gameWith({}, { autoloads: [Music, Score] })
  void game.tree.changeScene(Menu)
  game.step()
  expect(game.tree.root.children.map(({ name }) => name)).toEqual(['Music', 'Score', 'Menu'])
  expect(game.tree.autoload(Music).score).toBe(game.tree.root.children[1])
  expect(() => game.tree.autoload(Menu)).toThrow(/no autoload Menu/)
})

test('a loading screen shows only while a scene waits', async () => {
  const { asset, finish } = heldAsset('slow')
  class Slow extends Scene {
    static override assets = { asset }
  }
  const log: unknown[] = []
  const screen = loadingScreen({ show: (fraction) => log.push(fraction), hide: () => log.push('hide') })
  const { tree } = await gameWith({}, { modules: [screen] })
  void tree.changeScene(Slow)
  void tree.changeScene(Menu)
  void tree.changeScene(Slow)
  finish('')
  await tree.assets.settled()
  expect(log).toEqual([0, 'hide', 0, 1, 'hide'])
})

test('a hundred restarts leave no nodes, listeners or memory behind', async () => {
  class Events extends Node {
    scored = new Signal()
  }
  class Level extends Scene {
    static override assets = { hero: tex('hero.png') }
    override ready() {
      for (let i = 0; i < 300; i++) this.add(new Sprite2D({ texture: Level.assets.hero }))
      this.tree.autoload(Events).scored.connect(() => {})
      this.tree.processFrame.connect(() => {})
    }
  }
  const game = await gameWith({ 'hero.png': png(2, 2) }, { main: Level, autoloads: [Events] })
  const { tree } = game
  const countsAfter = (restarts: number) => {
    for (let i = 0; i < restarts; i++) {
      void tree.reloadCurrentScene()
      game.step()
    }
    const listeners = [tree.processFrame, tree.autoload(Events).scored].map((signal) => signal.connectionCount)
    return [tree.nodeCount, ...listeners, views.flags.buffer.byteLength, views.quadRects.length]
  }
  const early = countsAfter(2)
  expect(countsAfter(98)).toEqual(early)
})

test('after any run of requests, the last scene is current and just its assets are loaded', async () => {
  const files = fc.subarray(['a', 'b', 'c', 'd'])
  const requests = fc.array(fc.record({ files, waits: fc.boolean(), steps: fc.boolean() }), { minLength: 1 })
  const property = fc.asyncProperty(requests, async (plan) => {
    const { log, logged } = loggedAssets()
    const game = await gameWith({})
    const changes: Promise<boolean>[] = []
    for (const { files, waits, steps } of plan) {
      const type = class extends Scene {
        static override assets = { all: files.map(logged) }
      }
      changes.push(game.tree.changeScene(type))
      if (waits) await game.tree.assets.settled()
      if (steps) game.step()
    }
    await turn()
    game.step()
    const count = (entry: string) => log.filter((other) => other === entry).length
    const loaded = ['a', 'b', 'c', 'd'].flatMap((name) => Array(count(`+${name}`) - count(`-${name}`)).fill(name))
    expect([(await Promise.all(changes)).at(-1), loaded]).toEqual([true, plan.at(-1)!.files])
    game.destroy()
  })
  await fc.assert(property, { seed: 1, numRuns: 50 })
})
