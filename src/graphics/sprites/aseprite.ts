import * as v from 'valibot'
import { Asset } from '../../resources/assets/asset.ts'
import type { AssetFormat } from '../../resources/assets/format.ts'
import { parseAs } from '../../resources/assets/schema.ts'
import { framesInOrder, framesOfTags, type TaggedFrames } from './aseprite-tags.ts'
import {
  type Atlas,
  type AtlasAnimation,
  AtlasAsset,
  type AtlasOptions,
  buildAtlas,
  checkAtlasOptions,
} from './atlas.ts'
import { countSchema, framesSchema, imageEntries, loadPack } from './packed-frames.ts'
import { DEFAULT_FPS } from './sprite-frames.ts'

/** Repeats are written out frame by frame, so a small file could otherwise fill the memory. */
const MOST_FRAMES_IN_TAGS = 1_000_000
const MS_PER_TICK = 1000 / DEFAULT_FPS

function tagSchema() {
  return v.object({
    name: v.string(),
    from: countSchema(),
    to: countSchema(),
    direction: v.optional(v.picklist(['forward', 'reverse', 'pingpong', 'pingpong_reverse']), 'forward'),
    /** The number of passes, or 0 for ever. */
    repeat: v.optional(v.pipe(v.union([v.string(), v.number()]), v.transform(Number), countSchema()), 0),
  })
}

type Tag = v.InferOutput<ReturnType<typeof tagSchema>>

/** The frames that a tag shows, in order. Ping-pong turns round without showing the end frame twice. */
function sequenceOf(frames: readonly number[], { direction, repeat }: Tag): number[] {
  const pass = [...frames]
  if (direction.endsWith('reverse')) pass.reverse()
  const bounces = direction.startsWith('pingpong') && pass.length > 1
  const round = bounces ? [...pass, ...pass.slice(1, -1).reverse()] : pass
  if (repeat === 0) return round
  const length = bounces ? repeat * (pass.length - 1) + 1 : repeat * pass.length
  return Array.from({ length }, (_, index) => round[index % round.length])
}

function animationsOf(tagged: Iterable<TaggedFrames<Tag>>, durations: readonly number[]): Map<string, AtlasAnimation> {
  const animations = new Map<string, AtlasAnimation>()
  let total = 0
  for (const { name, tag, frames: own } of tagged) {
    if (animations.has(name)) throw new Error(`Two tags are named "${tag.name}". Rename one.`)
    total += own.length * (tag.repeat || 1)
    if (total > MOST_FRAMES_IN_TAGS) throw new Error(`Its tags play more than ${MOST_FRAMES_IN_TAGS} frames.`)
    const frames = sequenceOf(own, tag)
    animations.set(name, { frames, durations: frames.map((index) => durations[index]), loop: tag.repeat === 0 })
  }
  return animations
}

const asepriteFormat: AssetFormat<Atlas, AtlasOptions> = {
  async load(file, options) {
    const schema = v.object({
      frames: framesSchema(),
      meta: v.object({
        ...imageEntries(),
        version: v.fallback(v.string(), ''),
        frameTags: v.optional(v.array(tagSchema()), []),
      }),
    })
    const { frames, meta } = parseAs('an Aseprite JSON export', schema, await file.json())
    const durations = frames.map(({ duration = MS_PER_TICK }) => duration / MS_PER_TICK)
    const names = frames.map(({ filename }) => filename)
    const animations = animationsOf(framesOfTags(names, meta.frameTags, meta.version), durations)
    const all = framesInOrder(names)
    const untagged = { frames: all, durations: all.map((index) => durations[index]) }
    return buildAtlas(await loadPack(file, { ...meta, frames }, options), animations, options, untagged)
  },
}

/** An Aseprite sprite sheet's JSON, hash or array, with its image. Each tag is an animation, timed as in the editor. */
export function aseprite(path: string | URL, options: AtlasOptions = {}): AtlasAsset {
  return new AtlasAsset(new Asset(asepriteFormat, path, checkAtlasOptions('aseprite', options)))
}
