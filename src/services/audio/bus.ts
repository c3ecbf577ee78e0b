import { NOT_NEGATIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'

/** The bus above all others, which knows them by name. */
export interface MasterBus extends AudioBus {
  bus(name: string): AudioBus
}

/** A group of sounds that are turned down, muted or paused together. */
export class AudioBus {
  static {
    declareBuiltIn(this, { volume: NOT_NEGATIVE })
  }

  readonly #onChange: () => void
  readonly #mutes = new Set<string>()
  readonly #pauses = new Set<string>()
  #volume = 1

  /** Made by the game, from its `audio.buses` option. */
  constructor(onChange: () => void) {
    this.#onChange = onChange
  }

  /** Multiplies the amplitude of its sounds. Default 1. */
  get volume(): number {
    return this.#volume
  }
  set volume(volume: number) {
    this.#volume = checkProperty(this, 'volume', volume)
    this.#onChange()
  }

  /** Whether any reason to mute it remains. */
  get isMuted(): boolean {
    return this.#mutes.size > 0
  }

  /** Whether any reason to pause it remains. */
  get isPaused(): boolean {
    return this.#pauses.size > 0
  }

  /** Silences its sounds, which play on, until `unmute` is given the same reason. */
  mute(reason = 'game'): void {
    this.#mutes.add(reason)
    this.#onChange()
  }

  /** Ends one reason to be muted. */
  unmute(reason = 'game'): void {
    this.#mutes.delete(reason)
    this.#onChange()
  }

  /** Holds its sounds where they are, until `resume` is given the same reason. */
  pause(reason = 'game'): void {
    this.#pauses.add(reason)
    this.#onChange()
  }

  /** Ends one reason to be paused. */
  resume(reason = 'game'): void {
    this.#pauses.delete(reason)
    this.#onChange()
  }
}
