// Loaded with the first sound. This and its channels import only types from the engine: a lazy chunk that imported
// from the entry chunk would deadlock with a top-level `await startGame()`.
import type { AssetFile } from '../../assets/format.ts'
import type { AudioDevice, ChannelSource } from '../../audio/device.ts'
import { BufferChannel, StreamChannel } from './web-audio-channels.ts'

/** The events in which browsers let sound start. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'click', 'keydown']
/** Milliseconds that a context is given to start, when it is allowed to. */
const START_TIME = 250

export async function openWebAudio(): Promise<AudioDevice> {
  const device = new WebAudioDevice()
  await device.started
  return device
}

class WebAudioDevice implements AudioDevice {
  /** Settles once the context runs or is evidently locked, so that a first scene's effects are not lost. */
  readonly started: Promise<unknown>
  readonly #context = new AudioContext()
  readonly #streams = new Set<StreamChannel>()
  readonly #listeners = new AbortController()
  /** Until then the context is taken to be starting, so that the tap which unlocks it has its sound. */
  #startingUntil = 0

  constructor() {
    const { signal } = this.#listeners
    // They stay for good: a call or another app can take the sound away at any time.
    for (const type of GESTURES) addEventListener(type, () => this.#unlock(), { capture: true, signal })
    document.addEventListener('visibilitychange', () => void this.#followVisibility(), { signal })
    this.#context.addEventListener('statechange', () => this.#syncStreams(), { signal })
    const timeout = new Promise((resolve) => setTimeout(resolve, START_TIME))
    this.started = Promise.race([this.#followVisibility(), timeout])
  }

  async decode(bytes: ArrayBuffer, loop: boolean): Promise<ChannelSource> {
    const buffer = await this.#context.decodeAudioData(bytes)
    return (from) => {
      // An effect that cannot be heard now would be wrong later. A loop can wait.
      const isHeard = this.#context.state === 'running' || performance.now() < this.#startingUntil
      return isHeard || loop ? new BufferChannel(this.#context, buffer, loop, from) : null
    }
  }

  async stream({ url }: AssetFile, loop: boolean): Promise<ChannelSource> {
    // Only the headers are awaited. An audio element cannot tell, as phones load nothing into one before a tap.
    const { ok, status, headers, body } = await fetch(url)
    await body?.cancel()
    if (!ok) throw new Error(`The server answered ${status}.`)
    if (headers.get('content-type')?.startsWith('text/html'))
      throw new Error('The server sent a web page in its place.')
    return (from) => new StreamChannel(this.#context, url.href, loop, from, this.#streams)
  }

  close(): void {
    this.#listeners.abort()
    void this.#context.close()
  }

  #unlock(): void {
    if (this.#context.state !== 'running') {
      this.#startingUntil = performance.now() + START_TIME
      void this.#followVisibility()
    }
    this.#syncStreams(true)
  }

  async #followVisibility(): Promise<void> {
    try {
      await (document.hidden ? this.#context.suspend() : this.#context.resume())
    } catch {
      // The next gesture tries again.
      this.#startingUntil = 0
    }
    this.#syncStreams()
  }

  #syncStreams(inGesture = false): void {
    for (const stream of this.#streams) stream.sync(inGesture)
  }
}
