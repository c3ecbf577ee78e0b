// The job. The game imports this module, and each of the job's workers runs it.
import { atan2, clamp, defineJob, type JobData } from 'ironbark'
import { Grid } from './grid.ts'

// Pixels.
const SIGHT = 24
const ELBOW_ROOM = 8
const FEAR_RANGE = 130
const MARGIN = 50
// Pixels a second.
const SLOWEST = 80
const FASTEST = 190
// The strengths of the urges.
const ALIGNMENT = 5
const COHESION = 9
const SEPARATION = 520
const SHYNESS = 90
const FEAR = 2200
const HOMING = 9

const columns = {
  x: Float64Array,
  y: Float64Array,
  rotation: Float64Array,
  vx: Float64Array,
  vy: Float64Array,
  species: Uint8Array,
}

interface Surroundings {
  width: number
  height: number
  hunterX: number
  hunterY: number
}

type Flock = JobData<typeof columns, Surroundings>

// Only scratch space: each run fills it anew.
const grid = new Grid(SIGHT)

export const flocking = defineJob({
  name: 'flocking',
  worker: () => new Worker(new URL('./flocking.ts', import.meta.url), { type: 'module' }),
  columns,
  writes: ['x', 'y', 'rotation', 'vx', 'vy'],
  run(flock: Flock) {
    grid.fill(flock.columns.x, flock.columns.y, flock.params.width, flock.params.height)
    for (const boid of grid.order) heedNeighbours(flock, boid)
    for (let boid = 0; boid < flock.count; boid++) fly(flock, boid)
  },
})

/** A boid joins and follows its own species, shies from the others, and bumps into nobody. */
function heedNeighbours({ columns: { x, y, vx, vy, species }, dt }: Flock, boid: number): void {
  const { starts, order } = grid
  const ownX = x[boid]
  const ownY = y[boid]
  const left = grid.columnOf(ownX - SIGHT)
  const right = grid.columnOf(ownX + SIGHT)
  const bottom = grid.rowOf(ownY + SIGHT)
  let kin = 0
  let pullX = 0
  let pullY = 0
  let pushX = 0
  let pushY = 0
  for (let row = grid.rowOf(ownY - SIGHT); row <= bottom; row++) {
    const end = starts[row * grid.columns + right + 1]
    for (let at = starts[row * grid.columns + left]; at < end; at++) {
      const other = order[at]
      const dx = x[other] - ownX
      const dy = y[other] - ownY
      const squared = dx * dx + dy * dy
      if (squared > SIGHT * SIGHT || other === boid) continue
      const isKin = species[other] === species[boid]
      if (isKin) {
        kin++
        pullX += dx * COHESION + (vx[other] - vx[boid]) * ALIGNMENT
        pullY += dy * COHESION + (vy[other] - vy[boid]) * ALIGNMENT
      }
      const push = (squared < ELBOW_ROOM * ELBOW_ROOM ? SEPARATION : isKin ? 0 : SHYNESS) / (squared + 1)
      pushX -= dx * push
      pushY -= dy * push
    }
  }
  vx[boid] += (pushX + pullX / Math.max(1, kin)) * dt
  vy[boid] += (pushY + pullY / Math.max(1, kin)) * dt
}

/** A boid flees the hunter, turns back from the edges, and moves on at a speed that it can keep up. */
function fly({ columns: { x, y, vx, vy, rotation }, params, dt }: Flock, boid: number): void {
  const awayX = x[boid] - params.hunterX
  const awayY = y[boid] - params.hunterY
  const distance = Math.sqrt(awayX * awayX + awayY * awayY) + 1
  const fear = (FEAR * Math.max(0, 1 - distance / FEAR_RANGE)) / distance
  const homeX = clamp(x[boid], MARGIN, params.width - MARGIN) - x[boid]
  const homeY = clamp(y[boid], MARGIN, params.height - MARGIN) - y[boid]
  const wishX = vx[boid] + (awayX * fear + homeX * HOMING) * dt
  const wishY = vy[boid] + (awayY * fear + homeY * HOMING) * dt
  const speed = Math.sqrt(wishX * wishX + wishY * wishY) || 1
  const throttle = clamp(speed, SLOWEST, FASTEST) / speed
  vx[boid] = wishX * throttle
  vy[boid] = wishY * throttle
  x[boid] += vx[boid] * dt
  y[boid] += vy[boid] * dt
  rotation[boid] = atan2(vy[boid], vx[boid])
}
