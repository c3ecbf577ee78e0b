import { checkKeys, checkPositive, invalid } from '../../core/checks.ts'
import { EngineError, reasonOf } from '../../core/errors.ts'
import { Asset } from '../../resources/assets/asset.ts'
import type { AssetFile, AssetFormat } from '../../resources/assets/format.ts'
import { LOADER } from '../../resources/assets/loader.ts'
import { type PreparedSound, unheard } from './device.ts'
import { AUDIO_STATE, mixerOf } from './game-audio.ts'
import { type Clip, Sound } from './sound.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** None of a sound's files could be decoded. This goes to the console, and the sound plays as silence. */
    SOUND_UNPLAYABLE: true
  }
}

/** A sound's file, or the same sound in several formats, of which the first that can be decoded plays. */
export type SoundPath = string | URL | readonly (string | URL)[]

/** What `sfx` and `music` take. */
export interface SoundOptions {
  /** Whether it repeats until it is stopped. Default: false for `sfx`, true for `music`. */
  loop?: boolean
  /** Its length in seconds. Default: that of the file. */
  duration?: number
}

/** An asset has one path, so the rest of a list is here. A packed scene hands these back to `sfx` or `music`. */
interface StoredOptions extends SoundOptions {
  fallbacks?: readonly string[]
}

/** Lengths are rounded to this many a second, so that a sample gained in resampling does not cost a frame. */
const LENGTH_STEPS = 6000

async function prepareFirstPlayable(file: AssetFile, options: StoredOptions, isMusic: boolean): Promise<PreparedSound> {
  const { loop = false, duration, fallbacks = [] } = options
  const { files } = file.tree.get(LOADER).cache
  const device = await mixerOf(file.tree).device()
  const urls = [file.url, ...fallbacks.map((path) => files.resolve(path))]
  const needsLength = !loop && duration === undefined
  const reasons: string[] = []
  urls.sort((a, b) => Number(device.mayPlay(b)) - Number(device.mayPlay(a)))
  for (const url of urls) {
    try {
      return await device.prepare({ url, isMusic, loop, needsLength, bytes: () => file.bytes(url.href) })
    } catch (error) {
      // A file that did not arrive fails the load, which can be tried again.
      if (error instanceof EngineError) throw error
      reasons.push(`"${files.nameOf(url)}" cannot be decoded: ${reasonOf(error)}`)
    }
  }
  const remedy = "Export it again, or list another format too, as in ['jump.ogg', 'jump.mp3']."
  console.error(new EngineError('SOUND_UNPLAYABLE', ['A sound will be silent.', ...reasons, remedy].join('\n')))
  return { length: 0, open: unheard }
}

/** Formats and decoders disagree about padding, so under a recorder or a replay the first length noted stands. */
function settleLength({ tree, url }: AssetFile, measured: number): number {
  const { notedLengths } = tree.audio[AUDIO_STATE]
  const path = tree.get(LOADER).cache.files.pathFromRoot(url.href)
  const length = notedLengths?.get(path) ?? Math.round(measured * LENGTH_STEPS) / LENGTH_STEPS
  notedLengths?.set(path, length)
  return length
}

async function loadClip(file: AssetFile, options: StoredOptions, isMusic: boolean): Promise<Clip> {
  const prepared = await prepareFirstPlayable(file, options, isMusic)
  const length = options.loop ? Infinity : (options.duration ?? settleLength(file, prepared.length))
  return { url: file.url.href, isMusic, length, open: prepared.open }
}

const effectFormat: AssetFormat<Clip, StoredOptions> = { load: (file, options) => loadClip(file, options, false) }
const musicFormat: AssetFormat<Clip, StoredOptions> = { load: (file, options) => loadClip(file, options, true) }

function makeSound(maker: 'sfx' | 'music', path: SoundPath, options: StoredOptions): Sound {
  const format = maker === 'music' ? musicFormat : effectFormat
  const {
    loop = maker === 'music',
    duration,
    fallbacks = [],
  } = checkKeys(maker, options, ['loop', 'duration', 'fallbacks'])
  const [first, ...others] = [path, fallbacks].flat().map((each) => new Asset(format, each).path)
  if (!first) throw invalid("A sound's list of files", 'one file or more', path)
  const stored: StoredOptions = { loop }
  if (duration !== undefined) stored.duration = checkPositive('duration', duration)
  if (others.length > 0) stored.fallbacks = others
  return new Sound(new Asset(format, first, stored))
}

/** A short sound, decoded into memory so that it starts at once. It plays on the `sfx` bus. */
export function sfx(path: SoundPath, options: SoundOptions = {}): Sound {
  return makeSound('sfx', path, options)
}

/** A sound of any length, which takes a bounded amount of memory. It plays on the `music` bus. */
export function music(path: SoundPath, options: SoundOptions = {}): Sound {
  return makeSound('music', path, options)
}
