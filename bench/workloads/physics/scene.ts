import { seededRandom } from '../../stages/movers.ts'

export const RADIUS = 8
export const GRAVITY = 980

/** Balls in an open box whose floor is at y = 0, and whose left wall is at x = 0. */
export interface Pile {
  width: number
  balls: { x: number; y: number }[]
  /** The three slabs of the box, by centre and size. */
  walls: { x: number; y: number; width: number; height: number }[]
}

const ROWS = 20
const SLAB = 200
const HEIGHT = 2000

/** Steps in which the balls fall and pack, before any are timed. */
export const SETTLING_STEPS = 90

export function pileOf(count: number): Pile {
  const random = seededRandom()
  const columns = count / ROWS
  const pitch = RADIUS * 2 + 1
  const width = (columns + 1) * pitch
  const balls = Array.from({ length: count }, (_, i) => ({
    x: ((i % columns) + 0.75 + (Math.floor(i / columns) % 2) / 2) * pitch + random() - 0.5,
    y: -(Math.floor(i / columns) + 0.5) * pitch,
  }))
  const side = (x: number) => ({ x, y: -HEIGHT / 2, width: SLAB, height: HEIGHT })
  const floor = { x: width / 2, y: SLAB / 2, width: width + SLAB * 2, height: SLAB }
  return { width, balls, walls: [floor, side(-SLAB / 2), side(width + SLAB / 2)] }
}

/** Solvers pack a pile differently, so they need only agree that it is still a pile: in its box, and not squashed flat. */
export function countPiled({ width }: Pile, places: readonly { x: number; y: number }[]): number[] {
  const height = -Math.min(...places.map(({ y }) => y))
  if (height < ROWS * RADIUS) throw new Error(`The pile has collapsed to ${height} px.`)
  return [places.filter(({ x, y }) => x > 0 && x < width && y < 0).length]
}
