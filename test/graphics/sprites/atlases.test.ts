import { existsSync, readdirSync } from 'node:fs'
import { AnimatedSprite2D, aseprite, atlas, type Atlas, Rect2, sheet, Sprite2D, tex, type Texture, v } from 'ironbark'
import { describe, expect, test } from 'vitest'
import { FRAME } from '../../../src/resources/textures/texture.ts'
import { gameWith, png } from '../../resources/assets/support.ts'

const texelsOf = (texture: Texture) => texture[FRAME]().texels
const cell = (x: number, more = {}) => ({ frame: { x, y: 0, w: 4, h: 4 }, ...more })
const sequenceOf = (atlas: Atlas, name: string) =>
  Array.from({ length: atlas.getFrameCount(name) }, (_, i) => texelsOf(atlas.getFrameTexture(name, i)).x)

describe('sheet', () => {
  test('cuts by count or by size, and shares its image with tex()', async () => {
    const { tree } = await gameWith({ 'a.png': png(16, 11) })
    const gaps = { margin: 1, spacing: 1, animations: { walk: { frames: [4, 0], fps: 5 } } }
    const byCount = sheet('a.png', { columns: 3, rows: 2, ...gaps })
    const bySize = sheet('a.png', { frameWidth: 4, frameHeight: 4, resolution: 2, ...gaps })
    const early = bySize.frame(5)
    await tree.assets.load([byCount, early, tex('a.png')])
    expect([byCount.frame(5), early].map(texelsOf)).toEqual([new Rect2(11, 6, 4, 4), new Rect2(11, 6, 4, 4)])
    expect([early.size, sequenceOf(byCount, 'walk')]).toEqual([v(2, 2), [6, 1]])
    expect(early[FRAME]().page).toBe(tex('a.png')[FRAME]().page)
    await expect(tree.assets.load(sheet('a.png', { columns: 3 }))).rejects.toThrow(/16 pixels does not hold 3 cells/)
  })
})

describe('atlas', () => {
  test('reads a multipack from a folder, with scale, pivots and an animation spread over its files', async () => {
    const pack = (image: string, frames: object, run: string[], other: string) => ({
      frames,
      animations: { run },
      meta: { image, scale: '0.5', related_multi_packs: [other] },
    })
    const { tree } = await gameWith({
      'art/p#0.json': pack('0.png', { r2: cell(4), constructor: cell(0, { pivot: v(0, 1) }) }, ['r2'], 'p1.json'),
      'art/p1.json': pack(
        '1.png',
        [cell(8, { filename: 'r10' }), cell(0, { filename: 'r1' })],
        ['r1', 'r10'],
        'p#0.json',
      ),
      'art/0.png': png(8, 4),
      'art/1.png': png(12, 4),
    })
    const art = atlas('art/p#0.json', { animations: { run: { fps: 24 } } })
    await tree.assets.load(art)
    expect([sequenceOf(art, 'run'), art.getAnimationSpeed('run')]).toEqual([[0, 4, 8], 24])
    expect(new Sprite2D({ texture: art.frame('constructor') }).getRect()).toEqual(new Rect2(0, -8, 8, 8))
    expect(() => art.frame('r11').width).toThrow(/no frame "r11". Did you mean/)
  })

  test('reads a list of textures in one file', async () => {
    const textures = ['a', 'b'].map((name) => ({ image: `${name}.png`, frames: [cell(0, { filename: name })] }))
    const { tree } = await gameWith({ 'all.json': { textures }, 'a.png': png(4, 4), 'b.png': png(4, 4) })
    expect((await tree.assets.load(atlas('all.json'))).frameNames).toEqual(['a', 'b'])
  })

  test.for([
    [{ frames: { a: cell(2) }, meta: { image: 'a.png' } }, /"a" lies outside its 4 x 4 image/],
    [{ frames: { a: cell(0) }, meta: { image: 'b.png' } }, /"a.json".*"b.png"/],
    [{ frames: { a: cell(-1) }, meta: { image: 'a.png' } }, /not a TexturePacker JSON atlas. At frames.0.frame.x/],
    [
      { frames: { a: cell(0, { triangles: [] }), b: { frame: { x: 2, y: 2, w: 2, h: 2 } } }, meta: { image: 'a.png' } },
      /"a" and "b" overlap.*not Polygon/,
    ],
    [[], /not a TexturePacker JSON atlas/],
  ] as const)('explains a bad file: %#', async ([file, message]) => {
    const { tree } = await gameWith({ 'a.json': file, 'a.png': png(4, 4) })
    await expect(tree.assets.load(atlas('a.json'))).rejects.toThrow(message)
  })
})

describe.for(['hash', 'array'])('aseprite, as a %s', (layout) => {
  const list = [600, 40, 80].map((duration, index) => ({
    filename: `hero ${index}.aseprite`,
    frame: { x: index * 6, y: 0, w: 6, h: 7 },
    spriteSourceSize: { x: 3, y: 1, w: 4, h: 5 },
    sourceSize: { w: 8, h: 8 },
    duration,
  }))
  const frames = layout === 'array' ? list : Object.fromEntries(list.map(({ filename, ...rest }) => [filename, rest]))
  const tag = (direction: string, repeat = '') => ({ name: direction + repeat, from: 0, to: 2, direction, repeat })
  const tags = [tag('forward'), tag('pingpong'), tag('pingpong_reverse'), tag('reverse', '2'), tag('pingpong', '2')]
  const hero = aseprite('hero.json')
  async function loaded(frameTags: object[] = tags) {
    const meta = { image: 'C:\\Art\\hero.png', frameTags }
    const game = await gameWith({ 'hero.json': { frames, meta }, 'hero.png': png(18, 7) })
    await game.tree.assets.load(hero)
    return game
  }

  test.for([30, 50, 60, 75, 144, 240])('changes frame at 600, 640 and 720 ms at %i Hz', async (rate) => {
    const game = await loaded()
    const sprite = game.scene.add(new AnimatedSprite2D({ spriteFrames: hero, autoplay: 'forward' }))
    const changes: number[] = []
    sprite.frameChanged.connect(() => changes.push(game.tree.frameCount))
    while (changes.length < 3) game.advance(1 / rate)
    expect(changes).toEqual([600, 640, 720].map((ms) => Math.ceil((ms * rate) / 1000)))
  })

  test('follows directions and repeats, and never doubles an end', async () => {
    await loaded()
    const played = hero.animationNames.map((name) =>
      sequenceOf(hero, name)
        .map((x) => (x - 1) / 6)
        .join(''),
    )
    expect(played).toEqual(['012', '0121', '2101', '210210', '01210'])
    expect(hero.animationNames.map((name) => hero.getAnimationLoop(name))).toEqual([true, true, true, false, false])
  })

  test('leaves padding out, and plays every frame when there are no tags', async () => {
    await loaded([])
    expect(hero.frame(1)[FRAME]()).toMatchObject({ texels: new Rect2(7, 1, 4, 5), content: new Rect2(3, 1, 4, 5) })
    expect(hero.getFrameDuration('default', 0) / hero.getAnimationSpeed('default')).toBe(0.6)
  })

  test('a sprite plays on after the file is unloaded', async () => {
    const game = await loaded()
    const sprite = game.scene.add(new AnimatedSprite2D({ spriteFrames: hero }))
    game.tree.assets.unload(hero)
    sprite.play('pingpong')
    game.step(37)
    expect([sprite.frame, sprite.getRect().width]).toEqual([1, 8])
  })

  test('refuses a tag past the last frame', async () => {
    await expect(loaded([{ name: 'run', from: 1, to: 3 }])).rejects.toThrow(/"run" covers frames 1 to 3/)
  })
})

describe("an Aseprite export whose frames are not the timeline's", () => {
  const tagsOf = (ranges: Record<string, number[]>) =>
    Object.entries(ranges).map(([name, [from, to]]) => ({ name, from, to }))
  const own = (...names: (string | number)[]) => names.map((name) => `hero ${name}.aseprite`)
  const BLINK_AND_RUN = { blink: [0, 2], run: [3, 4] }

  /** Each animation's frames, as places in the file. */
  async function played(names: string[], ranges: Record<string, number[]>, version = '1.3.7-x64') {
    const frames = names.map((filename, i) => cell(4 * i, { filename, duration: 100 * (i + 1) }))
    const meta = { image: 'hero.png', version, frameTags: tagsOf(ranges) }
    const { tree } = await gameWith({ 'hero.json': { frames, meta }, 'hero.png': png(4 * names.length, 4) })
    const hero = await tree.assets.load(aseprite('hero.json'))
    const placesOf = (name: string) =>
      sequenceOf(hero, name).map((x, i) => (expect(hero.getFrameDuration(name, i)).toBe(x / 4 + 1), x / 4))
    return Object.fromEntries(hero.animationNames.map((name) => [name, placesOf(name)]))
  }

  test.each([
    ['no tags, and its names sorted as text', own(0, 1, 10, 2), {}, { default: [0, 1, 3, 2] }],
    ['no tags, and two layers', own('(a) 10', '(a) 9', '(b) 10', '(b) 9'), {}, { default: [1, 0, 3, 2] }],
    ['an empty frame', own(0, 2, 3, 4, 5), BLINK_AND_RUN, { blink: [0, 1], run: [2, 3] }],
    ['an empty first frame', own(1, 2, 3, 4), BLINK_AND_RUN, { blink: [0, 1], run: [2, 3] }],
    ['sorted names', own(10, 11, 9), { run: [9, 11] }, { run: [2, 0, 1] }],
    ['an empty tag', own(3, 4), BLINK_AND_RUN, { run: [0, 1] }],
    [
      'split tags that overlap',
      own('#all 0', '#all 1', '#hit 2', '#run 0', '#run 1'),
      { all: [1, 2], 'hit 2': [2, 2], run: [5, 6] },
      { all: [0, 1], 'hit 2': [2], run: [3, 4] },
    ],
    ['one tag alone', own('#run 0', '#run 1'), BLINK_AND_RUN, { run: [0, 1] }],
    [
      'split layers',
      own('(body) 0', '(body) 1', '(body) 2', '(hat (red)) 2'),
      { idle: [0, 0], run: [1, 2] },
      { 'body/idle': [0], 'body/run': [1, 2], 'hat (red)/run': [3] },
    ],
    ['both splits', own('(a) #run 0', '(a) #run 1', '(b) #run 1'), BLINK_AND_RUN, { 'a/run': [0, 1], 'b/run': [2] }],
    ['a title that ends in a number', own(2), { idle: [0, 0] }, { idle: [0] }],
    ['names by tag', ['up_0', 'run_0', 'run_1', '_3'], { up: [0, 0], run: [1, 2] }, { up: [0], run: [1, 2] }],
    ['names from 1', ['run001', 'run002'], { run: [0, 0], up: [1, 1] }, { run: [0], up: [1] }],
    ['nested tags in the names', own('#all 0', '#hit 1'), { all: [0, 1], hit: [1, 1] }, { all: [0, 1], hit: [1] }],
  ])('plays the right frames with %s', async (_, names, ranges, expected) => {
    expect(await played(names, ranges)).toEqual(expected)
  })

  test.each([
    ['a gap in names of its own', ['h_0', 'h_2', 'h_3'], /"h_2" is not at the place.*"Ignore Empty"/],
    ['split layers under names of its own', ['body0', 'body1', 'hat0', 'hat1'], /"hat0" is not at the place/],
    ['split tags under names of its own', ['up_0', 'up_1', 'run_0'], /"up_1" is not at the place/],
    ['two sprites', [...own(0, 1), 'bat 0.aseprite'], /"bat 0.aseprite" is not at the place/],
    ['two layers of one name', own('(a) 0', '(a) 1', '(a) 0'), /"hero \(a\) 0.aseprite" is of a second/],
    ['numbers that may start at 1', own(1, 2), /first frame is left out, or/],
  ])('refuses %s', async (_, names, message) => {
    await expect(played(names, { up: [0, 0], run: [1, 1] })).rejects.toThrow(message)
  })

  test('refuses a gap from a version that moved some tags', async () => {
    await expect(played(own(0, 2, 3, 4), BLINK_AND_RUN, '1.2.25')).rejects.toThrow(/Aseprite 1.2.25/)
  })

  test('merged duplicates share a picture, and keep their own trim and duration', async () => {
    const trimmed = (x: number) => ({ spriteSourceSize: { x, y: 0, w: 4, h: 4 }, sourceSize: { w: 9, h: 4 } })
    const frames = own(0, 1).map((filename, i) => cell(0, { filename, duration: 100 + i * 200, ...trimmed(i * 5) }))
    const meta = { image: 'hero.png', frameTags: tagsOf({ slide: [0, 1] }) }
    const { tree } = await gameWith({ 'hero.json': { frames, meta }, 'hero.png': png(4, 4) })
    const hero = await tree.assets.load(aseprite('hero.json'))
    const shown = [0, 1].map((i) => [
      hero.getFrameTexture('slide', i)[FRAME]().content.x,
      hero.getFrameDuration('slide', i),
    ])
    expect(shown).toEqual([
      [0, 1],
      [5, 3],
    ])
  })
})

test.for([
  ['texturepacker', atlas],
  ['aseprite', aseprite],
] as const)('reads real %s files', async ([tool, read], { skip }) => {
  const assetRoot = `../shared/samples/${tool}`
  skip(!existsSync(assetRoot), 'The sample files are not beside the checkout.')
  const { tree } = await gameWith({}, { assetRoot })
  const sizes: Record<string, string> = {}
  for (const name of readdirSync(assetRoot).filter((name) => name.endsWith('.json'))) {
    const { width, height } = (await tree.assets.load(read(name))).frame(1)
    sizes[name] = `${width}x${height}`
  }
  const known = {
    texturepacker: { 'building1.json': '64x64', 'building1@2x.json': '32x32', 'multi-pack-1.json': '64x64' },
    aseprite: { 'beetle.json': '64x64' },
  }
  expect(sizes).toMatchObject(known[tool])
})
