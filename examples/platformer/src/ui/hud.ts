import { CanvasLayer, Label, Sprite2D, v } from 'ironbark'
import { art } from '../assets.ts'

export const style = { fontWeight: 700, outlineWidth: 3, outlineColor: '#3b2433', color: '#fff6e8' } as const
const centered = { ...style, textAlign: 'center', pivot: v(0.5, 0) } as const
const CONTROLS = `Arrows or the stick to run
Space or the A button to jump
Down to drop through a ledge
On a phone, touch the screen`

/** The count of coins, a headline, and a prompt that starts as the list of controls. */
export class Hud extends CanvasLayer {
  readonly purse = this.add(new Sprite2D({ texture: art.coin, scale: v(1.3, 1.3) }))
  readonly score = this.purse.add(new Label({ ...style, fontSize: 16, x: 16, pivot: v(0, 0.5) }))
  readonly headline = this.add(new Label({ ...centered, fontSize: 30, text: 'Reach the flag' }))
  readonly prompt = this.headline.add(new Label({ ...centered, fontSize: 17, y: 44, text: CONTROLS }))

  override process() {
    const { x, y, center } = this.tree.viewport.safeRect
    this.purse.position = v(x + 28, y + 28)
    this.headline.position = v(center.x, y + 56)
  }

  say(headline: string, prompt = '') {
    this.headline.text = headline
    this.prompt.text = prompt
  }
}
