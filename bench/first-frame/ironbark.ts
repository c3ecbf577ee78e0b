import { Scene, Sprite2D, tex } from 'ironbark'
import { startGame } from 'ironbark/browser'
import { HEIGHT, SPEED, WIDTH } from './rules.ts'

class Hero extends Sprite2D {
  override process(dt: number): void {
    if (this.tree.input.isKeyDown('ArrowRight')) this.x += SPEED * dt
  }
}

class Level extends Scene {
  static override assets = { hero: tex('hero.png') }

  override ready(): void {
    this.add(new Hero({ texture: Level.assets.hero, x: WIDTH / 2, y: HEIGHT / 2 }))
  }
}

await startGame({ main: Level, viewport: { width: WIDTH, height: HEIGHT } })
