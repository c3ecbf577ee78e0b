import { Camera2D, type InputEvent, type Vector2 } from 'ironbark'

/** Screen pixels a second. */
const PAN_SPEED = 700

/** A camera that the player moves, with a drag, keys or a stick, whether or not the battle is paused. */
export class Lookout extends Camera2D {
  /** The pointer that drags, and the point of the field that it holds. */
  #grip: { pointer: number; point: Vector2 } | null = null

  override ready(): void {
    this.processMode = 'always'
  }

  /** Centres the view on a point, or as near to it as the limits allow. */
  centerOn(point: Vector2): void {
    this.position = point
    this.position = this.viewCenter
  }

  override process(dt: number): void {
    const { input, timeScale } = this.tree
    const push = input.getVector('left', 'right', 'up', 'down')
    this.centerOn(this.position.add(push.mul((PAN_SPEED * dt) / timeScale).div(this.zoom)))
  }

  override unhandledInput(event: InputEvent): void {
    if (!('pointer' in event) || event.button !== 0) return
    const point = this.tree.viewport.screenToWorld(event)
    if (event.type === 'pointerDown') this.#grip = { pointer: event.pointer, point }
    if (event.pointer !== this.#grip?.pointer) return
    if (event.type === 'pointerMove') this.centerOn(this.position.add(this.#grip.point).sub(point))
    else if (event.type !== 'pointerDown') this.#grip = null
  }
}
