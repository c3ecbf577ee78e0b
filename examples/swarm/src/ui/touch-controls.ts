import { CanvasLayer, type InputEvent, MOUSE, TouchButton, TouchStick, v, type Vector2Like } from 'ironbark'
import { text } from './text.ts'

/** Appears at the first touch. The stick jumps to wherever the thumb comes down. */
export class TouchControls extends CanvasLayer {
  readonly stick = this.add(new TouchStick({ actions: ['left', 'right', 'up', 'down'], radius: 110 }))
  readonly pauseButton = this.add(new TouchButton({ action: 'pause', radius: 48 }))

  override ready() {
    this.visible = false
    this.pauseButton.add(text({ text: 'II', fontSize: 36 }))
    this.#fit()
    this.tree.viewport.resized.connect(() => this.#fit())
  }

  /** The finger that started the game, or ended a pause, is down already. */
  override process() {
    for (const [finger, point] of this.tree.input.touches) this.#steerWith(finger, point)
  }

  override input(event: InputEvent) {
    if (event.type === 'pointerDown' && event.pointer !== MOUSE) this.#steerWith(event.pointer, event)
  }

  #fit() {
    const { right, y } = this.tree.viewport.safeRect
    this.pauseButton.position = v(right - 70, y + 150)
  }

  #steerWith(finger: number, point: Vector2Like) {
    const { stick, pauseButton } = this
    this.visible = true
    if (stick.isHeld || pauseButton.position.distanceTo(point) <= pauseButton.radius) return
    stick.position = point
    stick.grab(finger)
  }
}
