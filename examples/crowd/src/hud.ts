import {
  type ActionName,
  CanvasLayer,
  ColorRect,
  type InputEvent,
  Label,
  MOUSE,
  Node2D,
  TouchButton,
  TouchStick,
  v,
} from 'ironbark'

const HELP = `Walk: arrows or stick. Attack: Space or the A button. Zoom: wheel, Q and E, or the cross. \
On a phone, touch the screen. Guards glow while they are live.`
const PADDING = 8

/** A strip of help along the top, and controls that appear at the first touch. */
export class Hud extends CanvasLayer {
  readonly strip = this.add(new ColorRect({ color: '#14231ad9' }))
  readonly help = this.add(
    new Label({ text: HELP, textAlign: 'center', pivot: v(0.5, 0), fontSize: 15, color: '#fdeccb' }),
  )
  readonly touchControls = this.add(new Node2D({ visible: false }))
  readonly stick = this.touchControls.add(new TouchStick({ actions: ['left', 'right', 'up', 'down'], radius: 60 }))
  readonly attack = this.#addButton('attack', 'Attack', 44)
  readonly zoomIn = this.#addButton('zoomIn', '+', 26)
  readonly zoomOut = this.#addButton('zoomOut', '−', 26)

  override ready(): void {
    this.#fit()
    this.tree.viewport.resized.connect(() => this.#fit())
  }

  override input(event: InputEvent): void {
    if (event.type === 'pointerDown' && event.pointer !== MOUSE) this.touchControls.visible = true
  }

  #addButton(action: ActionName, text: string, radius: number): TouchButton {
    const button = this.touchControls.add(new TouchButton({ action, radius }))
    button.add(
      new Label({ text, pivot: v(0.5, 0.5), fontSize: 22, fontWeight: 700, outlineWidth: 3, outlineColor: '#14231a' }),
    )
    return button
  }

  #fit(): void {
    const { size, safeRect } = this.tree.viewport
    const { x, y, right, bottom, center, width } = safeRect
    this.help.wrapWidth = width * 0.95
    this.help.position = v(center.x, y + PADDING)
    this.strip.size = v(size.x, this.help.y + this.help.textSize.y + PADDING)
    this.stick.position = v(x + 85, bottom - 85)
    this.attack.position = v(right - 70, bottom - 70)
    this.zoomOut.position = v(right - 50, bottom - 160)
    this.zoomIn.position = v(right - 50, bottom - 222)
  }
}
