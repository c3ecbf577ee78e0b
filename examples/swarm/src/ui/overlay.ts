import { CanvasLayer, type ColorLike, type Label, Node2D, Sprite2D, type Texture } from 'ironbark'
import { art } from '../assets.ts'
import { text } from './text.ts'

/** A sheet over the whole screen, with lines of text measured from its middle. By default it darkens the corners. */
export class Overlay extends CanvasLayer {
  readonly middle = this.add(new Node2D())
  readonly backdrop: Sprite2D

  constructor(backdrop: Texture = art.shade) {
    super()
    this.backdrop = this.middle.add(new Sprite2D({ texture: backdrop }))
  }

  override enterTree() {
    this.fit()
    this.tree.viewport.resized.connect(() => this.fit())
  }

  fit() {
    const { size } = this.tree.viewport
    this.middle.position = size.div(2)
    this.backdrop.scale = size.div(this.backdrop.getRect().size)
  }

  addLine(words: string, y: number, fontSize: number, color: ColorLike = '#ffffff'): Label {
    return this.middle.add(text({ text: words, y, fontSize, color }))
  }

  addPrompt(words: string, y: number) {
    const prompt = this.addLine(words, y, 28)
    prompt.createTween({ ease: 'sineInOut' }).to(prompt, { alpha: 0.6 }, 0.7).to(prompt, { alpha: 1 }, 0.7).loop()
  }
}
