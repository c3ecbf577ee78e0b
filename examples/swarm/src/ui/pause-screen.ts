import type { InputEvent } from 'ironbark'
import { art } from '../assets.ts'
import { Overlay } from './overlay.ts'
import { GOLD } from './text.ts'

export class PauseScreen extends Overlay {
  constructor() {
    super(art.white)
    this.processMode = 'always'
    this.layer = 2
    this.visible = false
    this.backdrop.modulate = '#0a0718b0'
  }

  override ready() {
    this.addLine('Paused', -110, 72, GOLD)
    this.addPrompt('Press Esc, Start or tap to go on', 90)
  }

  override input(event: InputEvent) {
    const { input, paused } = this.tree
    const isTap = event.type === 'pointerDown' && event.button === 0
    if (event.type === 'pageHidden') this.setPaused(true)
    else if (input.isActionPress(event, 'pause')) this.setPaused(!paused)
    else if (paused && (isTap || input.isActionPress(event, 'confirm'))) {
      this.setPaused(false)
      // Or a tap on the pause button would go on to press it again.
      input.setHandled()
    }
  }

  override exitTree() {
    this.setPaused(false)
  }

  setPaused(paused: boolean) {
    this.tree.paused = this.visible = paused
    if (paused) this.tree.audio.pause('menu')
    else this.tree.audio.resume('menu')
  }
}
