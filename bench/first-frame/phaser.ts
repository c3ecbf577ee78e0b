import Phaser from 'phaser'
import { HEIGHT, SPEED, WIDTH } from './rules.ts'

class Level extends Phaser.Scene {
  #hero!: Phaser.GameObjects.Image
  #right!: Phaser.Input.Keyboard.Key

  preload(): void {
    this.load.image('hero', 'hero.png')
  }

  create(): void {
    this.#hero = this.add.image(WIDTH / 2, HEIGHT / 2, 'hero')
    this.#right = this.input.keyboard!.addKey('RIGHT')
  }

  override update(_time: number, milliseconds: number): void {
    if (this.#right.isDown) this.#hero.x += (SPEED * milliseconds) / 1000
  }
}

// What the game does not use is switched off, so that Phaser opens no audio context and no multisampled buffer.
new Phaser.Game({
  type: Phaser.WEBGL,
  width: WIDTH,
  height: HEIGHT,
  banner: false,
  audio: { noAudio: true },
  render: { antialiasGL: false },
  scene: Level,
})
