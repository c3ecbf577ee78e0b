/** Enough for one long loop to fade into another as both come round. */
const SPARE_ELEMENTS = 4

export function unload(element: HTMLAudioElement): void {
  element.removeAttribute('src')
  element.load()
}

/** Safari lets an audio element play only once a gesture has touched that very element, so they are kept and reused. */
export class ElementPool {
  readonly #context: AudioContext
  readonly #idle: HTMLAudioElement[] = []
  readonly #locked = new Set<HTMLAudioElement>()
  /** An element can be given only one. */
  readonly #nodes = new Map<HTMLAudioElement, AudioNode>()

  constructor(context: AudioContext) {
    this.#context = context
  }

  /** An element that has begun to load `url`, and sounds through `output`. */
  take(url: string, output: AudioNode): HTMLAudioElement {
    const element = this.#idle.shift() ?? this.#make()
    element.src = url
    const node = this.#nodes.get(element) ?? this.#context.createMediaElementSource(element)
    this.#nodes.set(element, node)
    node.connect(output)
    return element
  }

  giveBack(element: HTMLAudioElement): void {
    element.onerror = element.onended = element.ontimeupdate = element.onloadedmetadata = null
    this.#nodes.get(element)!.disconnect()
    unload(element)
    if (this.#locked.has(element)) this.#idle.push(element)
    else this.#idle.unshift(element)
  }

  /** Resolves to the browser's refusal, or null. A pause that aborts it is none, and a bad file reaches `onerror`. */
  async play(element: HTMLAudioElement): Promise<DOMException | null> {
    try {
      await element.play()
    } catch (error) {
      if (error instanceof DOMException && error.name === 'NotAllowedError') return error
    }
    this.#locked.delete(element)
    return null
  }

  /** Call in each gesture, since only some of its events count as one. */
  unlock(): void {
    while (this.#idle.length < SPARE_ELEMENTS) this.#idle.push(this.#make())
    for (const element of this.#locked) {
      if (!element.paused || element.ended) continue
      void this.play(element)
      element.pause()
    }
  }

  #make(): HTMLAudioElement {
    const element = Object.assign(new Audio(), { crossOrigin: 'anonymous', preservesPitch: false })
    this.#locked.add(element)
    return element
  }
}
