import { Scene, Sprite2D, tex, v } from 'ironbark'

class Hero extends Sprite2D {
  framesLived = 0

  override process(): void {
    this.framesLived++
    if (this.tree.input.isKeyDown('KeyA')) this.x = 100
  }
}

export class Level extends Scene {
  static override assets = { hero: tex('hero.png') }
  hero!: Hero

  override ready(): void {
    this.hero = this.add(new Hero({ texture: Level.assets.hero, position: v(300, 200) }))
  }
}
