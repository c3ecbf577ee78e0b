import { Random } from 'ironbark'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { PNG, project } from './project.ts'

const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">${'<path d="M0 0h8v8z"/>'.repeat(20)}</svg>`
const main = (code: string) => ({ 'main.ts': `import { atlas, json, sheet, tex } from 'ironbark'\n${code}` })
const build = async (...args: Parameters<typeof project>) => (await project(...args)).build()

function noise(format: 'png' | 'jpeg' | 'webp' | 'gif' | 'avif'): Promise<Buffer> {
  const random = new Random(1)
  const pixels = Uint8Array.from({ length: 32 * 32 * 3 }, () => random.range(0, 256))
  return sharp(pixels, { raw: { width: 32, height: 32, channels: 3 } })
    .toFormat(format)
    .toBuffer()
}

test.for(['png', 'jpeg', 'webp', 'gif', 'avif', 'svg'] as const)(
  'a %s builds when it is whole, and fails by name and line when it is cut',
  async (format) => {
    const whole = format === 'svg' ? Buffer.from(SVG) : await noise(format)
    const path = `public/a b.${format}`
    const game = await project({ ...main(`tex('a b.${format}')`), [path]: whole })
    expect(await game.build()).toHaveProperty([`a b.${format}`])
    for (const length of [0, 200, whole.length - 10]) {
      await game.write({ [path]: whole.subarray(0, length) })
      await expect(game.build()).rejects.toThrow(/main\.ts:2:4.*"a b\.\w+"\. It is not a whole picture/s)
    }
  },
)

const damaged = Buffer.from(PNG).fill(7, 300, 320)
const items = JSON.stringify({ frames: { coin: { frame: { x: 0, y: 0, w: 8, h: 8 } } }, meta: { image: 'bad.png' } })

test.for([`sheet('bad.png', { columns: 2 })`, `atlas('items.json')`, 'tex(location.hash)'])(
  'a picture that is damaged in the middle fails the build of %s, unless assets go unchecked',
  async (code) => {
    const files = { ...main(code), 'public/items.json': items, 'public/bad.png': damaged }
    await expect(build(files)).rejects.toThrow('"bad.png". It is not a whole picture')
    expect(await build(files, { checkAssets: false })).toHaveProperty(['bad.png'])
  },
)

test.for([
  [`tex('a.svg')`, 'a.svg', '<svg width="8" height="8"/>', /"a\.svg".*xmlns/s],
  [`tex('a.png')`, 'a.png', 'version https://git-lfs.github.com/spec/v1', /"a\.png".*not a whole picture/s],
  [`json('a.json')`, 'a.json', '{ "lives": ', /"a\.json".*JSON/s],
] as const)('%s fails the build if the file is something else', async ([code, name, contents, message]) => {
  await expect(build({ ...main(code), [`public/${name}`]: contents })).rejects.toThrow(message)
})

test('pictures pass as programs really save them', async () => {
  const files = {
    'public/._hero.png': 'A resource fork',
    'public/really-a-jpeg.png': await noise('jpeg'),
    'public/padded.PNG': Buffer.concat([PNG, Buffer.alloc(9)]),
    'public/windows.svg': `\ufeff<?xml version="1.0"?>\r\n<!-- ${'星'.repeat(2000)} -->\r\n${SVG}\r\n`,
    'public/entities.svg': '<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]><svg xmlns="&ns;"/>',
    'public/prefixed.svg': '<s:svg xmlns:s="http://www.w3.org/2000/svg"/>',
  }
  expect(await build({ ...main(`tex('windows.svg')`), ...files })).toHaveProperty(['windows.svg'])
})
