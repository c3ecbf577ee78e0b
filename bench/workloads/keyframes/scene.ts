import { scatter, seededRandom } from '../../stages/movers.ts'

/** In seconds. The keys are evenly spaced, and the last leads back to the first. */
export const LENGTH = 1
export const KEY_COUNT = 8

const random = seededRandom(3)

/** Four limbs of four bones. A `parent` of -1 is the figure itself. */
export const bones = Array.from({ length: 16 }, (_, index) => ({
  parent: index % 4 === 0 ? -1 : index - 1,
  keys: Array.from({ length: KEY_COUNT }, (_, key) => ({
    time: (key * LENGTH) / KEY_COUNT,
    rotation: random() - 0.5,
    x: 6 + random() * 4,
    y: random() * 4,
  })),
}))

export const spawns = scatter(1000).map(({ x, y }) => ({ x, y, speed: 0.75 + random() / 2 }))
