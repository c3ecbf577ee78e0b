import { createGame, memoryStorage, portal, v } from 'ironbark'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { Arena } from '../../examples/swarm/src/scenes/arena.ts'
import { Level } from '../../template/src/level.ts'
import { Star } from '../../template/src/star.ts'
import { durableStorage, startExample, wordsIn } from './support.ts'

Arena.hordeSize = 50

const DAMAGED = [
  '{"format":1,"ver',
  '',
  '{"format":1,"version":1,"value":"many"}',
  '{"format":1,"version":1,"value":{}}',
]
const NEWER = '{"format":1,"version":2,"value":900}'

/** A back end whose record is this text. */
function storageWith(id: string, text: string) {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => log.mockRestore())
  const backend = durableStorage()
  backend.setItem(`ironbark:["${id}","best"]`, text)
  return backend
}

const full = () => ({
  ...durableStorage(),
  setItem() {
    throw new Error('full')
  },
})

const GAMES = {
  swarm: {
    begin: (player) => player.tapKey('Space'),
    score: (arena) => arena.horde.killed.emit(arena.horde.children[0]),
    end: (arena) => arena.run(() => arena.end()),
  },
  merge: {
    begin() {},
    score: (table) => table.jar.merged.emit(1, v(300, 900)),
    end: (table) => table.jar.overflowed.emit(),
  },
}

describe.each(Object.entries(GAMES))('%s', (name, { begin, score, end }) => {
  async function play(backend) {
    const { game, tree, player } = await startExample(name, { storage: { backend } })
    begin(player)
    await game.stepAsync()
    const { scene } = game
    /** Returns the words of the end screen, as soon as it is there. */
    const finish = async () => {
      end(scene)
      while (game.scene === scene && !scene.verdict) await game.advanceAsync(1 / 30)
      return wordsIn(tree.root)
    }
    return { game, tree, player, scene, finish }
  }

  test('a record is saved as it is set, with no frame after it', async () => {
    const backend = durableStorage()
    const { game, scene } = await play(backend)
    score(scene)
    const points = scene.score
    game.destroy()
    expect(points).toBeGreaterThan(0)
    expect((await play(backend)).tree.storage.get('best')).toBe(points)
  })

  test('a higher record from another tab stands', async () => {
    const backend = durableStorage()
    const [one, other] = [await play(backend), await play(backend)]
    for (let i = 0; i < 50; i++) score(one.scene)
    score(other.scene)
    expect(await other.finish()).not.toMatch(/new best/)
    expect(other.tree.storage.get('best')).toBe(one.scene.score)
  })

  test.each([
    ['works', durableStorage, 'A new best!'],
    ['is full', full, 'not saved'],
    ['forgets', memoryStorage, 'not saved'],
  ])('the end screen tells the truth when storage %s', async (_, makeBackend, news) => {
    const { tree, scene, finish } = await play(makeBackend())
    tree.storage.failed.connect(() => {})
    score(scene)
    expect((await finish()).match(/A new best!|not saved/g)).toEqual([news])
  })

  test.each(DAMAGED)('the damaged record %j gives way to a new one', async (text) => {
    const { tree, scene } = await play(storageWith(`ironbark-${name}`, text))
    score(scene)
    expect(tree.storage.get('best')).toBe(scene.score)
  })

  test("a newer version's record stays", async () => {
    const backend = storageWith(`ironbark-${name}`, NEWER)
    score((await play(backend)).scene)
    expect(backend.getItem(`ironbark:["ironbark-${name}","best"]`)).toBe(NEWER)
  })

  test.each([
    ['key', (player) => player.tapKey('Space')],
    ['finger', (player) => player.tap(v(375, 600))],
    ['gamepad', (player) => [1, 0].map((value) => player.gamepad('PadA', value))],
  ])('a drumming %s leaves the end screen only once that asks for it', async (_, press) => {
    const { game, tree, player, finish } = await play(durableStorage())
    await finish()
    const [ending, since] = [game.scene, tree.time]
    while (game.scene === ending && tree.time < since + 3) {
      press(player)
      await game.advanceAsync(1 / 30)
    }
    expect(tree.time - since).toBeGreaterThan(1)
    expect(game.scene).not.toBe(ending)
    game.step(2)
    expect(game.scene.jar?.planets.size ?? game.scene.score).toBe(0)
  })
})

/** The words on the starter's screen, after one star. */
async function playStarter(backend) {
  const game = await createGame({
    id: 'starter',
    main: Level,
    modules: [portal({})],
    input: { actions: { left: [], right: [], follow: [] } },
    storage: { backend },
    assetRoot: new URL('../../template/public/', import.meta.url),
  })
  onTestFinished(() => game.destroy())
  expect(wordsIn(game.scene)).toContain('arrow keys, a gamepad or a finger')
  game.scene.add(new Star({ position: v(320, 250) }))
  game.step(30)
  return wordsIn(game.scene)
}

test.each(DAMAGED)("the starter's damaged record %j gives way to a new one", async (text) => {
  expect(await playStarter(storageWith('starter', text))).toBe('Score 1   Best 1')
})

test('the starter says when it cannot save', async () => {
  expect(await playStarter(full())).toContain('cannot save')
})

test("the starter keeps a newer version's record", async () => {
  const backend = storageWith('starter', NEWER)
  expect(await playStarter(backend)).toContain('cannot save')
  expect(backend.getItem('ironbark:["starter","best"]')).toBe(NEWER)
})
