import { truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  AnimatedSprite2D,
  Asset,
  type AssetFormat,
  AssetFormats,
  createGame,
  json,
  type Module,
  Node,
  sheet,
} from 'ironbark'
import { Rect2, Scene, Sprite2D, SpriteFrames, tex, v } from 'ironbark'
import { describe, expect, test } from 'vitest'
import { LOADER } from '../../../src/resources/assets/loader.ts'
import { folderWith, gameWith, heldAsset, loggedAssets, png, serve, turn } from './support.ts'
import { PICTURE } from '../../../src/graphics/sprites/picture.ts'

const coded = (code: string) => expect.objectContaining({ code })

const drawnWidth = (sprite: Sprite2D) => sprite[PICTURE].whole!.width

describe('textures', () => {
  test('one is usable, at its real size, only while it is loaded', async () => {
    const { tree } = await gameWith({ 'hero.png': png(48, 80) })
    const hero = tex('hero.png', { resolution: 2 })
    expect(() => new Sprite2D({ texture: hero })).toThrow(coded('ASSET_NOT_LOADED'))
    expect((await tree.assets.load(hero)).size).toEqual(v(24, 40))
    expect(tex('./hero.png', { resolution: 2 }).size).toEqual(v(24, 40))
    const sprite = new Sprite2D({ texture: hero })
    tree.assets.unload(hero)
    expect(() => hero.width).toThrow(/"hero.png" is not loaded/)
    expect(sprite.getRect().size).toEqual(v(24, 40))
  })

  test('a region in static assets loads its image', async () => {
    class Level extends Scene {
      static override assets = { icon: tex('ui.png').region(new Rect2(2, 2, 4, 6)) }
    }
    await gameWith({ 'ui.png': png(8, 8) }, { main: Level })
    expect(Level.assets.icon.size).toEqual(v(4, 6))
  })

  test.for(['my hero.png', 'no #1?.png', '100%.png', 'a%20b.png', 'герой/勇者.png'])('loads %s', async (name) => {
    const { tree } = await gameWith({ [name]: png(3, 5) })
    expect((await tree.assets.load(tex(name))).size).toEqual(v(3, 5))
  })

  test('a data URL loads', async () => {
    const { tree } = await gameWith({})
    expect((await tree.assets.load(tex(`data:image/png;base64,${png(7, 2).toString('base64')}`))).width).toBe(7)
  })

  test('two games that share a scene class each see their own files, and outlive each other', async () => {
    class Level extends Scene {
      static override assets = { hero: tex('hero.png') }
      widths = [Level.assets.hero.width]
      override process() {
        this.widths.push(Level.assets.hero.width)
      }
    }
    const [a, b] = await Promise.all([3, 9].map((width) => gameWith({ 'hero.png': png(width, 1) }, { main: Level })))
    a.step()
    b.step()
    expect(a.scene.widths).toEqual([3, 3])
    a.destroy()
    b.step()
    expect(b.scene.widths).toEqual([9, 9, 9])
    b.destroy()
    expect(() => Level.assets.hero.width).toThrow(coded('ASSET_NOT_LOADED'))
  })

  test("between frames a node gets its own game's file, and other code is refused where the files differ", async () => {
    const [hero, walk] = [tex('hero.png'), sheet('hero.png', { frameWidth: 1, frameHeight: 1 })]
    const games = await Promise.all([3, 9].map((width) => gameWith({ 'hero.png': png(width, 1) })))
    await Promise.all(games.map(({ tree }) => tree.assets.load([hero, walk])))
    // Code that has just awaited a game runs for that game.
    await turn()
    const [a, b] = games
    expect(() => hero.width).toThrow(coded('ASSET_AMBIGUOUS'))
    expect(() => new Sprite2D({ texture: hero })).toThrow(coded('ASSET_AMBIGUOUS'))
    const seen = games.map(({ scene }) => {
      const sprite = Object.assign(scene.add(new Sprite2D()), { texture: hero })
      const walker = Object.assign(scene.add(new AnimatedSprite2D()), { spriteFrames: walk })
      const widths = [drawnWidth(sprite), walker[PICTURE].clip.textures.length]
      scene.run(() => widths.push(hero.width))
      scene.add(Object.assign(new Node(), { exitTree: () => widths.push(hero.width) })).free()
      return widths
    })
    expect(seen).toEqual([Array(4).fill(3), Array(4).fill(9)])

    a.tree.assets.unload(hero)
    expect(() => (a.scene.add(new Sprite2D()).texture = hero)).toThrow(coded('ASSET_NOT_LOADED'))
    expect(() => hero.width).toThrow(coded('ASSET_AMBIGUOUS'))
    a.destroy()
    expect(drawnWidth(b.scene.add(new Sprite2D({ texture: hero })))).toBe(9)
  })

  test('games that share sprite frames each play their own pictures', async () => {
    const hero = tex('hero.png')
    const spriteFrames = new SpriteFrames({ default: { frames: [hero, hero] } })
    class Level extends Scene {
      static override assets = { hero }
      walker = this.add(new AnimatedSprite2D({ spriteFrames, autoplay: 'default' }))
    }
    const games = await Promise.all([3, 9].map((width) => gameWith({ 'hero.png': png(width, 1) }, { main: Level })))
    for (const game of games) game.step(7)
    expect(games.map(({ scene: { walker } }) => [walker.frame, walker[PICTURE].shown!.width])).toEqual([
      [1, 3],
      [1, 9],
    ])
  })

  test('a test may leave the games of its earlier cases alive', async () => {
    const [hero, assetRoot] = [tex('hero.png'), folderWith({ 'hero.png': png(3, 1) })]
    await gameWith({})
    for (let i = 0; i < 3; i++) {
      const { tree, scene } = await gameWith({}, { assetRoot })
      await tree.assets.load(hero).then(turn)
      expect(drawnWidth(scene.add(new Sprite2D({ texture: hero })))).toBe(3)
    }
  })
})

describe('failures', () => {
  test.for([
    [tex('missing.png'), /^Could not load "missing.png"\. ENOENT/],
    [tex('broken.json'), /^Could not load "broken.json"\. It is not a whole PNG/],
    [json('broken.json'), /^Could not load "broken.json"\. .*JSON/],
    [new Asset('tiles', 'a.map'), /No module registers the format "tiles"/],
  ] as const)('name the file and the cause: %#', async ([asset, message]) => {
    const game = await gameWith({ 'broken.json': '{"a":' })
    await expect(game.tree.assets.load(asset)).rejects.toMatchObject({
      code: 'ASSET_LOAD_FAILED',
      message: expect.stringMatching(message),
    })
    expect(() => game.step()).not.toThrow()
  })

  test('one that nobody awaits is thrown by one frame, and the next load tries again', async () => {
    const assetRoot = folderWith({})
    const game = await gameWith({}, { assetRoot })
    void game.tree.assets.load(json('late.json'))
    await game.tree.assets.settled()
    expect(() => game.step()).toThrow(/late.json/)
    game.step()
    writeFileSync(join(assetRoot, 'late.json'), '\uFEFF{"name":\r\n"é"}')
    expect(await game.tree.assets.load(json('late.json'))).toEqual({ name: 'é' })
  })

  test('a failed group keeps none of its assets', async () => {
    const { log, logged } = loggedAssets()
    const { tree } = await gameWith({})
    await expect(tree.assets.load([logged('a'), json('missing')])).rejects.toThrow(/missing/)
    expect(log).toEqual(['+a', '-a'])
  })

  test('a missing file rejects createGame, and a plain string is no asset', async () => {
    class Missing extends Scene {
      static override assets = { hero: tex('nowhere.png') }
    }
    class Mistyped extends Scene {
      static override assets = { art: { hero: 'hero.png' } }
    }
    await expect(createGame({ main: Missing })).rejects.toThrow(/nowhere.png/)
    await expect(createGame({ main: Mistyped })).rejects.toThrow(/Mistyped.assets.art.hero must be an asset/)
  })

  test('a file past 64 MB is refused, from a folder or from a server that gives no length', async () => {
    const assetRoot = folderWith({ 'huge.json': '' })
    truncateSync(join(assetRoot, 'huge.json'), 64 * 2 ** 20 + 1)
    const origin = await serve((_, response) => {
      response.write(Buffer.alloc(64 * 2 ** 20))
      response.end('1')
    })
    const { tree } = await gameWith({}, { assetRoot })
    await expect(tree.assets.load(json('huge.json'))).rejects.toThrow(/limit of 64 MB/)
    await expect(tree.assets.load(json(`${origin}/huge.json`))).rejects.toThrow(/limit of 64 MB/)
  })

  test("a server's 404, and a dev server's page in place of a file", async () => {
    const origin = await serve((request, response) => {
      if (request.url === '/game/a%20%231.png') return void response.end(png(2, 3))
      response.writeHead(request.url === '/game/gone.png' ? 404 : 200, { 'content-type': 'text/html' })
      response.end('<!DOCTYPE html><title>Game</title>')
    })
    const { tree } = await gameWith({}, { assetRoot: `${origin}/game` })
    expect((await tree.assets.load(tex('a #1.png'))).height).toBe(3)
    await expect(tree.assets.load(tex('gone.png'))).rejects.toThrow(/"gone.png". The server answered 404/)
    await expect(tree.assets.load(tex('typo.png'))).rejects.toThrow(/"typo.png". The server sent a web page/)
  })

  test('destroying a game ends its loads, and unloads what arrives later', async () => {
    const { asset, finish, unloaded } = heldAsset('slow')
    const game = await gameWith({})
    const load = game.tree.assets.load(asset)
    game.destroy()
    await expect(load).rejects.toThrow(/destroyed/)
    finish('late')
    await turn()
    expect(unloaded).toEqual(['late'])
  })
})

describe('sharing', () => {
  test('a file loads once, and stays until each load has been undone', async () => {
    const { log, logged } = loggedAssets()
    const { assets } = (await gameWith({})).tree
    await Promise.all([assets.load(logged('a')), assets.load(logged('x/../a'))])
    assets.unload(logged('a'))
    expect([log, assets.isLoaded(logged('a'))]).toEqual([['+a'], true])
    assets.unload(logged('a'))
    expect([log, assets.isLoaded(logged('a'))]).toEqual([['+a', '-a'], false])
  })

  test('hundreds of files load together', async () => {
    const names = Array.from({ length: 300 }, (_, index) => `${index}`)
    const { tree } = await gameWith(Object.fromEntries(names.map((name) => [name, name])))
    const assets = names.map((name) => json<number>(name))
    await tree.assets.load(assets)
    expect(assets.map(({ value }) => String(value))).toEqual(names)
  })

  test('progress counts assets', async () => {
    const [a, b] = [heldAsset('a'), heldAsset('b')]
    const { assets } = (await gameWith({})).tree
    const heard: number[] = []
    const load = assets.load({ a: a.asset, b: [b.asset] }, (fraction) => heard.push(fraction))
    a.finish('a')
    await turn()
    expect(assets.progress).toBe(0.5)
    b.finish('b')
    await load
    expect([heard, assets.progress]).toEqual([[0, 0.5, 1], 1])
  })

  test('a load takes effect only when the gate lets it', async () => {
    const { logged } = loggedAssets()
    class Next extends Scene {
      static override assets = { a: logged('a') }
    }
    const game = await gameWith({})
    const arrivals = new Map<number, () => void>()
    game.tree.get(LOADER).gate = (id, land) => void arrivals.set(id, land)
    void game.tree.changeScene(Next)
    await game.tree.assets.settled()
    game.step()
    expect([game.scene instanceof Next, game.tree.assets.isLoaded(Next)]).toEqual([false, false])
    arrivals.get(0)!()
    game.step()
    expect(game.scene).toBeInstanceOf(Next)
  })
})

describe("a module's format", () => {
  /** A file that lists others, a line each. Its value is the number of files under it. */
  const listFormat: AssetFormat<number> = {
    async load(file) {
      const names = (await file.text()).split('\n').filter(Boolean)
      const counts = await Promise.all(names.map((name) => file.load(list(file.resolve(name)))))
      return counts.reduce((sum, count) => sum + count, names.length)
    },
  }
  const list = (path: string) => new Asset<number>('list', path)
  const modules: Module[] = [
    { name: 'lists', start: { core: (context) => context.register(AssetFormats, 'list', listFormat) } },
  ]

  test('loads files relative to its own, which go when it goes', async () => {
    const { assets } = (await gameWith({ 'x/a': 'b\n../c', 'x/b': '..\\c', c: '' }, { modules })).tree
    expect(await assets.load(list('x/a'))).toBe(3)
    expect(assets.isLoaded(list('c'))).toBe(true)
    assets.unload(list('x/a'))
    expect(assets.isLoaded(list('c'))).toBe(false)
  })

  test('a missing part names both files, and a circle is refused', async () => {
    const { assets } = (await gameWith({ a: 'gone', b: 'c', c: 'b', self: 'self' }, { modules })).tree
    await expect(assets.load(list('a'))).rejects.toThrow(/"a".*"gone"/)
    await expect(assets.load([list('b'), list('c')])).rejects.toThrow(/needs itself/)
    await expect(assets.load(list('self'))).rejects.toThrow(/needs itself/)
  })
})
