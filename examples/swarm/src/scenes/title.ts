import { HighScore } from '../../../shared/high-score.ts'
import { sound } from '../assets.ts'
import { DIM, GOLD } from '../ui/text.ts'
import { Arena } from './arena.ts'
import { Menu } from './menu.ts'

export class Title extends Menu {
  override ready() {
    const { best } = this.tree.autoload(HighScore)
    this.overlay.addLine('SWARM', -150, 124, GOLD)
    this.overlay.addLine('One firefly. Twenty thousand bugs.', -62, 24)
    this.invite('Press Space, Start or tap to play', 88)
    this.overlay.addLine(
      'Move with a drag, WASD, arrows or a stick.\nGather dew to grow. Esc or Start pauses.',
      160,
      23,
      DIM,
    )
    this.overlay.addLine(best > 0 ? `Best ${best}` : '', 232, 24, GOLD)
    this.tree.audio.playMusic(sound.theme, { fade: 1 })
  }

  confirm() {
    void this.tree.changeScene(Arena)
  }
}
