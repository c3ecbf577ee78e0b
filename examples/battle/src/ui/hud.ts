import { Node } from 'ironbark'
import { Button, CheckBox, HBoxContainer, PanelContainer, TextLabel, VBoxContainer } from 'ironbark/ui'
import type { Battlefield } from '../world/battlefield.ts'
import { Minimap } from './minimap.ts'
import { Settings } from './settings.ts'
import { heading } from './theme.ts'

const MARGIN = 14
const HELP = 'Look around: drag, WASD or the right stick\nZoom and pause: Settings, Esc or Start'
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
  readonly showLayers = new Button({ text: 'Layers', toggleMode: true, buttonPressed: true })
  readonly changeMap = new Button({ text: 'Change map' })
  readonly openSettings = new Button({ text: 'Settings' })
  readonly title = new TextLabel({ textAlign: 'center', themeOverrides: heading })
  readonly tally = new TextLabel({ textAlign: 'center' })

  get #field(): Battlefield {
    return this.tree.currentScene as Battlefield
  }

  override ready(): void {
    const { layers, viewport, sceneChanged } = this.tree
    const hud = layers.get('hud')
    this.processMode = layers.get('screen').processMode = 'always'
    layers.get('menu').add(this.settings)
    // A map arrives after `process`, and must not be drawn under the last one's name.
    sceneChanged.connect(() => this.process())

    const banner = hud.add(new PanelContainer().setAnchorPreset('centerTop', MARGIN)).add(new VBoxContainer())
    for (const line of [this.title, this.tally]) banner.add(line)
    banner.add(new TextLabel({ text: HELP, textAlign: 'center', themeOverrides: { fontSize: 13 } }))

    const list = hud.add(new PanelContainer().setAnchorPreset('centerLeft', MARGIN))
    this.#listToggles(list.add(new VBoxContainer()))
    this.showLayers.toggled.connect((on) => (list.visible = on))
    // On a phone the list would hide the battle.
    this.showLayers.buttonPressed = viewport.size.x > 1000

    const corner = hud.add(new VBoxContainer().setAnchorPreset('bottomRight', MARGIN))
    corner.add(new PanelContainer({ alignX: 'end' })).add(this.minimap)
    const buttons = corner.add(new HBoxContainer())
    buttons.add(this.showLayers)
    buttons.add(this.changeMap).pressed.connect(() => this.#field.moveOn())
    buttons.add(this.openSettings).pressed.connect(() => this.settings.open())
    // This puts the buttons in a gamepad's reach, and the focus comes back here when the settings close.
    this.openSettings.grabFocus()
  }

  override process(): void {
    const { armies, plan, camera } = this.#field
    const [crown, horde] = armies
    this.title.text = plan.title
    this.tally.text = `Crown ${horde.losses}  :  ${crown.losses} Horde`
    camera.zoom = this.settings.zoom.value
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
