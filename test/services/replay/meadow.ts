// A small game whose state depends on all that a recording holds.
import {
  type Game,
  json,
  type InputEvent,
  Label,
  CanvasLayer,
  Node,
  Node2D,
  Scene,
  Sprite2D,
  tex,
  Timer,
} from 'ironbark'

/** What happened, and in which frame. */
class Diary extends Node {
  lines: string[] = []

  note(...facts) {
    this.lines.push([this.tree.frameCount, ...facts].join(' '))
  }

  override ready() {
    const { viewport, storage } = this.tree
    const noteScreen = () => this.note('screen', viewport.size, viewport.safeRect.y, viewport.pixelRatio)
    noteScreen()
    viewport.resized.connect(noteScreen)
    this.note('visits', storage.get('visits', 0), storage.isDurable)
    storage.set('visits', storage.get('visits', 0) + 1)
  }

  override input(event: InputEvent) {
    this.note(JSON.stringify(Object.entries(event).sort(([a], [b]) => (a < b ? -1 : 1))))
  }
}

class Meadow extends Scene {
  static override assets = { coin: tex('coin.svg'), rules: json<{ speed: number }>('rules.json') }
  hero = this.add(new Node2D())
  marker = this.add(new CanvasLayer()).add(new Label({ text: 'Wide words' }))

  override async ready() {
    const { rng, assets } = this.tree
    const diary = this.tree.autoload(Diary)
    this.marker.x = this.marker.textSize.x
    this.add(new Timer({ waitTime: 0.07, autostart: true })).timeout.connect(() => this.run(() => this.dropCoin()))
    for (const name of ['first', 'second']) {
      this.run(async () => diary.note(name, rng.pick(await this.wait(assets.load(json<number[]>('bonus.json'))))))
    }
    for (;;) {
      await this.wait(this.tree.createTimer(rng.range(0.05, 0.15)))
      diary.note('hero', this.hero.position, this.hero.rotation)
    }
  }

  async dropCoin() {
    const { rng, viewport } = this.tree
    const coin = this.add(new Sprite2D({ texture: Meadow.assets.coin, position: viewport.size.mul(rng.float()) }))
    await coin.wait(coin.createTween({ ease: 'elasticOut' }).to(coin, { position: this.hero.position }, 0.2))
    await coin.wait(0.05)
    coin.queueFree()
  }

  override physicsProcess(dt: number) {
    if (this.tree.input.isKeyDown('KeyD')) this.hero.x += Meadow.assets.rules.value.speed * dt
  }

  override process(dt: number) {
    this.hero.y += dt
    this.hero.lookAt(this.tree.input.pointerPosition)
  }
}

class Gate extends Scene {
  static override assets = { rules: json('rules.json') }

  override ready() {
    this.tree.createTimer(0.05).timeout.connect(() => this.tree.changeScene(Meadow))
  }
}

export const meadow = (assetRoot: string | URL) =>
  ({ id: 'meadow', main: Gate, autoloads: [Diary], assetRoot, viewport: { scaleMode: 'expand' } }) as const

export const stateOf = ({ tree }: Game) => ({
  diary: [...tree.autoload(Diary).lines],
  places: tree.currentScene!.children.flatMap((node) => (node instanceof Node2D ? [node.x, node.y] : [])),
  rng: tree.rng.state,
  clocks: [tree.time, tree.frameCount, tree.physicsStepCount],
})
