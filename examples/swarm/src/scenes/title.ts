import { sound } from '../assets.ts'
import { DIM, GOLD } from '../ui/text.ts'
import { Arena } from './arena.ts'
import { Menu } from './menu.ts'

export class Title extends Menu {
  override ready() {
    const best = this.tree.storage.get('best', 0)
    this.overlay.addLine('SWARM', -150, 124, GOLD)
    this.overlay.addLine('One firefly. Twenty thousand bugs.', -62, 24)
    this.overlay.addPrompt('Press Space or tap to play', 88)
    this.overlay.addLine('Move with WASD, the arrows or a gamepad.\nGather dew to grow. Esc pauses.', 160, 19, DIM)
    if (best > 0) this.overlay.addLine(`Best ${best}`, 232, 24, GOLD)
    this.tree.audio.playMusic(sound.theme, { fade: 1 })
  }

  confirm() {
    void this.tree.changeScene(Arena)
  }
}
