import { AnimatedSprite2D, moveToward, Signal, v } from 'ironbark'
import { CharacterBody2D, CollisionShape2D, RectangleShape2D, RigidBody2D } from 'ironbark/physics'
import { art } from '../assets.ts'
import { FOX } from './layers.ts'

const RUN_SPEED = 220
const ACCELERATION = 1800
const JUMP_SPEED = 570
const PUSH_SPEED = 110
/** Seconds by which a jump may come after leaving a ledge, or be pressed before landing. */
const JUMP_GRACE = 0.1

/** The player. */
export class Fox extends CharacterBody2D {
  readonly wasHurt = new Signal(this)
  readonly sprite = this.add(new AnimatedSprite2D({ spriteFrames: art.fox, pivot: v(0.5, 1), autoplay: 'idle' }))
  isControlled = true
  #sinceFloor = Infinity
  #sincePress = Infinity

  constructor() {
    super({ collisionLayer: FOX })
    this.add(new CollisionShape2D({ shape: new RectangleShape2D({ size: v(18, 38) }), y: -19 }))
  }

  override physicsProcess(dt: number) {
    const { input, physics } = this.tree
    const direction = this.isControlled ? input.getAxis('left', 'right') : 0
    this.#sinceFloor = this.isOnFloor ? 0 : this.#sinceFloor + dt
    this.#sincePress = this.isControlled && input.isActionJustPressed('jump') ? 0 : this.#sincePress + dt

    // Letting go of the button cuts a jump short.
    const weight = this.velocity.y < 0 && !input.isActionPressed('jump') ? 2.2 : 1
    const run = moveToward(this.velocity.x, direction * RUN_SPEED, ACCELERATION * dt)
    this.velocity = v(run, this.velocity.y + physics.gravity.y * weight * dt)
    if (this.#sinceFloor < JUMP_GRACE && this.#sincePress < JUMP_GRACE) this.leap()
    if (input.getActionStrength('down') > 0.7) this.dropThroughFloor()
    this.moveAndSlide()
    this.#pushCrates(direction)

    if (direction !== 0) this.sprite.flipH = direction < 0
    this.sprite.play(!this.isOnFloor ? 'jump' : direction === 0 ? 'idle' : 'run')
  }

  leap() {
    this.velocity = v(this.velocity.x, -JUMP_SPEED)
    this.#sinceFloor = this.#sincePress = Infinity
  }

  #pushCrates(direction: number) {
    for (const { collider, normal } of this.slideCollisions) {
      if (!(collider instanceof RigidBody2D) || normal.x * direction > -0.5) continue
      collider.linearVelocity = v(direction * PUSH_SPEED, collider.linearVelocity.y)
    }
  }
}
