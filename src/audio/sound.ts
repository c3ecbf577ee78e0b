import { ASSET, Asset, type Loadable } from '../assets/asset.ts'
import type { AssetFile, AssetFormat } from '../assets/format.ts'
import { checkKeys, checkPositive } from '../checks.ts'
import type { SceneTree } from '../scene/scene-tree.ts'
import type { ChannelSource } from './device.ts'
import { durationOf } from './duration.ts'
import { AUDIO_STATE, MIXER_OF } from './game-audio.ts'
import { Mixer } from './mixer.ts'

/** What `sfx` and `music` take. */
export interface SoundOptions {
  /** Whether it repeats until it is stopped. Default: false for `sfx`, true for `music`. */
  loop?: boolean
  /** Its length in seconds. Default: what the file says. Music that does not loop is fetched whole to find that out. */
  duration?: number
}

/** A sound as one game has loaded it. */
export interface Clip {
  readonly url: string
  readonly isMusic: boolean
  /** Seconds until a voice ends by itself: infinite for a loop. */
  readonly length: number
  readonly open: ChannelSource
}

export function mixerOf(tree: SceneTree): Mixer {
  return (tree.audio[AUDIO_STATE].mixer ??= new Mixer(tree))
}

async function loadClip(file: AssetFile, { loop = false, duration }: SoundOptions, isMusic: boolean): Promise<Clip> {
  const { tree, url } = file
  const statedLength = loop ? Infinity : duration
  const [device, bytes] = await Promise.all([mixerOf(tree).device(), isMusic && statedLength ? null : file.bytes()])
  // Decoders disagree about padding, so the length that gameplay sees never comes from one.
  const length = statedLength ?? durationOf(bytes!)
  const open = await (isMusic ? device.stream(file, loop) : device.decode(bytes!.slice().buffer, loop))
  return { url: url.href, isMusic, length, open }
}

const effectFormat: AssetFormat<Clip, SoundOptions> = { load: (file, options) => loadClip(file, options, false) }
const musicFormat: AssetFormat<Clip, SoundOptions> = { load: (file, options) => loadClip(file, options, true) }

/** An audio file. List it in a scene's `static assets`, then play it. */
export class Sound implements Loadable<Clip> {
  readonly [ASSET]: Asset<Clip>

  /** Use `sfx()` or `music()`. */
  constructor(asset: Asset<Clip>) {
    this[ASSET] = asset
  }

  /** The path that it was made with. */
  get path(): string {
    return this[ASSET].path
  }

  /** Seconds that it plays for at pitch 1, or infinity if it loops. Throws until it is loaded. */
  get duration(): number {
    return this[ASSET].value.length
  }

  [MIXER_OF](tree: SceneTree): Mixer {
    return mixerOf(tree)
  }
}

function checked(what: string, options: SoundOptions, loopsByDefault: boolean): SoundOptions {
  const { loop = loopsByDefault, duration } = checkKeys(what, options, ['loop', 'duration'])
  return duration === undefined ? { loop } : { loop, duration: checkPositive('duration', duration) }
}

/** A short sound, decoded into memory so that it starts at once. It plays on the `sfx` bus. */
export function sfx(path: string | URL, options: SoundOptions = {}): Sound {
  return new Sound(new Asset(effectFormat, path, checked('sfx', options, false)))
}

/** A long sound, streamed as it plays. It plays on the `music` bus. */
export function music(path: string | URL, options: SoundOptions = {}): Sound {
  return new Sound(new Asset(musicFormat, path, checked('music', options, true)))
}
