import { scatter, seededRandom } from '../../stages/movers.ts'
import { VIEW } from '../../stages/view.ts'

/** A ninth of it is on screen, and about half of the bullets touch an enemy at any moment. */
export const FIELD = { width: VIEW.width * 3, height: VIEW.height * 3 }
export const ENEMY_SIZE = 14
export const BULLET_SIZE = 4

const random = seededRandom()
export const ENEMIES = scatter(20_000, FIELD, random)
export const BULLETS = scatter(5000, FIELD, random).map((spawn) => ({ ...spawn, vx: spawn.vx * 4, vy: spawn.vy * 4 }))
