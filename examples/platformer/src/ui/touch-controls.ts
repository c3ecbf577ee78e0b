import { CanvasLayer, type InputEvent, Label, MOUSE, TouchButton, TouchStick, v } from 'ironbark'
import { style } from './hud.ts'

/** Appears at the first touch. As an autoload it stays under the player's thumbs when the level starts again. */
export class TouchControls extends CanvasLayer {
  readonly stick = this.add(new TouchStick({ actions: ['left', 'right', null, 'down'], radius: 64 }))
  readonly button = this.add(new TouchButton({ action: 'jump', radius: 46 }))

  override ready() {
    this.visible = false
    this.button.add(new Label({ ...style, text: 'Jump', fontSize: 18, pivot: v(0.5, 0.5) }))
  }

  override process() {
    const { x, right, bottom } = this.tree.viewport.safeRect
    this.stick.position = v(x + 96, bottom - 90)
    this.button.position = v(right - 80, bottom - 80)
  }

  override input(event: InputEvent) {
    if (event.type === 'pointerDown' && event.pointer !== MOUSE) this.visible = true
  }
}
