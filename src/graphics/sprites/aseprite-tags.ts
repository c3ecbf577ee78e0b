// A tag counts the frames of Aseprite's timeline, but an export may leave some out, or list them once for each tag or
// layer. Only the frames' names tell which is which. By default they are `{title} ({layer}) #{tag} {frame}.{extension}`.
import { intervalAt } from '../../core/math/interval.ts'

const EXTENSION = /\.ase(?:prite)?$/i
const NUMBER = / (0|[1-9]\d*)$/
const LAYER = / \(((?:[^()]|\([^()]*\))*)\)$/
/** These moved some tags to make up for empty frames, and not others. */
const EARLY_VERSION = /^1\.(?:[0-2]\b|3-beta)/
const REMEDY = 'Export all the frames of one sprite, under the default "Item Filename" and without "Ignore Empty".'

interface TagRange {
  readonly name: string
  readonly from: number
  readonly to: number
}

/** An animation's name, and its frames as places in the file. */
export interface TaggedFrames<Tag> {
  readonly name: string
  readonly tag: Tag
  readonly frames: readonly number[]
}

/** What a default name says. */
interface NamedFrame {
  readonly index: number
  readonly title: string
  readonly layer: string
  readonly tag: TagRange | undefined
  /** Within its tag if it has one, and otherwise on the timeline. */
  readonly number: number
}

const refusal = (reason: string): Error => new Error(`${reason}. ${REMEDY}`)

/** With "Split Layers", each layer has its own animations, named `layer/tag`. A tag with no frames left has none. */
export function* framesOfTags<Tag extends TagRange>(
  names: readonly string[],
  tags: readonly Tag[],
  version: string,
): Generator<TaggedFrames<Tag>> {
  if (tags.length === 0) return
  const tagsByName = new Map(tags.map((tag) => [tag.name, tag]))
  const frames = names.flatMap((name, index) => readName(name, index, tagsByName) ?? [])
  const areDefault = frames.length === names.length
  const isSplitByTags = areDefault && frames.every(({ tag, number }) => tag && number <= tag.to - tag.from)
  // The name of a lone frame has no number, though its title may end in one.
  const isTimeline =
    areDefault && frames.length > 1 && frames.every(({ tag, title }) => !tag && title === frames[0].title)
  if (!isSplitByTags && !isTimeline) return yield* byPlace(names, tags)

  if (isTimeline) checkTimeline(frames, tags, version)
  // A tool that sorts a hash's keys puts frame 10 before frame 2.
  frames.sort((a, b) => a.number - b.number)
  const layers = groupBy(frames, ({ layer }) => layer)
  for (const [layer, own] of layers) {
    const byTag = groupBy(own, ({ tag }) => tag?.name)
    for (const run of byTag.values()) {
      const again = run.find(({ number }, i) => number === run[i - 1]?.number)
      if (again) throw refusal(`The frame "${names[again.index]}" is of a second tag or layer of that name`)
    }
    for (const tag of tags) {
      const found = isTimeline ? within(own, tag) : (byTag.get(tag.name) ?? [])
      const name = layers.size > 1 ? `${layer}/${tag.name}` : tag.name
      if (found.length > 0) yield { name, tag, frames: found.map(({ index }) => index) }
    }
  }
}

/** Every frame's place in the file, with each sprite's and layer's frames in the order that default names give. */
export function framesInOrder(names: readonly string[]): number[] {
  const frames = names.flatMap((name, index) => readName(name, index, new Map()) ?? [])
  if (frames.length < names.length) return [...names.keys()]
  const runs = groupBy(frames, ({ title, layer }) => `${title}\n${layer}`)
  return [...runs.values()].flatMap((run) => run.sort((a, b) => a.number - b.number).map(({ index }) => index))
}

function readName(name: string, index: number, tags: ReadonlyMap<string, TagRange>): NamedFrame | null {
  if (!EXTENSION.test(name)) return null
  const tagEnding = (text: string): TagRange | undefined =>
    text.includes(' #') ? tags.get(text.slice(text.lastIndexOf(' #') + 2)) : undefined
  let rest = name.replace(EXTENSION, '')
  const number = tagEnding(rest) ? null : NUMBER.exec(rest)
  rest = rest.slice(0, number?.index)
  const tag = tagEnding(rest)
  if (tag) rest = rest.slice(0, rest.lastIndexOf(' #'))
  const layer = LAYER.exec(rest)
  return { index, title: rest.slice(0, layer?.index), layer: layer?.[1] ?? '', tag, number: Number(number?.[1] ?? 0) }
}

function groupBy<Key>(frames: readonly NamedFrame[], keyOf: (frame: NamedFrame) => Key): Map<Key, NamedFrame[]> {
  const groups = new Map<Key, NamedFrame[]>(frames.map((frame) => [keyOf(frame), []]))
  for (const frame of frames) groups.get(keyOf(frame))!.push(frame)
  return groups
}

function within(frames: readonly NamedFrame[], { from, to }: TagRange): NamedFrame[] {
  const near = (number: number): number => intervalAt(frames.length, (index) => frames[index].number, number)
  return frames.slice(near(from), near(to) + 1).filter(({ number }) => number >= from && number <= to)
}

function checkRanges(tags: readonly TagRange[], count: number): void {
  const tag = tags.find(({ from, to }) => from > to || to >= count)
  if (tag) throw refusal(`The tag "${tag.name}" covers frames ${tag.from} to ${tag.to}, but there are ${count}`)
}

/** Refuses frames whose numbers may not be those that the tags count. */
function checkTimeline(frames: readonly NamedFrame[], tags: readonly TagRange[], version: string): void {
  // An export of only some frames numbers them from 0, and looks like one whose last frames were empty.
  const count = frames.reduce((most, { number }) => Math.max(most, number + 1), 0)
  checkRanges(tags, count)
  const numbers = new Set(frames.map(({ number }) => number))
  if (numbers.size < count && EARLY_VERSION.test(version)) {
    throw refusal(`It leaves frames out, and the tags of Aseprite ${version} may or may not allow for that`)
  }
  if (numbers.size === count - 1 && !numbers.has(0) && tags.every(({ to }) => to < numbers.size)) {
    throw refusal('Either its first frame is left out, or its frames are numbered from 1')
  }
}

/** Names in a form of the user's own give no timeline, so the file's order must be it. */
function* byPlace<Tag extends TagRange>(names: readonly string[], tags: readonly Tag[]): Generator<TaggedFrames<Tag>> {
  checkRanges(tags, names.length)
  const misplaced = findMisplaced(names, tags)
  if (misplaced >= 0) throw refusal(`The frame "${names[misplaced]}" is not at the place that the tags count on`)
  for (const tag of tags) {
    yield { name: tag.name, tag, frames: Array.from({ length: tag.to - tag.from + 1 }, (_, i) => tag.from + i) }
  }
}

/** The first frame whose name shows that it is not at its place on the timeline, or -1. */
function findMisplaced(names: readonly string[], tags: readonly TagRange[]): number {
  const wordsOf = (text: string): string[] => text.match(/\p{L}+|\d+/gu) ?? []
  const frames = names.map((name) => {
    const words = wordsOf(name)
    const numberAt = words.map((word) => /\d/.test(word)).lastIndexOf(true)
    return { number: Number(words[numberAt]), stem: ` ${words.filter((_, i) => i !== numberAt).join(' ')} ` }
  })
  // A tag's name that is in every frame's is part of the title.
  const phrases = tags
    .map((tag) => ({ tag, phrase: ` ${wordsOf(tag.name).join(' ')} ` }))
    .filter(({ phrase }) => !frames.every(({ stem }) => stem.includes(phrase)))
  const tagsIn = (stem: string): TagRange[] => phrases.flatMap(({ tag, phrase }) => (stem.includes(phrase) ? tag : []))
  return frames.findIndex(({ number, stem }, index) => {
    const last = frames[index - 1]
    if (last?.stem === stem && number > last.number + 1) return true
    const own = tagsIn(stem)
    if (own.length > 0) return !own.some(({ from, to }) => from <= index && index <= to)
    // Numbers that start again, and not for a tag, are those of another layer or sprite.
    return number <= last?.number && tagsIn(last.stem).length === 0
  })
}
