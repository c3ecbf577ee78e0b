import { CanvasLayer, type InputEvent, MOUSE, TouchButton, TouchStick, v } from 'ironbark'
import { text } from './text.ts'

/** Appears at the first touch. The stick jumps to wherever the thumb comes down. */
export class TouchControls extends CanvasLayer {
  readonly stick = this.add(new TouchStick({ actions: ['left', 'right', 'up', 'down'], radius: 110 }))
  readonly pauseButton = this.add(new TouchButton({ action: 'pause', radius: 48 }))

  override ready() {
    this.visible = false
    this.pauseButton.add(text({ text: 'II', fontSize: 36 }))
  }

  override process() {
    const { right, y } = this.tree.viewport.safeRect
    this.pauseButton.position = v(right - 70, y + 150)
  }

  override input(event: InputEvent) {
    if (event.type !== 'pointerDown' || event.pointer === MOUSE) return
    this.visible = true
    const isOnButton = this.pauseButton.position.distanceTo(event) <= this.pauseButton.radius
    if (!isOnButton && !this.stick.isHeld) this.stick.position = event
  }
}
