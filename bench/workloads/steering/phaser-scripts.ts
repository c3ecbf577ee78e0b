import Phaser from 'phaser'
import { AGILITY, SPEED } from './scene.ts'

const { Image } = Phaser.GameObjects
const { Vector2, Angle } = Phaser.Math
/** Reused by every script, so that none allocates. */
const sum = new Vector2()

/** The scripts of `ironbark-scripts.ts`. No image has a parent, so its `x` and `y` are global. */
export function twelveScripts(hero: Phaser.GameObjects.Image) {
  class Chaser extends Image {
    velocity = new Vector2()
    process(dt: number): void {
      const { velocity } = this
      velocity.lerp(
        sum
          .set(hero.x - this.x, hero.y - this.y)
          .normalize()
          .scale(SPEED),
        AGILITY * dt,
      )
      this.x += velocity.x * dt
      this.y += velocity.y * dt
      this.rotation = Math.atan2(velocity.y, velocity.x)
    }
  }

  class Zombie extends Image {
    pace = 40
    process(dt: number): void {
      sum.set(hero.x - this.x, hero.y - this.y).limit(this.pace * dt)
      this.x += sum.x
      this.y += sum.y
    }
  }

  class Turret extends Image {
    process(): void {
      this.rotation = Math.atan2(hero.y - this.y, hero.x - this.x)
    }
  }

  class Missile extends Image {
    turnRate = 1.5
    process(dt: number): void {
      const turn = Angle.Wrap(Math.atan2(hero.y - this.y, hero.x - this.x) - this.rotation)
      this.rotation += turn * this.turnRate * dt
      sum.setToPolar(this.rotation, SPEED * 2 * dt)
      this.x += sum.x
      this.y += sum.y
    }
  }

  class Orbiter extends Image {
    swirl = 90
    process(dt: number): void {
      sum.set(hero.y - this.y, this.x - hero.x).setLength(this.swirl * dt)
      this.x += sum.x
      this.y += sum.y
      this.rotation = Math.atan2(sum.y, sum.x)
    }
  }

  class Archer extends Image {
    range = 600
    process(dt: number): void {
      sum.set(hero.x - this.x, hero.y - this.y)
      sum.setLength((sum.length() > this.range ? SPEED : -SPEED) * dt)
      this.x += sum.x
      this.y += sum.y
    }
  }

  class Bat extends Image {
    thrust = 200
    velocity = new Vector2()
    process(dt: number): void {
      const { velocity } = this
      velocity.add(sum.set(hero.x - this.x, hero.y - this.y).setLength(this.thrust * dt)).limit(SPEED)
      this.x += velocity.x * dt
      this.y += velocity.y * dt
    }
  }

  class Flanker extends Image {
    slant = 0.6
    process(dt: number): void {
      sum
        .set(hero.x - this.x, hero.y - this.y)
        .setLength(SPEED * dt)
        .rotate(this.slant)
      this.x += sum.x
      this.y += sum.y
      this.rotation = Math.atan2(sum.y, sum.x)
    }
  }

  class Tank extends Image {
    traverse = 0.8
    process(dt: number): void {
      const side = sum.set(hero.x - this.x, hero.y - this.y).rotate(-this.rotation).y
      this.rotation += Math.sign(side) * this.traverse * dt
      sum.setToPolar(this.rotation, SPEED * dt)
      this.x += sum.x
      this.y += sum.y
    }
  }

  class Pet extends Image {
    place = new Vector2(-40, 20)
    process(dt: number): void {
      sum.copy(this.place).rotate(hero.rotation)
      this.x += (hero.x + sum.x - this.x) * 0.1 * dt
      this.y += (hero.y + sum.y - this.y) * 0.1 * dt
    }
  }

  class Coin extends Image {
    reach = 1200
    process(dt: number): void {
      if (sum.set(hero.x - this.x, hero.y - this.y).length() > this.reach) return
      sum.setLength(SPEED * dt)
      this.x += sum.x
      this.y += sum.y
    }
  }

  class Ghost extends Image {
    gaze = new Vector2(1, 0)
    process(dt: number): void {
      if (
        sum
          .set(this.x - hero.x, this.y - hero.y)
          .normalize()
          .dot(this.gaze) < 0.5
      ) {
        this.x -= sum.x * SPEED * dt
        this.y -= sum.y * SPEED * dt
      }
      this.rotation = Math.atan2(-sum.y, -sum.x)
    }
  }

  return [Chaser, Zombie, Turret, Missile, Orbiter, Archer, Bat, Flanker, Tank, Pet, Coin, Ghost]
}
