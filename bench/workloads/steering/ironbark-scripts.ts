import { lerpAngle, type Node2D, Sprite2D, v, Vector2 } from 'ironbark'
import { AGILITY, SPEED } from './scene.ts'

/** Twelve ways to go after a hero, each with its own source and fields. `phaser-scripts.ts` does the same sums. */
export function twelveScripts(hero: Node2D): (typeof Sprite2D)[] {
  class Chaser extends Sprite2D {
    velocity = Vector2.ZERO
    override process(dt: number): void {
      const wanted = this.globalPosition.directionTo(hero.globalPosition).mul(SPEED)
      this.velocity = this.velocity.lerp(wanted, AGILITY * dt)
      this.position = this.position.add(this.velocity.mul(dt))
      this.rotation = this.velocity.angle()
    }
  }

  class Zombie extends Sprite2D {
    pace = 40
    override process(dt: number): void {
      this.globalPosition = this.globalPosition.moveToward(hero.globalPosition, this.pace * dt)
    }
  }

  class Turret extends Sprite2D {
    override process(): void {
      this.lookAt(hero.globalPosition)
    }
  }

  class Missile extends Sprite2D {
    turnRate = 1.5
    override process(dt: number): void {
      this.rotation = lerpAngle(
        this.rotation,
        this.globalPosition.angleToPoint(hero.globalPosition),
        this.turnRate * dt,
      )
      this.position = this.position.add(Vector2.RIGHT.rotated(this.rotation).mul(SPEED * 2 * dt))
    }
  }

  class Orbiter extends Sprite2D {
    swirl = 90
    override process(dt: number): void {
      const around = this.globalPosition.directionTo(hero.globalPosition).orthogonal()
      this.position = this.position.add(around.mul(this.swirl * dt))
      this.rotation = around.angle()
    }
  }

  class Archer extends Sprite2D {
    range = 600
    override process(dt: number): void {
      const offset = hero.globalPosition.sub(this.globalPosition)
      const pace = offset.length() > this.range ? SPEED : -SPEED
      this.position = this.position.add(offset.normalized().mul(pace * dt))
    }
  }

  class Bat extends Sprite2D {
    thrust = 200
    velocity = Vector2.ZERO
    override process(dt: number): void {
      const push = this.globalPosition.directionTo(hero.globalPosition).mul(this.thrust * dt)
      this.velocity = this.velocity.add(push).limitLength(SPEED)
      this.position = this.position.add(this.velocity.mul(dt))
    }
  }

  class Flanker extends Sprite2D {
    slant = 0.6
    override process(dt: number): void {
      const heading = this.globalPosition.directionTo(hero.globalPosition).rotated(this.slant)
      this.position = this.position.add(heading.mul(SPEED * dt))
      this.globalRotation = heading.angle()
    }
  }

  class Tank extends Sprite2D {
    traverse = 0.8
    override process(dt: number): void {
      this.rotation += Math.sign(this.toLocal(hero.globalPosition).y) * this.traverse * dt
      this.globalPosition = this.toGlobal(v(SPEED * dt, 0))
    }
  }

  class Pet extends Sprite2D {
    place = v(-40, 20)
    override process(dt: number): void {
      this.globalPosition = this.globalPosition.lerp(hero.toGlobal(this.place), 0.1 * dt)
    }
  }

  class Coin extends Sprite2D {
    reach = 1200
    override process(dt: number): void {
      if (this.globalPosition.distanceTo(hero.globalPosition) > this.reach) return
      this.position = this.position.add(this.globalPosition.directionTo(hero.globalPosition).mul(SPEED * dt))
    }
  }

  class Ghost extends Sprite2D {
    gaze = Vector2.RIGHT
    override process(dt: number): void {
      const away = hero.globalPosition.directionTo(this.globalPosition)
      if (away.dot(this.gaze) < 0.5) this.position = this.position.sub(away.mul(SPEED * dt))
      this.rotation = away.neg().angle()
    }
  }

  return [Chaser, Zombie, Turret, Missile, Orbiter, Archer, Bat, Flanker, Tank, Pet, Coin, Ghost]
}
