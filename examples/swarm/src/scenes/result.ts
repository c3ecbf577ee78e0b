import { clock, DIM, GOLD } from '../ui/text.ts'
import { Arena } from './arena.ts'
import { Menu } from './menu.ts'

export interface Outcome {
  score: number
  seconds: number
  level: number
}

export class Result extends Menu {
  readonly outcome: Outcome

  constructor(outcome: Outcome) {
    super()
    this.outcome = outcome
  }

  override ready() {
    const { score, seconds, level } = this.outcome
    const best = this.tree.storage.get('best', 0)
    if (score > best) this.tree.storage.set('best', score)
    this.overlay.addLine('The light went out', -210, 38)
    this.overlay.addLine(`${score}`, -115, 112, GOLD)
    this.overlay.addLine(score > best ? 'A new best!' : `Best ${best}`, 80, 32, GOLD)
    this.overlay.addLine(`You lasted ${clock(seconds)} and reached level ${level}.`, 128, 20, DIM)
    this.overlay.addPrompt('Press Space or tap to fly again', 195)
  }

  confirm() {
    void this.tree.changeScene(Arena)
  }
}
