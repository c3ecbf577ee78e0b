import { type Body, bouncing, type Class, launchable, type Mover } from '../../stages/movers.ts'
import { VIEW } from '../../stages/view.ts'

const { width, height } = VIEW

const wrap = (value: number, size: number): number => (value < 0 ? value + size : value > size ? value - size : value)

/**
 * Twelve subclasses of `Base`, each with its own source and fields, as a game's enemies have. Classes stamped from one
 * factory would share their inline caches, and so measure something that no game does.
 */
export function twelveScripts(Base: Class<Body>): Class<Mover>[] {
  const Actor = launchable(Base)

  class Drifter extends Actor {
    process(dt: number): void {
      this.x = wrap(this.x + this.vx * dt, width)
      this.y = wrap(this.y + this.vy * dt, height)
    }
  }

  class Patroller extends Actor {
    walked = 0
    process(dt: number): void {
      this.walked += Math.abs(this.vx) * dt
      if (this.walked > 90) {
        this.walked = 0
        this.vx = -this.vx
      }
      this.x = wrap(this.x + this.vx * dt, width)
    }
  }

  class Raindrop extends Actor {
    wind = 14
    process(dt: number): void {
      this.x = wrap(this.x + this.wind * dt, width)
      this.y = wrap(this.y + (300 + this.vy) * dt, height)
    }
  }

  class Ball extends Actor {
    gravity = 400
    process(dt: number): void {
      const y = this.y + this.vy * dt
      if (y > height || y < 0) {
        this.vy = -this.vy
      } else {
        this.vy += this.gravity * dt
        this.y = y
      }
      this.x = wrap(this.x + this.vx * dt, width)
    }
  }

  class Saw extends Actor {
    spin = 6
    process(dt: number): void {
      this.rotation += this.spin * dt
      this.x = wrap(this.x + this.vx * dt, width)
    }
  }

  class Circler extends Actor {
    turnRate = 1.5
    process(dt: number): void {
      this.vx -= this.vy * this.turnRate * dt
      this.vy += this.vx * this.turnRate * dt
      this.x = wrap(this.x + this.vx * dt, width)
      this.y = wrap(this.y + this.vy * dt, height)
    }
  }

  class Chaser extends Actor {
    goalX = width / 2
    goalY = height / 2
    process(dt: number): void {
      const dx = this.goalX - this.x
      const dy = this.goalY - this.y
      const distance = Math.sqrt(dx * dx + dy * dy)
      if (distance < 20) {
        this.goalX = (this.goalX + 500 + this.vx) % width
        this.goalY = (this.goalY + 300 + this.vy) % height
        return
      }
      this.x += (dx / distance) * 80 * dt
      this.y += (dy / distance) * 80 * dt
    }
  }

  class Zigzagger extends Actor {
    untilTurn = 0.2
    process(dt: number): void {
      this.untilTurn -= dt
      if (this.untilTurn < 0) {
        this.untilTurn = 0.3 + Math.abs(this.vx) / 200
        this.vy = -this.vy
      }
      this.x = wrap(this.x + this.vx * dt, width)
      this.y = wrap(this.y + this.vy * dt, height)
    }
  }

  class Dasher extends Actor {
    boost = 4
    drag = 2
    process(dt: number): void {
      this.boost = this.boost < 0.5 ? 4 : this.boost * (1 - this.drag * dt)
      this.x = wrap(this.x + this.vx * this.boost * dt, width)
      this.y = wrap(this.y + this.vy * this.boost * dt, height)
    }
  }

  class Floater extends Actor {
    stretch = 12
    stiffness = 9
    process(dt: number): void {
      this.vy -= this.stretch * this.stiffness * dt
      this.stretch += this.vy * dt
      this.y = wrap(this.y + this.vy * dt, height)
    }
  }

  class Leaf extends Actor {
    sway = 0
    swaysRight = true
    process(dt: number): void {
      this.sway += this.swaysRight ? dt : -dt
      if (Math.abs(this.sway) > 0.6) this.swaysRight = this.sway < 0
      this.rotation = this.sway
      this.x = wrap(this.x + this.sway * this.vx * dt, width)
      this.y = wrap(this.y + 30 * dt, height)
    }
  }

  return [bouncing(Base), Drifter, Patroller, Raindrop, Ball, Saw, Circler, Chaser, Zigzagger, Dasher, Floater, Leaf]
}
