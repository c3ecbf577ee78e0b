import { Camera2D, type InputEvent, Scene } from 'ironbark'
import { art, sound } from '../assets.ts'
import { Overlay } from '../ui/overlay.ts'
import { Firefly } from '../world/firefly.ts'
import { Horde } from '../world/horde.ts'
import { Meadow } from '../world/meadow.ts'

/** What the title and the result share: bugs that keep their distance, and room for words in the middle. */
export abstract class Menu extends Scene {
  static override assets = { art, sound }

  readonly meadow = this.add(new Meadow())
  readonly firefly = this.add(new Firefly())
  readonly camera = this.add(new Camera2D({ zoom: 0.95 }))
  readonly horde = this.add(new Horde(this.firefly, 1500))
  readonly overlay = this.add(new Overlay())
  #isListening = false

  /** Shows a prompt, and from then on takes a press as the answer. */
  invite(words: string, y: number) {
    this.overlay.addPrompt(words, y)
    this.#isListening = true
  }

  override unhandledInput(event: InputEvent) {
    if (this.#isListening && this.tree.input.isActionPress(event, 'confirm')) this.confirm()
  }

  abstract confirm(): void
}
