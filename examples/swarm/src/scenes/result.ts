import { HighScore } from '../../../shared/high-score.ts'
import { clock, DIM, GOLD } from '../ui/text.ts'
import { Arena } from './arena.ts'
import { Menu } from './menu.ts'

export interface Outcome {
  score: number
  isBest: boolean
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
    const { score, isBest, seconds, level } = this.outcome
    const { best, news } = this.tree.autoload(HighScore)
    this.overlay.addLine('The light went out', -210, 38)
    this.overlay.addLine(`${score}`, -115, 112, GOLD)
    this.overlay.addLine(isBest ? news : `Best ${best}`, 80, 32, GOLD)
    this.overlay.addLine(`You lasted ${clock(seconds)} and reached level ${level}.`, 128, 23, DIM)
    // A press that was meant for the arena must not dismiss the result.
    this.createTween()
      .wait(1.5)
      .call(() => this.invite('Press Space, Start or tap to fly again', 195))
  }

  confirm() {
    void this.tree.changeScene(Arena)
  }
}
