import fc from 'fast-check'
import { ColorRect, createGame, Parallax2D, rect, Sprite2D, tex, Texture, v } from 'ironbark'
import { ON_DRAW, ON_EXIT_TREE, ON_VIEW, QuadNode2D, type Quads, queueRedraw } from 'ironbark/extend'
import { StripNode2D, type Strips } from 'ironbark/extend'
import { expect, onTestFinished, test } from 'vitest'
import { STATUS_LIVE_NODES, views } from '../../src/core/kernel/index.ts'
import { Screen } from '../graphics/draw-lists/screen.ts'

class Open extends QuadNode2D {
  quads!: Quads
  draws = 0;
  [ON_DRAW](quads: Quads) {
    this.quads = quads
    this.draws++
  }
}

const withCode = (code: string) => expect.objectContaining({ name: 'EngineError', code })

async function start() {
  const game = await createGame()
  onTestFinished(() => game.destroy())
  const screen = new Screen(game.tree)
  /** The left edges of the quads that have a size. */
  function lefts() {
    game.step()
    return screen.draw().flatMap(({ corners: [from, to] }) => (from.equals(to) ? [] : Math.round(from.x)))
  }
  return { game, screen, lefts }
}

test('quads stay as set, whatever the counts of this node and of others do', async () => {
  const { game, lefts } = await start()
  const edit = fc.tuple(fc.nat(2), fc.boolean(), fc.nat(40), fc.nat(300))
  const property = fc.property(fc.array(edit, { maxLength: 40, size: 'max' }), (edits) => {
    const nodes = [0, 1, 2].map(() => game.scene.add(new Open()))
    const models: (number | undefined)[][] = [[], [], []]
    game.step()
    for (const [which, resizes, index, x] of edits) {
      const [{ quads }, model] = [nodes[which], models[which]]
      if (resizes) quads.count = model.length = index
      else if (model.length > 0) quads.set(index % model.length, null, (model[index % model.length] = x), 0, 5, 5)
      expect(lefts()).toEqual(models.flat().filter((left) => left !== undefined))
    }
    for (const node of nodes) node.free()
  })
  fc.assert(property, { seed: 15, numRuns: 30 })
})

test('a node draws once for any number of requests, and not while it is still', async () => {
  const { game } = await start()
  const node = game.scene.add(new Open())
  game.step(3)
  queueRedraw(node)
  queueRedraw(node)
  game.step(3)
  expect(node.draws).toBe(2)
})

test('a misuse of quads throws, and changes nothing that is drawn', async () => {
  const { game, lefts } = await start()
  const node = game.scene.add(new Open())
  game.scene.add(new ColorRect({ x: 70, width: 5, height: 5 }))
  game.step()
  const { quads } = node
  quads.count = 1
  quads.set(0, null, 10, 0, 5, 5)
  const set = (...changes: [number, unknown][]) => {
    const args = Object.assign([0, null, 99, 0, 5, 5, {}], Object.fromEntries(changes))
    return () => quads.set(...(args as Parameters<Quads['set']>))
  }
  for (const index of [1, -1, 0.5, NaN, '0']) expect(set([0, index])).toThrow(/has no quad/)
  for (const count of [-1, 1.5, 2 ** 21]) expect(() => (quads.count = count)).toThrow(withCode('INVALID_ARGUMENT'))
  expect(set([1, tex('missing.png')])).toThrow(withCode('ASSET_NOT_LOADED'))
  expect(set([1, undefined])).toThrow(withCode('INVALID_ARGUMENT'))
  expect(set([4, NaN])).toThrow(withCode('NOT_FINITE'))
  expect(set([6, { alpha: NaN }])).toThrow(withCode('NOT_FINITE'))
  expect(set([6, { color: 'red' }])).toThrow(/not a colour/)
  expect(set([6, { blendMode: 'burn' }])).toThrow(/blendMode/)
  expect(() => quads.setCustom(0, (() => {}) as never, rect(0, 0, 1, 1), null)).toThrow(/defineDrawer/)
  expect(lefts()).toEqual([10, 70])

  node.free()
  game.scene.add(new ColorRect({ x: 80, width: 5, height: 5 }))
  for (const use of [set(), () => (quads.count = 5), () => queueRedraw(node)])
    expect(use).toThrow(withCode('NODE_FREED'))
  expect(lefts()).toEqual([70, 80])
})

test('strips go with their node, even if its hook throws, and cannot be used afterwards', async () => {
  const { game, lefts } = await start()
  let strips!: Strips
  class Large extends StripNode2D {
    [ON_VIEW](given: Strips) {
      strips = given
    }
    override [ON_EXIT_TREE]() {
      throw new Error('On the way out.')
    }
  }
  const before = views.status[STATUS_LIVE_NODES]
  const node = game.scene.add(new Large())
  game.step()
  const [strip] = [2, 1].map((column) => {
    const opened = strips.open({ column })
    opened.count = 1
    opened.set(0, null, column * 10, 0, 5, 5)
    return opened
  })
  expect(() => strips.open({ zIndex: 5000 })).toThrow(withCode('INVALID_ARGUMENT'))
  expect(lefts()).toEqual([10, 20])

  expect(() => game.scene.remove(node)).toThrow('On the way out.')
  expect(() => strips.open({})).toThrow(withCode('NOT_IN_TREE'))
  expect(() => strip.set(0, null, 0, 0, 1, 1)).toThrow(withCode('NODE_FREED'))
  strip.close()
  node.free()
  expect([lefts(), views.status[STATUS_LIVE_NODES]]).toEqual([[], before])
})

test('a Parallax2D repeats its sprites, with a texture of its own or without', async () => {
  const { game, lefts } = await start()
  const texture = Texture.fromImage({ width: 10, height: 10 })
  const period = game.tree.root.size.x / 2
  const parallax = game.scene.add(new Parallax2D({ repeatSize: v(period, 0), repeat: 'none' }))
  parallax.add(new Sprite2D({ texture, x: 25 }))
  expect(lefts()).toEqual([20 + period, 20])
  parallax.texture = texture
  expect(lefts()).toEqual([0, 20 + period, 20])
  parallax.texture = null
  expect(lefts()).toEqual([20 + period, 20])
})
