import { existsSync } from 'node:fs'
import { copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { bitmapFont, createGame, Label, v, webFont } from 'ironbark'
import { describe, expect, onTestFinished, test } from 'vitest'

const SAMPLES = '../shared/samples/bmfont'

const TEXT = `info face="Tiny Font" size=-8 charset=
common lineHeight=10 base=8 pages=1 packed=0
page id=0 file="my & page.png"
char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=6 page=0
char id=34 letter=""" x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=2 page=0
char id=63 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=5 page=0
char id=193 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=7 page=0
char id=128512 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=9 page=0
kerning first=65 second=65 amount=-1
`
const XML = `<?xml version="1.0"?>\n<font><!-- <common lineHeight="99"/> -->\n${TEXT.replace('"""', `'>'`)
  .replace('&', '&amp;')
  .replace(/=([\w-]*)(?=\s)/g, '="$1"')
  .replace(/.+/g, '<$&/>')}</font>`

async function gameIn(assetRoot: string) {
  const game = await createGame({ assetRoot })
  onTestFinished(() => game.destroy())
  return game
}

async function load(contents: string, asset = bitmapFont) {
  const folder = await mkdtemp(join(tmpdir(), 'ironbark-fonts-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  await writeFile(join(folder, 'tiny.fnt'), contents)
  await copyFile('test/package/game/public/hero.png', join(folder, 'my & page.png'))
  const font = asset('tiny.fnt')
  await (await gameIn(folder)).tree.assets.load(font)
  return font
}

describe('a bitmap font', () => {
  test.each([
    ['text', TEXT],
    ['text with a BOM and CRLF', `\ufeff${TEXT.replaceAll('\n', '\r\n')}`],
    ['XML', XML],
    ['XML on one line', XML.replaceAll('\n', '')],
  ])('lays out exactly from %s', async (_, contents) => {
    const font = await load(contents)
    const widths = ['A', 'AA', '"', 'A\u0301', '😀', 'z', ' '].map((text) => new Label({ font, text }).textSize.x)
    expect(widths).toEqual([6, 11, 2, 7, 9, 5, 2])
    expect(new Label({ font, text: 'AA\nA', fontSize: 16 }).textSize).toEqual(v(22, 40))
  })

  test.each([
    ['BMF\x03', /binary/],
    ['<html></html>', /no "common" entry/],
    [XML.slice(0, -80), /cut short/],
    [TEXT.replace('xadvance=6', 'xadvance=wide'), /"char" on line 4 has xadvance="wide"/],
    [TEXT.replace('xadvance=6 page=0', 'xadvance=6 page=3'), /page 3/],
    [TEXT.replace('x=0', 'x=9000'), /Character 65 lies outside/],
    [TEXT.replace('packed=0', 'packed=1'), /colour channels/],
    [TEXT.replace('my &', 'no'), /no page\.png/],
  ])('names what is wrong with a file (%#)', async (contents, message) => {
    await expect(load(contents)).rejects.toThrow(message)
  })

  test('must be loaded before a label takes it', () => {
    expect(() => new Label({ font: bitmapFont('late.fnt') })).toThrow(/"late.fnt" is not loaded/)
  })

  test.for([
    ['font.fnt', 24, 66, 27],
    ['font-text.fnt', 24, 66, 27],
    ['split_font.fnt', 24, 66, 27],
    ['desyrel.xml', 70, 168, 87],
    ['msdf.fnt', 64, 169, 79],
  ] as const)('reads the sample %s', async ([file, size, width, height], { skip }) => {
    if (!existsSync(SAMPLES)) skip(`${SAMPLES} is absent`)
    const font = bitmapFont(file)
    await (await gameIn(SAMPLES)).tree.assets.load(font)
    const label = new Label({ font, text: 'ABCD' })
    expect(label.fontSize).toBe(size)
    expect(label.textSize.x).toBeCloseTo(width)
    expect(label.textSize.y).toBeCloseTo(height)
  })
})

test('a headless game refuses a web font that is none', async () => {
  await expect(load('<!doctype html>', webFont)).rejects.toThrow(/tiny\.fnt.*not a WOFF2/s)
})
