import { Camera2D, clamp, Parallax2D, Rect2, Scene, TileMapLayer, v, Vector2 } from 'ironbark'
import { Coin } from './actors/coin.ts'
import { Flag } from './actors/flag.ts'
import { Fox } from './actors/fox.ts'
import { art, map } from './assets.ts'
import { Hud } from './ui/hud.ts'

/** How far above the ground's top the camera may look, in pixels. */
const HEADROOM = 2000
/** How far the fox runs before the list of controls goes. */
const WARM_UP = 300

/** The rules of the game: collect coins, keep out of harm, and reach the flag. */
export class Trail extends Scene {
  static override assets = { art, map }
  readonly backdrop = [
    // It rises and falls with the mountains, which hide its lower edge on a screen of any height.
    new Parallax2D({ texture: art.sky, scrollScale: v(0, 0.8), scrollOffset: v(0, -256), repeat: 'x' }),
    new Parallax2D({ texture: art.clouds, scrollScale: 0.05, autoscroll: v(-6, 0), repeat: 'x' }),
    new Parallax2D({ texture: art.mountains, scrollScale: v(0.12, 0.8), scrollOffset: v(0, 150), repeat: 'x' }),
    new Parallax2D({ texture: art.forest, scrollScale: v(0.35, 0.9), scrollOffset: v(0, 230), repeat: 'x' }),
  ].map((parallax) => this.add(parallax))
  readonly level = this.add(map.value.instantiate())
  readonly ground = this.level.getNode('Ground', TileMapLayer)
  readonly water = this.level.getNode('Water', TileMapLayer)
  readonly actors = this.level.getNode('Actors')
  readonly fox = this.actors.getNode('Fox', Fox)
  readonly camera = this.add(new Camera2D({ followTarget: this.fox, smoothing: 0.15, deadZone: v(40, 90) }))
  readonly hud = this.add(new Hud())
  coins = 0
  mishaps = 0
  isWon = false
  #canRestart = false
  #coinCount = 0
  #start = Vector2.ZERO
  #bounds = new Rect2()

  override ready() {
    const { position, size } = this.ground.getUsedRect()
    const { tileSize } = this.ground.tileSet!
    const [corner, extent] = [position.mul(tileSize), size.mul(tileSize)]
    this.camera.limits = this.#bounds = new Rect2(corner.x, corner.y - HEADROOM, extent.x, extent.y + HEADROOM)
    this.#start = this.fox.position
    this.fox.wasHurt.connect(() => this.#sendBack())
    for (const node of this.actors.children) {
      if (node instanceof Flag) node.bodyEntered.once(() => this.run(() => this.#win()))
      if (!(node instanceof Coin)) continue
      this.#coinCount++
      node.collected.connect(() => this.#setCoins(this.coins + 1))
    }
    this.#setCoins(0)
  }

  override physicsProcess() {
    const { fox, ground, water } = this
    const x = clamp(fox.x, this.#bounds.x + 16, this.#bounds.right - 16)
    if (x !== fox.x) fox.x = x
    const cell = ground.localToMap(ground.toLocal(fox.globalPosition.add(v(0, -16))))
    if ((ground.getCell(cell) ?? water.getCell(cell))?.data.hurts) this.#sendBack()
    if (!this.isWon && fox.x > this.#start.x + WARM_UP) this.hud.say('')
    if (this.#canRestart && this.tree.input.isActionJustPressed('jump')) void this.tree.changeScene(Trail)
  }

  #setCoins(coins: number) {
    this.coins = coins
    this.hud.score.text = `${coins} / ${this.#coinCount}`
  }

  #sendBack() {
    this.mishaps++
    this.fox.position = this.#start
    this.fox.velocity = Vector2.ZERO
    this.fox.resetInterpolation()
    this.fox.alpha = 0
    this.fox.createTween().to(this.fox, { alpha: 1 }, 0.5)
  }

  async #win() {
    this.isWon = true
    this.fox.isControlled = false
    this.hud.say('You made it!')
    // A jump that was meant for the level must not dismiss the news.
    await this.wait(1.5)
    this.hud.say('You made it!', 'Jump to play again')
    this.#canRestart = true
  }
}
