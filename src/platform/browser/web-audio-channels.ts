import type { Channel, Mix } from '../../audio/device.ts'

/** The time constant, in seconds, of changes to gain and pan. A sudden one would click. */
const GLIDE = 0.005
/** Milliseconds after which a glide to silence cannot be heard. */
const GLIDE_OUT = 50
/** Seconds by which a stream may start behind the game. */
const MOST_LAG = 1

/** A voice's gain and pan. */
class Strip {
  readonly input: GainNode
  readonly #panner: StereoPannerNode
  #gain = NaN
  #pan = NaN

  constructor(context: AudioContext) {
    // Made stereo first, since the panner would turn a centred mono sound down by 3 dB.
    this.input = new GainNode(context, { channelCount: 2, channelCountMode: 'explicit' })
    this.#panner = new StereoPannerNode(context)
    this.input.connect(this.#panner).connect(context.destination)
  }

  set(gain: number, pan: number): void {
    if (gain === this.#gain && pan === this.#pan) return
    // The panner adds this much of the far side to the near one, which must not get louder for it.
    this.#move(this.input.gain, gain / (1 + Math.sin((Math.abs(pan) * Math.PI) / 2)))
    this.#move(this.#panner.pan, pan)
    this.#gain = gain
    this.#pan = pan
  }

  /** Glides to silence, then calls `release`. */
  close(release: () => void): void {
    this.set(0, this.#pan)
    setTimeout(() => {
      this.#panner.disconnect()
      release()
    }, GLIDE_OUT)
  }

  #move(param: AudioParam, value: number): void {
    const { state, currentTime } = this.input.context
    if (state === 'running' && !Number.isNaN(this.#gain)) return void param.setTargetAtTime(value, currentTime, GLIDE)
    param.cancelScheduledValues(0).value = value
  }
}

/** Plays decoded samples. A source node cannot pause, so each resume makes a new one. */
export class BufferChannel implements Channel {
  hasEnded = false
  readonly #context: AudioContext
  readonly #buffer: AudioBuffer
  readonly #loop: boolean
  readonly #strip: Strip
  #source: AudioBufferSourceNode | null = null
  #pitch = 1
  /** Seconds into the buffer, as of the context time `#positionTime`. */
  #position: number
  #positionTime = 0

  constructor(context: AudioContext, buffer: AudioBuffer, loop: boolean, from: number) {
    this.#context = context
    this.#buffer = buffer
    this.#loop = loop
    this.#position = from
    this.#strip = new Strip(context)
  }

  update({ gain, pan, pitch, isPaused }: Mix): void {
    this.#strip.set(gain, pan)
    if (pitch === this.#pitch && isPaused === !this.#source) return
    const now = this.#context.currentTime
    if (this.#source) this.#position += (now - this.#positionTime) * this.#pitch
    this.#positionTime = now
    this.#pitch = pitch
    if (isPaused) this.#stopSource()
    else if (this.#source) this.#source.playbackRate.value = pitch
    else this.#startSource()
  }

  close(): void {
    this.#strip.close(() => this.#stopSource())
  }

  #startSource(): void {
    const buffer = this.#buffer
    const source = new AudioBufferSourceNode(this.#context, { buffer, loop: this.#loop, playbackRate: this.#pitch })
    source.onended = () => (this.hasEnded ||= source === this.#source)
    source.connect(this.#strip.input)
    source.start(0, this.#loop ? this.#position % buffer.duration : this.#position)
    this.#source = source
  }

  #stopSource(): void {
    this.#source?.stop()
    this.#source = null
  }
}

/** Plays a file as it arrives. It goes through Web Audio because iOS ignores an element's own volume. */
export class StreamChannel implements Channel {
  readonly #context: AudioContext
  readonly #element = new Audio()
  readonly #strip: Strip
  readonly #openStreams: Set<StreamChannel>
  #isPaused = true
  #gamePosition = 0

  constructor(context: AudioContext, url: string, loop: boolean, from: number, openStreams: Set<StreamChannel>) {
    this.#context = context
    this.#strip = new Strip(context)
    this.#openStreams = openStreams.add(this)
    const element = Object.assign(this.#element, { crossOrigin: 'anonymous', loop, preservesPitch: false, src: url })
    element.onerror = () =>
      console.error(`The music "${url.slice(0, 200)}" cannot be played. ${element.error?.message}`)
    if (from > 0) element.onloadedmetadata = () => (element.currentTime = loop ? from % element.duration : from)
    context.createMediaElementSource(element).connect(this.#strip.input)
  }

  get hasEnded(): boolean {
    return this.#element.ended || this.#element.error !== null
  }

  update({ gain, pan, pitch, isPaused, position }: Mix): void {
    this.#gamePosition = position
    this.#strip.set(gain, pan)
    if (pitch !== this.#element.playbackRate) this.#element.playbackRate = pitch
    if (isPaused === this.#isPaused) return
    this.#isPaused = isPaused
    this.sync()
  }

  /** Runs the element only while it can be heard. Safari starts one only in a gesture, before the context has woken. */
  sync(inGesture = false): void {
    const element = this.#element
    if (this.#isPaused || document.hidden || !(inGesture || this.#context.state === 'running')) element.pause()
    else if (element.paused && !this.hasEnded) this.#play()
  }

  close(): void {
    this.#openStreams.delete(this)
    this.#strip.close(() => {
      this.#element.removeAttribute('src')
      this.#element.load()
    })
  }

  #play(): void {
    const element = this.#element
    // A track that the game has been counting down in silence must still end when the game says.
    if (!element.loop && this.#gamePosition > element.currentTime + MOST_LAG) element.currentTime = this.#gamePosition
    // If the browser refuses, the next gesture tries again.
    element.play().catch(() => {})
  }
}
