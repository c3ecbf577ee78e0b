import { Node } from 'ironbark'
import {
  type AnchorPreset,
  Button,
  CheckBox,
  HBoxContainer,
  PanelContainer,
  TextLabel,
  VBoxContainer,
} from 'ironbark/ui'
import type { Battlefield } from '../world/battlefield.ts'
import { Minimap } from './minimap.ts'
import { Settings } from './settings.ts'
import { heading } from './theme.ts'

const MARGIN = 14
const TOGGLES = [
  ['damage', 'Damage numbers'],
  ['names', 'Names'],
  ['bars', 'Health bars'],
  ['skillsInFront', 'Skills in front'],
  ['actors', 'Characters'],
  ['shadows', 'Shadows'],
  ['skillsBehind', 'Skills behind'],
  ['ground', 'Ground'],
] as const

/** An autoload that fills the persistent layers once, so that the controls keep their state from map to map. */
export class Hud extends Node {
  readonly toggles = new Map<string, CheckBox>()
  readonly minimap = new Minimap()
  readonly settings = new Settings()
  readonly changeMap = new Button({ text: 'Change map' })
  readonly openSettings = new Button({ text: 'Settings' })
  readonly title = new TextLabel({ textAlign: 'center', themeOverrides: heading })
  readonly #tally = new TextLabel({ textAlign: 'center' })

  get #field(): Battlefield {
    return this.tree.currentScene as Battlefield
  }

  override ready(): void {
    const { layers } = this.tree
    layers.get('screen').processMode = 'always'
    layers.get('menu').add(this.settings)
    this.#listToggles(this.#panel('topLeft'))
    this.#panel('topRight').add(this.minimap)

    const banner = this.#panel('centerTop')
    banner.add(this.title)
    banner.add(this.#tally)

    const buttons = this.#panel('bottomRight').add(new HBoxContainer())
    buttons.add(this.changeMap).pressed.connect(() => this.#field.moveOn())
    buttons.add(this.openSettings).pressed.connect(() => this.settings.open())
  }

  override process(): void {
    const { armies, plan, camera } = this.#field
    const [crown, horde] = armies
    this.title.text = plan.title
    this.#tally.text = `Crown ${horde.losses}  :  ${crown.losses} Horde`
    camera.zoom = this.settings.zoom.value
  }

  #panel(place: AnchorPreset): VBoxContainer {
    return this.tree.layers.get('hud').add(new PanelContainer().setAnchorPreset(place, MARGIN)).add(new VBoxContainer())
  }

  #listToggles(column: VBoxContainer): void {
    column.add(new TextLabel({ text: 'Layers', themeOverrides: heading }))
    for (const [name, text] of TOGGLES) {
      const box = column.add(new CheckBox({ text, buttonPressed: true }))
      box.toggled.connect((on) => (this.tree.layers.get(name).visible = on))
      this.toggles.set(name, box)
    }
  }
}
