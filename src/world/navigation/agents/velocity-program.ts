/** In pixels a second. */
const ROUNDING = 1e-7
const HALVINGS = 6

/** Finds the velocity nearest to a wanted one that meets a set of limits, by incremental linear programming. */
export class VelocityProgram {
  wantedX = 0
  wantedY = 0
  maxSpeed = 0
  /** The answer. */
  x = 0
  y = 0
  /** Four numbers for each: a unit normal, the least speed along it, and 1 if it may give or else 0. */
  readonly #limits: number[] = []
  #end = 0
  /** How far the limits that may give do. */
  #slack = 0

  get isEmpty(): boolean {
    return this.#end === 0
  }

  clear(): void {
    this.#end = 0
  }

  /** Asks for a speed of at least `least` along a unit normal. One that may not give must allow standing still. */
  add(normalX: number, normalY: number, least: number, mayGive: boolean): void {
    const limits = this.#limits
    limits[this.#end++] = normalX
    limits[this.#end++] = normalY
    limits[this.#end++] = least
    limits[this.#end++] = mayGive ? 1 : 0
  }

  /** If the limits leave no velocity, those that may give all do, by as little as will serve. */
  solve(): void {
    this.#slack = 0
    if (this.#attempt()) return
    let tooLittle = 0
    let enough = 0
    for (let i = 0; i < this.#end; i += 4) enough = Math.max(enough, this.#limits[i + 2])
    let bestX = 0
    let bestY = 0
    for (let i = 0; i < HALVINGS; i++) {
      this.#slack = (tooLittle + enough) / 2
      if (!this.#attempt()) {
        tooLittle = this.#slack
        continue
      }
      enough = this.#slack
      bestX = this.x
      bestY = this.y
    }
    this.x = bestX
    this.y = bestY
  }

  #attempt(): boolean {
    const { wantedX, wantedY, maxSpeed } = this
    const limits = this.#limits
    const speed = Math.sqrt(wantedX * wantedX + wantedY * wantedY)
    const share = speed > maxSpeed ? maxSpeed / speed : 1
    this.x = wantedX * share
    this.y = wantedY * share
    for (let i = 0; i < this.#end; i += 4) {
      const isMet =
        limits[i] * this.x + limits[i + 1] * this.y >= limits[i + 2] - limits[i + 3] * this.#slack - ROUNDING
      if (!isMet && !this.#moveOnto(i)) return false
    }
    return true
  }

  /** The best velocity that meets a broken limit is on its line. Finds the part of that which the earlier ones allow. */
  #moveOnto(broken: number): boolean {
    const limits = this.#limits
    const normalX = limits[broken]
    const normalY = limits[broken + 1]
    const least = limits[broken + 2] - limits[broken + 3] * this.#slack
    if (least > this.maxSpeed) return false
    let high = Math.sqrt(this.maxSpeed * this.maxSpeed - least * least)
    let low = -high
    for (let i = 0; i < broken; i += 4) {
      const slope = limits[i + 1] * normalX - limits[i] * normalY
      const lack = limits[i + 2] - limits[i + 3] * this.#slack - least * (limits[i] * normalX + limits[i + 1] * normalY)
      if (slope > ROUNDING) low = Math.max(low, lack / slope)
      else if (slope < -ROUNDING) high = Math.min(high, lack / slope)
      else if (lack > ROUNDING) return false
    }
    if (low > high + ROUNDING) return false
    const along = Math.min(Math.max(this.wantedY * normalX - this.wantedX * normalY, low), high)
    this.x = normalX * least - normalY * along
    this.y = normalY * least + normalX * along
    return true
  }
}
