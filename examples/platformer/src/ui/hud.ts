import { CanvasLayer, type InputEvent, Label, MOUSE, Node2D, Sprite2D, TouchButton, TouchStick, v } from 'ironbark'
import { art } from '../assets.ts'

const style = { fontWeight: 700, outlineWidth: 3, outlineColor: '#3b2433', color: '#fff6e8' } as const

/** The count of coins, a message, and controls that appear at the first touch. */
export class Hud extends CanvasLayer {
  readonly purse = this.add(new Sprite2D({ texture: art.coin, scale: v(1.3, 1.3) }))
  readonly score = this.purse.add(new Label({ ...style, fontSize: 16, x: 16, pivot: v(0, 0.5) }))
  readonly message = this.add(new Label({ ...style, fontSize: 30, textAlign: 'center', pivot: v(0.5, 0.5) }))
  readonly touchControls = this.add(new Node2D({ visible: false }))
  readonly stick = this.touchControls.add(new TouchStick({ actions: ['left', 'right', null, 'down'], radius: 64 }))
  readonly button = this.touchControls.add(new TouchButton({ action: 'jump', radius: 46 }))

  override process() {
    const { x, y, right, bottom, center } = this.tree.viewport.safeRect
    this.purse.position = v(x + 28, y + 28)
    this.message.position = v(center.x, y + 110)
    this.stick.position = v(x + 96, bottom - 90)
    this.button.position = v(right - 80, bottom - 80)
  }

  override input(event: InputEvent) {
    if (event.type === 'pointerDown' && event.pointer !== MOUSE) this.touchControls.visible = true
  }
}
