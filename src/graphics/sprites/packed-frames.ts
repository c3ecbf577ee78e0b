// The JSON that TexturePacker defined, and that Aseprite and other packers write too.
import * as v from 'valibot'
import { Rect2, Vector2 } from '../../core/math/index.ts'
import type { AssetFile } from '../../resources/assets/format.ts'
import { loadPage, textureOf } from '../../resources/assets/texture-asset.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import type { TexturePage } from '../../resources/textures/texture-page.ts'
import type { AtlasOptions, NamedTextures } from './atlas.ts'

// Schemas are made in functions, so that a game without atlases downloads none of them.
export const countSchema = () => v.pipe(v.number(), v.integer(), v.minValue(0))

/** A hash's entries. A record schema would drop the ones called `constructor` or `prototype`. */
export function entriesOf(hash: unknown): [string, unknown][] | null {
  return typeof hash === 'object' && hash !== null && !Array.isArray(hash) ? Object.entries(hash) : null
}

export function framesSchema() {
  const count = countSchema()
  const length = v.pipe(v.number(), v.finite(), v.minValue(0))
  const number = v.pipe(v.number(), v.finite())
  const point = v.optional(v.object({ x: number, y: number }))
  const frame = v.object({
    filename: v.string(),
    frame: v.object({ x: count, y: count, w: count, h: count }),
    rotated: v.optional(v.boolean(), false),
    spriteSourceSize: v.optional(v.object({ x: number, y: number, w: length, h: length })),
    sourceSize: v.optional(v.object({ w: length, h: length })),
    /** Only polygon packing writes them. */
    triangles: v.optional(v.unknown()),
    anchor: point,
    pivot: point,
    duration: v.optional(v.pipe(number, v.gtValue(0))),
  })
  const asList = (frames: unknown): unknown =>
    entriesOf(frames)?.map(([filename, fields]) => ({ ...(fields as object), filename })) ?? frames
  return v.pipe(v.unknown(), v.transform(asList), v.array(frame))
}

export function imageEntries() {
  const scale = v.pipe(v.union([v.string(), v.number()]), v.transform(Number), v.finite(), v.gtValue(0))
  return { image: v.string(), scale: v.optional(scale, 1) }
}

type PackedFrame = v.InferOutput<ReturnType<typeof framesSchema>>[number]

/** One image, and the frames on it. */
export interface Pack {
  readonly image: string
  readonly scale: number
  readonly frames: readonly PackedFrame[]
}

/** Editors may write where the image was on the artist's disk. It is shipped beside the JSON. */
export function besideFile(image: string): string {
  return /^([a-z]:)?[/\\]/i.test(image) ? image.split(/[/\\]/).at(-1)! : image
}

export async function loadPack(file: AssetFile, pack: Pack, options: AtlasOptions): Promise<NamedTextures> {
  const page = await loadPage(file, besideFile(pack.image), options.filter)
  const resolution = options.resolution ?? pack.scale
  const frames = pack.frames.map((packed) => unpack(packed, page, resolution))
  if (pack.frames.some(({ triangles }) => triangles)) checkApart(pack, frames)
  return frames.map((frame, index) => [pack.frames[index].filename, textureOf(frame)])
}

/** Polygon packing nests pictures in each other's rectangles, and a sprite would show parts of its neighbours. */
function checkApart(pack: Pack, frames: readonly TextureFrame[]): void {
  const boxes = frames.map(({ texels }, index) => ({ texels, name: pack.frames[index].filename }))
  boxes.sort((a, b) => a.texels.x - b.texels.x)
  for (const [index, { texels, name }] of boxes.entries()) {
    for (let next = index + 1; boxes[next]?.texels.x < texels.right; next++) {
      const other = boxes[next]
      if (!texels.intersects(other.texels) || texels.equals(other.texels)) continue
      throw new Error(
        `The frames "${name}" and "${other.name}" overlap. Pack with the algorithm MaxRects, not Polygon.`,
      )
    }
  }
}

function unpack(packed: PackedFrame, page: TexturePage, resolution: number): TextureFrame {
  const { frame, rotated, spriteSourceSize: trimmed = { ...frame, x: 0, y: 0 }, sourceSize = trimmed } = packed
  const width = Math.min(frame.w, Math.ceil(trimmed.w))
  const height = Math.min(frame.h, Math.ceil(trimmed.h))
  // A rectangle that is larger than its picture has padding all round.
  const padX = (frame.w - width) >> 1
  const padY = (frame.h - height) >> 1
  const texels = rotated
    ? new Rect2(frame.x + padY, frame.y + padX, height, width)
    : new Rect2(frame.x + padX, frame.y + padY, width, height)
  if (texels.right > page.image.width || texels.bottom > page.image.height) {
    const size = `${page.image.width} x ${page.image.height}`
    throw new Error(`The frame "${packed.filename}" lies outside its ${size} image. Export both files again.`)
  }
  const pivot = packed.anchor ?? packed.pivot
  return {
    page,
    texels,
    rotated,
    width: sourceSize.w / resolution,
    height: sourceSize.h / resolution,
    content: new Rect2(trimmed.x / resolution, trimmed.y / resolution, width / resolution, height / resolution),
    pivot: pivot ? new Vector2(pivot.x, pivot.y) : null,
  }
}
