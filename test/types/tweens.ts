import { Color, Node2D, Signal, Sprite2D, Timer, v, type Vector2 } from 'ironbark'

declare const sprite: Sprite2D
const tween = sprite.createTween({ ease: 'quadOut' })

tween.to(sprite, { x: 1, position: v(1, 2), scale: { x: 2, y: 2 }, modulate: '#f00', selfModulate: Color.BLACK }, 1)
tween.to({ volume: 1 }, { volume: 0 }, 1, { from: { volume: 0.5 }, relative: true })
tween.method((point) => point.length(), v(0, 0), v(1, 1), 1)
tween.method((value) => value.toFixed(), 0, 1, 1)

// @ts-expect-error No such property.
tween.to(sprite, { left: 1 }, 1)
// @ts-expect-error A boolean has no values in between.
tween.to(sprite, { visible: false }, 1)
// @ts-expect-error A vector is needed.
tween.to(sprite, { position: 1 }, 1)
// @ts-expect-error A number is needed.
tween.to(sprite, { x: '#f00' }, 1)
// @ts-expect-error It is read-only.
tween.to(sprite, { globalScale: v(1, 1) }, 1)
// @ts-expect-error Start values are typed too.
tween.to(sprite, { x: 1 }, 1, { from: { x: v(0, 0) } })
// @ts-expect-error No such easing.
tween.to(sprite, { x: 1 }, 1, { ease: 'quad' })
// @ts-expect-error The two ends differ in kind.
tween.method(() => {}, 0, v(1, 1), 1)

export class Door extends Node2D {
  readonly knocked = new Signal<[times: number, at: Vector2]>()
  openness = 0
  private label = ''

  override async ready(): Promise<void> {
    await this.wait(this.createTween().to(this, { openness: 1, x: 5, modulate: 0xff0000 }, 1))
    // @ts-expect-error `this` is checked like any other target.
    this.createTween().to(this, { openess: 1 }, 1)

    const [times, at] = await this.wait(this.knocked)
    this.label = times.toFixed() + at.x + (await this.wait(Promise.resolve(this.label))).trim()
    await this.wait(new Timer())
    await this.wait(this.tree.createTimer(1))
    // @ts-expect-error Seconds are a number.
    await this.wait('1')
  }
}
