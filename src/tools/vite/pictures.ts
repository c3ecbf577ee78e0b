import { createHash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { parseXml } from '@rgrove/parse-xml'
import { imageSize } from 'image-size'
import { reasonOf } from '../../core/errors.ts'
import { measureImage } from '../../hosts/platform/headless/assets.ts'
import type { SiteFile } from './site.ts'

/** The names of picture files. */
export const PICTURE = /\.(png|jpe?g|webp|avif|gif|svg)$/i

/** 16,384 a side, which is the engine's limit. */
const MOST_PIXELS = 2 ** 28

/** Digests of the files that have passed, since the dev server checks a script's pictures each time that it is saved. */
const passed = new Set<string>()

function checkSvg(bytes: Uint8Array): void {
  // Drawing programs declare entities in a DOCTYPE, which the parser does not read.
  const { root } = parseXml(new TextDecoder().decode(bytes), { ignoreUndefinedEntities: true })
  const { name, attributes } = root!
  const [tag, prefix] = name.split(':').reverse()
  if (tag !== 'svg' || !attributes[prefix ? `xmlns:${prefix}` : 'xmlns']) {
    throw new Error('it does not start with <svg xmlns="http://www.w3.org/2000/svg">')
  }
}

async function checkPixels(bytes: Buffer, sharp: typeof import('sharp').default): Promise<void> {
  await measureImage(bytes)
  const { type } = imageSize(bytes)
  // Browsers show these under any name, and sharp has no decoder for them.
  if (type === 'bmp' || type === 'ico') return
  if (type === 'png' && !bytes.includes('IEND')) throw new Error('its end is missing')
  await sharp(bytes, { limitInputPixels: MOST_PIXELS }).extractChannel(0).raw().toBuffer()
}

/** Throws, saying why, if a file is a damaged picture. Only decoding tells, since a cut file keeps its header. */
export async function checkPicture({ name, source }: SiteFile): Promise<void> {
  if (!PICTURE.test(name)) return
  const bytes = await readFile(source)
  const isSvg = /\.svg$/i.test(name)
  const digest = `${isSvg} ${createHash('sha256').update(bytes).digest('hex')}`
  if (passed.has(digest)) return
  const { default: sharp } = await import('sharp')
  try {
    if (isSvg) checkSvg(bytes)
    else await checkPixels(bytes, sharp)
  } catch (cause) {
    const [detail] = reasonOf(cause).split('\n')
    throw new Error(`It is not a whole picture that a browser can show (${detail}). Export it again.`, { cause })
  }
  passed.add(digest)
}
