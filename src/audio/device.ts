// What a platform brings to audio. Nothing that a device does or reports may reach gameplay.
import type { AssetFile } from '../assets/format.ts'

/** How a voice should sound now. */
export interface Mix {
  gain: number
  pan: number
  pitch: number
  isPaused: boolean
  /** How many seconds in the game takes it to be. */
  position: number
}

/** One voice, as it sounds. It is silent until the first `update`. */
export interface Channel {
  /** Whether it has played to its end. */
  readonly hasEnded: boolean
  update(mix: Readonly<Mix>): void
  close(): void
}

/** Opens a channel that begins `from` seconds in, or gives null if the sound would not be heard. */
export type ChannelSource = (from: number) => Channel | null

export interface AudioDevice {
  /** Prepares a sound that is held in memory. It may take over `bytes`. */
  decode(bytes: ArrayBuffer, loop: boolean): Promise<ChannelSource>
  /** Prepares a sound that is fetched as it plays. */
  stream(file: AssetFile, loop: boolean): Promise<ChannelSource>
  close(): void
}
