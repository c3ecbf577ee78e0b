// Added to the starter: all that a strict policy, a sub-path or a trimmed PixiJS might break.
import { Autoloads, Label, type Module, Node2D, v, webFont } from 'ironbark'
import { FilterGroup, PixiHost } from 'ironbark/browser'
import { CircleShape2D, CollisionShape2D, RigidBody2D } from 'ironbark/physics'
import { ColorMatrixFilter, Graphics, Sprite, Texture } from 'pixi.js'

/** A green square from (300, 100) to (340, 140), whose right half is masked off. */
function maskedSprite(): Sprite {
  const canvas = Object.assign(document.createElement('canvas'), { width: 40, height: 40 })
  const context = canvas.getContext('2d')!
  context.fillStyle = '#00ff00'
  context.fillRect(0, 0, 40, 40)
  const sprite = new Sprite({ texture: Texture.from(canvas), x: 300, y: 100 })
  sprite.mask = sprite.addChild(new Graphics().rect(0, 0, 20, 40).fill())
  return sprite
}

class Extras extends Node2D {
  static assets = { font: webFont('mono.ttf') }
  readonly ball = this.add(new RigidBody2D())
  readonly label = this.add(new Label({ position: v(500, 20), font: Extras.assets.font }))

  override ready() {
    this.ball.add(new CollisionShape2D({ shape: new CircleShape2D({ radius: 8 }) }))
    const negative = new ColorMatrixFilter()
    negative.negative(false)
    const group = this.add(new FilterGroup({ filters: [negative], zIndex: 2 }))
    group.add(new PixiHost({ content: maskedSprite() }))
    Object.assign(globalThis, { extras: this })
  }
}

export default {
  name: 'extras',
  start: { scene: (context) => context.register(Autoloads, 'extras', Extras) },
} satisfies Module
