import type { InputEvent } from 'ironbark'
import {
  Button,
  CenterContainer,
  CheckBox,
  flatBox,
  GridContainer,
  Panel,
  PanelContainer,
  Slider,
  TextLabel,
  VBoxContainer,
} from 'ironbark/ui'
import { heading } from './theme.ts'

/** A dialog over a shade that keeps pointers from whatever is behind it. */
export class Settings extends Panel {
  readonly zoom = new Slider({ minValue: 0.6, maxValue: 2, step: 0.05, value: 1.3 })
  readonly speed = new Slider({ minValue: 0.25, maxValue: 3, step: 0.25, value: 1 })
  readonly shadows = new Slider({ maxValue: 1, step: 0.05, value: 1 })
  readonly pause = new CheckBox({ text: 'Pause the battle' })
  readonly close = new Button({ text: 'Close' })

  constructor() {
    super({
      anchorPreset: 'fullRect',
      useSafeArea: false,
      visible: false,
      trapsFocus: true,
      themeOverrides: { panel: flatBox({ color: '#070a12a0' }) },
    })
    const column = this.add(new CenterContainer({ anchorPreset: 'fullRect' }))
      .add(new PanelContainer({ minSize: { x: 340, y: 0 }, theme: { separationY: 16 } }))
      .add(new VBoxContainer())
    column.add(new TextLabel({ text: 'Settings', themeOverrides: heading }))
    const grid = column.add(new GridContainer({ columns: 2 }))
    for (const [text, slider] of Object.entries({ Zoom: this.zoom, Speed: this.speed, Shadows: this.shadows })) {
      grid.add(new TextLabel({ text }))
      grid.add(slider).expandX = true
    }
    column.add(this.pause)
    column.add(this.close)
  }

  override ready(): void {
    const { tree } = this
    this.speed.valueChanged.connect((scale) => (tree.timeScale = scale))
    this.shadows.valueChanged.connect((alpha) => (tree.layers.get('shadows').alpha = alpha))
    this.pause.toggled.connect((on) => (tree.paused = on))
    this.close.pressed.connect(() => (this.visible = false))
  }

  open(): void {
    this.visible = true
    this.close.grabFocus()
  }

  override unhandledInput(event: InputEvent): void {
    const { input } = this.tree
    const toggles = input.isActionPress(event, 'settings')
    if (this.visible && (toggles || input.isActionPress(event, 'back'))) this.visible = false
    else if (toggles) this.open()
  }
}
