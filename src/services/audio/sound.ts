import type { EngineError } from '../../core/errors.ts'
import { ASSET, type Asset, type Loadable, notLoaded } from '../../resources/assets/asset.ts'
import type { ChannelSource } from './device.ts'

/** A sound as one game has loaded it. */
export interface Clip {
  /** Of the first file that it lists, whichever plays. */
  readonly url: string
  readonly isMusic: boolean
  /** Seconds until a voice ends by itself: infinite for a loop. */
  readonly length: number
  readonly open: ChannelSource
}

/** An audio file. List it in a scene's `static assets`, then play it. */
export class Sound implements Loadable<Clip> {
  readonly [ASSET]: Asset<Clip>

  /** Use `sfx()` or `music()`. */
  constructor(asset: Asset<Clip>) {
    this[ASSET] = asset
  }

  /** The path that it was made with, or the first of them. */
  get path(): string {
    return this[ASSET].path
  }

  /** Seconds that it plays for at pitch 1, or infinity if it loops. Throws until it is loaded. */
  get duration(): number {
    return this[ASSET].value.length
  }
}

export const soundNotLoaded = ({ path }: Sound): EngineError => notLoaded(`The sound "${path.slice(0, 200)}"`)
